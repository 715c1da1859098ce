"""pddl/step.pddl and pddl/lean.pddl: one action for each move."""

from collections.abc import Sequence

from ..analysis.pruning import Board, Rule
from ..errors import IllegalStepError
from ..game.level import Level, cell_name
from ..game.rules import Action, Move, start, step, why_blocked
from . import layout
from .base import action_name, line_of_cells
from .outline import Outline
from .shipped import Shipped


class Step(Shipped):
    name = "step"
    counts = "moves"
    rules = frozenset({Rule.DEAD_CELLS})
    telltale = ("move", "push")
    signature = frozenset({"player-at", "box-at"})

    def write(self, board: Board, domain: Outline) -> str:
        init = {
            "player-at": ("The player", layout.marks("player-at", [board.level.player])),
            "box-at": ("The boxes", layout.marks("box-at", board.boxes)),
            "clear": ("Cells without a box", layout.marks("clear", board.floor - board.boxes)),
            "adjacent": layout.adjacency(board.floor),
            "can-push": (
                "Pushes: player, box, where the box goes",
                layout.facts("can-push", board.pushes),
            ),
        }
        kind = domain.argument_type(set(init))
        costs = [("The domain has costs", ["(= (total-cost) 0)"])] * domain.has_costs
        return layout.problem(
            board.level,
            domain.name,
            layout.cell_objects(board.floor, "" if kind == "object" else f" - {kind}"),
            init=[*(facts for name, facts in init.items() if name in domain.predicates), *costs],
            goal=[("A box on every target", layout.marks("box-at", board.targets))],
            metric=layout.METRIC * domain.has_costs,
        )

    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:
        state, actions, (walking, pushing) = start(level), [], self.telltale
        for number, text in enumerate(plan, 1):
            name = action_name(text)
            if name not in self.telltale:
                raise IllegalStepError(number, f"{text} is neither a {walking} nor a {pushing}")
            here, ahead, *_ = line_of_cells(number, text, 3 if name == pushing else 2)
            action = Action.between(here, ahead)
            after = step(level.floor, state, action)
            if here != state.player:
                reason = f"the player is at {cell_name(state.player)}"
            elif (name == pushing) != (ahead in state.boxes):
                reason = f"there is {'no' if name == pushing else 'a'} box at {cell_name(ahead)}"
            elif after is state:
                reason = why_blocked(state, action)
            else:
                state = after
                actions.append(action)
                continue
            raise IllegalStepError(number, f"{text}: {reason}")
        return actions

    def plan_for(self, moves: Sequence[Move]) -> list[str]:
        plan = []
        for move in moves:
            cells = [move.before.player, move.after.player, *(move.after.boxes - move.before.boxes)]
            plan.append(f"({self.telltale[move.is_push]} {' '.join(map(cell_name, cells))})")
        return plan

    def boxes_left(self, problem: str, goal_count: int) -> int:  # noqa: ARG002
        return goal_count


class Lean(Step):
    name = "lean"
    telltale = ("walk", "shove")
    translate_options = (
        # Just the player's invariant. A lone box's would multiply out each "no box here".
        *("--invariant-generation-max-candidates", "2", "--full-encoding"),
        # These skip passes that find nothing to improve here.
        *("--keep-unreachable-facts", "--keep-unimportant-variables", "--skip-variable-reordering"),
    )
