"""Dead squares: cells from which a box can never reach a target, even with no other box about."""

from collections.abc import Collection, Iterable

from ..game.level import Cell, Level, connected, neighbours
from ..game.pushes import Push, beyond, pushes_from
from ..support.stopping import checkpoint


def live_squares(floor: Collection[Cell], targets: Iterable[Cell]) -> set[Cell]:
    """Return the cells from which a box can reach a target, by pulling from the targets."""
    frontier = list(targets)
    live = set(frontier)
    for cell in frontier:
        for near in neighbours(cell):
            if near not in live and near in floor and beyond(cell, near) in floor:
                live.add(near)
                frontier.append(near)
    return live


def dead_squares(level: Level) -> set[Cell]:
    """Return the dead squares that the player can reach."""
    floor = connected([level.player], level.floor)
    return floor - live_squares(floor, level.targets)


def useful_pushes(floor: Collection[Cell], boxes: Iterable[Cell], live: set[Cell]) -> list[Push]:
    """Return the pushes that some box can get to, and that keep the box on live squares."""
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
