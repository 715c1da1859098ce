"""Replays a plan by the user's own rules: each position is read from the task's state."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...errors import LevelError
from ...game.level import Cell
from ...game.rules import Action, Move, State, step
from ...support.text import count_of
from ...user_pddl.board.board import BoardSimulation
from ...user_pddl.given_task import GivenTask
from ...user_pddl.interpreter import Atoms
from ...user_pddl.plan_validation import apply_plan
from ...user_pddl.problem_info import atom_text
from .trace import page_step

_OTHER_ACTION = "·"


class TaskPlan:
    """A plan that has been applied in its task, action by action."""

    def __init__(self, given: GivenTask, plan: Sequence[str]) -> None:
        """Apply the plan. Raises `IllegalStepError`."""
        self.given, applied = given, list(apply_plan(given.task, plan))
        self.operators = [operator for operator, _ in applied]
        self.states = [given.task.init, *(state for _, state in applied)]

    def simulation(self) -> BoardSimulation:
        """Return the task with its board. Raises `LevelError` if it has none."""
        return BoardSimulation(self.given.board, self.given.task)

    def page_data(self) -> dict[str, Any]:
        """Return what a replay's page shows. Without a board, that is the facts alone."""
        states, cost = self.states, sum(each.cost or 0 for each in self.operators)
        summary = f"{count_of(len(self.operators), 'action')} · cost {cost:.12g}"
        summary += "" if self.given.task.is_goal(states[-1]) else " · the goal does not hold"
        try:
            simulation = self.simulation()
            data, note = picture(simulation, states), "The board follows the facts."
        except LevelError as reason:
            simulation, data = None, {"moves": _OTHER_ACTION * len(self.operators)}
            note = f"Only the facts are shown, since {reason}."
        steps, drawn = [], simulation.board.drawn if simulation else ()
        for at, operator in enumerate(self.operators):
            cells = simulation.cells_named(states[at] ^ states[at + 1]) if simulation else []
            steps.append(page_step(states[at], operator, range(at, at + 1), cells))
        return data | {
            "summary": summary,
            "note": f"By the rules of {self.given.label}. {note}",
            "steps": steps,
            "facts": [sorted(atom_text(a) for a in each if a[0] not in drawn) for each in states],
        }


def picture(simulation: BoardSimulation, states: Sequence[Atoms]) -> dict[str, Any]:
    """Return the board, where the pieces are in each state, and a letter for each action."""
    board, places = simulation.board, list(map(simulation.position, states))
    starts = sorted(board.level.boxes)
    names, boxes = [board.boxes.get(cell, "") for cell in starts], [list[Cell | None](starts)]
    for state in states[1:]:
        boxes.append(_followed(boxes[-1], names, simulation.boxes(state)))
    return {
        "rows": board.level.rows(),
        "ownTargets": [board.own_targets[cell] for cell in starts if board.own_targets],
        "states": [{"player": p.player, "boxes": b} for p, b in zip(places, boxes, strict=True)],
        "moves": "".join(_letter(board.level.floor, *pair) for pair in pairwise(places)),
    }


def _followed(
    before: list[Cell | None], names: list[str], now: dict[Cell, str]
) -> list[Cell | None]:
    """Return the boxes' cells in the same order as before, with None for a box that is gone."""
    if any(now.values()):
        cell_of = {name: cell for cell, name in now.items()}
        return [cell_of.get(name) for name in names]
    arrived = iter(sorted(now.keys() - before))
    return [cell if cell in now else next(arrived, None) for cell in before] + list(arrived)


def _letter(floor: frozenset[Cell], before: State, after: State) -> str:
    moves = (Move(way, before, after) for way in Action if step(floor, before, way) == after)
    return next((move.letter for move in moves if before != after), _OTHER_ACTION)
