"""Pushes: the steps that move a box. The walks between two pushes can always be filled in."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ..errors import IllegalStepError
from .level import Cell, Level, cell_name, neighbours
from .rules import Action, Move, State, start, step, walk, why_blocked


class Push(NamedTuple):
    """Three cells in a line: the player at `stand` pushes the box at `box` onto `to`."""

    stand: Cell
    box: Cell
    to: Cell


def beyond(first: Cell, second: Cell) -> Cell:
    """Return the third cell of the line that runs through two neighbours."""
    return 2 * second[0] - first[0], 2 * second[1] - first[1]


def pushes_from(box: Cell, floor: Collection[Cell]) -> list[Push]:
    """Return the pushes for which a box on this cell has floor on both sides."""
    up, down, left, right = neighbours(box)
    pushes: list[Push] = []
    if up in floor and down in floor:
        pushes += Push(down, box, up), Push(up, box, down)
    if left in floor and right in floor:
        pushes += Push(right, box, left), Push(left, box, right)
    return pushes


def pushes_of(moves: Iterable[Move]) -> Iterator[tuple[Push, range]]:
    """Yield each push in the moves, with the indexes of the walk up to it and of the push."""
    first = 0
    for index, move in enumerate(moves):
        if move.is_push:
            box = move.after.player
            yield Push(move.before.player, box, move.action.ahead_of(box)), range(first, index + 1)
            first = index + 1


def fill_in_walks(level: Level, pushes: Iterable[Push]) -> list[Action]:
    """Return the pushes as action IDs, with a shortest walk before each push.

    Raises `IllegalStepError`, whose `step` counts pushes, if a push cannot be made.
    """
    state, actions = start(level), []
    for number, push in enumerate(pushes, 1):
        if push.box not in state.boxes:
            raise IllegalStepError(number, f"there is no box at {cell_name(push.box)}")
        approach = walk(level.floor, state, push.stand)
        if approach is None:
            raise IllegalStepError(number, f"the player cannot walk to {cell_name(push.stand)}")
        action, before = Action.between(push.stand, push.box), State(push.stand, state.boxes)
        state = step(level.floor, before, action)
        if state is before:
            raise IllegalStepError(number, why_blocked(before, action))
        actions += [*approach, action]
    return actions
