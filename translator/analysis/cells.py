"""What a box can do when it is alone on the board. Linear in the number of cells."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..game.level import Cell, Level, connected, neighbours
from ..support.stopping import checkpoint


class Push(NamedTuple):
    """Three cells in a line: the player at `stand` pushes the box at `box` onto `to`."""

    stand: Cell
    box: Cell
    to: Cell


def beyond(first: Cell, second: Cell) -> Cell:
    """The third cell of the line that runs through two neighbours."""
    return 2 * second[0] - first[0], 2 * second[1] - first[1]


def pushes_from(box: Cell, floor: Collection[Cell]) -> list[Push]:
    up, down, left, right = neighbours(box)
    pushes: list[Push] = []
    if up in floor and down in floor:
        pushes += Push(down, box, up), Push(up, box, down)
    if left in floor and right in floor:
        pushes += Push(right, box, left), Push(left, box, right)
    return pushes


def live_cells(floor: Collection[Cell], targets: Iterable[Cell]) -> set[Cell]:
    """The cells from which a box can be pushed to a target, found by pulling from the targets."""
    frontier = list(targets)
    live = set(frontier)
    for cell in frontier:
        for near in neighbours(cell):
            if near not in live and near in floor and beyond(cell, near) in floor:
                live.add(near)
                frontier.append(near)
    return live


def dead_cells(level: Level) -> set[Cell]:
    """The cells within the player's reach on which a box is lost."""
    floor = connected([level.player], level.floor)
    return floor - live_cells(floor, level.targets)


def useful_pushes(floor: Collection[Cell], boxes: Iterable[Cell], live: set[Cell]) -> list[Push]:
    """The pushes that some box can come to, and that keep it on live cells."""
    frontier = list(boxes)
    seen = set(frontier)
    useful = []
    for box in frontier:
        checkpoint()
        for push in pushes_from(box, floor):
            if push.to in live:
                useful.append(push)
                if push.to not in seen:
                    seen.add(push.to)
                    frontier.append(push.to)
    return useful
