"""pddl/step.pddl: one action for each move."""

from collections.abc import Sequence

from ..analysis.pruning import Board, Rule
from ..errors import IllegalStepError
from ..game.level import Cell, Level, cell_name
from ..game.rules import Action, Move, State, start, step, why_blocked
from . import layout
from .base import Formulation, PlanStep, action_name, changes, line_of_cells

_CELLS_OF = {"move": 2, "push": 3}


class Step(Formulation):
    name = "step"
    counts = "moves"
    rules = frozenset({Rule.DEAD_CELLS})
    telltale = ("move", "push")
    has_derived_predicates = False

    def problem(self, board: Board, domain_name: str) -> str:
        return layout.problem(
            board.level,
            domain_name,
            layout.cell_objects(board.floor),
            init=[
                ("The player", layout.marks("player-at", [board.level.player])),
                ("The boxes", layout.marks("box-at", board.boxes)),
                ("Cells without a box", layout.marks("clear", board.floor - board.boxes)),
                layout.adjacency(board.floor),
                ("Pushes: player, box, where the box goes", layout.facts("can-push", board.pushes)),
            ],
            goal=[("A box on every target", layout.marks("box-at", board.targets))],
        )

    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:
        state, actions = start(level), []
        for number, text in enumerate(plan, 1):
            name = action_name(text)
            if name not in _CELLS_OF:
                raise IllegalStepError(number, f"{text} is neither a move nor a push")
            here, ahead, *_ = line_of_cells(number, text, _CELLS_OF[name])
            action = Action.between(here, ahead)
            after = step(level.floor, state, action)
            if here != state.player:
                reason = f"the player is at {cell_name(state.player)}"
            elif (name == "push") != (ahead in state.boxes):
                reason = f"there is {'no' if name == 'push' else 'a'} box at {cell_name(ahead)}"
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
            action = f"({'push' if move.is_push else 'move'} {' '.join(map(cell_name, cells))})"
            before, after = _facts(move.before, cells), _facts(move.after, cells)
            plan.append(changes(action, range(index, index + 1), before, after))
        return plan


def _facts(state: State, cells: list[Cell]) -> set[str]:
    return {
        f"(player-at {cell_name(state.player)})",
        *(f"({'box-at' if c in state.boxes else 'clear'} {cell_name(c)})" for c in cells),
    }
