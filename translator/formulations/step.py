"""pddl/step.pddl and pddl/lean.pddl: one action for each move."""

from collections.abc import Sequence

from ..analysis.pruning import Board, Rule
from ..errors import IllegalStepError
from ..game.level import Cell, Level, cell_name
from ..game.rules import Action, Move, State, start, step, why_blocked
from . import layout
from .base import Formulation, PlanStep, action_name, changes, line_of_cells


class Step(Formulation):
    name = "step"
    counts = "moves"
    rules = frozenset({Rule.DEAD_CELLS})
    telltale = ("move", "push")
    has_derived_predicates = False
    _has_types_and_clear = True

    def problem(self, board: Board, domain_name: str) -> str:
        clear = board.floor - board.boxes if self._has_types_and_clear else ()
        return layout.problem(
            board.level,
            domain_name,
            layout.cell_objects(board.floor, " - cell" * self._has_types_and_clear),
            init=[
                ("The player", layout.marks("player-at", [board.level.player])),
                ("The boxes", layout.marks("box-at", board.boxes)),
                ("Cells without a box", layout.marks("clear", clear)),
                layout.adjacency(board.floor),
                ("Pushes: player, box, where the box goes", layout.facts("can-push", board.pushes)),
            ],
            goal=[("A box on every target", layout.marks("box-at", board.targets))],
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

    def explain(self, level: Level, moves: Sequence[Move]) -> list[PlanStep]:  # noqa: ARG002
        plan = []
        for index, move in enumerate(moves):
            cells = [move.before.player, move.after.player, *(move.after.boxes - move.before.boxes)]
            action = f"({self.telltale[move.is_push]} {' '.join(map(cell_name, cells))})"
            before, after = self._facts(move.before, cells), self._facts(move.after, cells)
            plan.append(changes(action, range(index, index + 1), before, after))
        return plan

    def boxes_left(self, problem: str, goal_count: int) -> int:  # noqa: ARG002
        return goal_count

    def _facts(self, state: State, cells: list[Cell]) -> set[str]:
        known = cells if self._has_types_and_clear else state.boxes.intersection(cells)
        return {
            f"(player-at {cell_name(state.player)})",
            *(f"({'box-at' if c in state.boxes else 'clear'} {cell_name(c)})" for c in known),
        }


class Lean(Step):
    name = "lean"
    telltale = ("walk", "shove")
    _has_types_and_clear = False
    translate_options = (
        # Just the player's invariant. A lone box's would multiply out each "no box here".
        *("--invariant-generation-max-candidates", "2", "--full-encoding"),
        # These skip passes that find nothing to improve here.
        *("--keep-unreachable-facts", "--keep-unimportant-variables", "--skip-variable-reordering"),
    )
