"""Replays a plan by the user's own rules: each position is read from the task's state."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ...game.level import Cell, Level
from ...game.rules import Action, Move, State, step
from ...support.text import count_of
from ...user_pddl.board.board import BoardSimulation
from ...user_pddl.given_task import GivenTask
from ...user_pddl.interpreter import Atoms, Operator, Task
from ...user_pddl.plan_validation import apply_plan
from ...user_pddl.problem_info import atom_text
from .trace import page_step

_OTHER_ACTION = "·"


class TaskPlan(NamedTuple):
    """A task, and the operators of a plan that applies in it."""

    given: GivenTask
    operators: list[Operator]

    @classmethod
    def of(cls, given: GivenTask, plan: Sequence[str]) -> "TaskPlan":
        """Apply a plan. Raises `IllegalStepError`."""
        return cls(given, [operator for operator, _ in apply_plan(given.task, plan)])

    def frames(self) -> tuple[Level, list[State], list[dict[Cell, int]]]:
        """Return the board, its positions, and the numbers that match boxes with own targets.

        Raises `LevelError` if the task has no board.
        """
        simulation, states = self.given.on_board, _states(self.given.task, self.operators)
        shown = picture(simulation, states)
        targets = {cell: n for n, cell in enumerate(shown["ownTargets"], 1)}
        boxes = (enumerate(each["boxes"], 1) for each in shown["states"] if targets)
        marks = [targets | {cell: n for n, cell in each if cell} for each in boxes]
        return simulation.level, list(map(simulation.position, states)), marks

    def data(self) -> dict[str, Any]:
        """Return what a replay's page shows."""
        given, operators = self
        cost = sum(operator.cost or 0 for operator in operators)
        summary = f"{count_of(len(operators), 'action')} · cost {cost:.12g}"
        is_won = given.task.is_goal(_states(given.task, operators)[-1])
        note = "" if given.level else f" Only the facts are shown, since {given.why_no_board}."
        return page_data(given.task, operators, given.on_board if given.level else None) | {
            "summary": summary + ("" if is_won else " · the goal does not hold"),
            "note": f"By the rules of {given.label}.{note}",
        }


def page_data(
    task: Task, operators: Sequence[Operator], simulation: BoardSimulation | None
) -> dict[str, Any]:
    """Return the steps of a replay's page, any board, and the facts that no board shows."""
    states, steps = _states(task, operators), []
    for at, operator in enumerate(operators):
        cells = simulation.cells_named(states[at] ^ states[at + 1]) if simulation else []
        steps.append(page_step(states[at], operator, range(at, at + 1), cells))
    drawn = simulation.board.drawn if simulation else ()
    facts = [sorted(atom_text(atom) for atom in each if atom[0] not in drawn) for each in states]
    board = picture(simulation, states) if simulation else {"moves": _OTHER_ACTION * len(steps)}
    return board | {"steps": steps, "facts": facts}


def _states(task: Task, operators: Sequence[Operator]) -> list[Atoms]:
    return list(accumulate(operators, lambda state, each: each.applied(state), initial=task.init))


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
