"""Why a level has no solution, where that can be seen on the board."""

from collections.abc import Collection
from typing import NamedTuple

from ..game.level import Cell, Level, cell_name, connected, neighbours
from .cells import live_cells, pushes_from, useful_pushes

_MOST_NAMED = 6


class Reason(NamedTuple):
    text: str
    cells: tuple[Cell, ...]


def frozen_boxes(level: Level) -> set[Cell]:
    """Those that can never move: what is left when each box that could move is taken away."""
    free, unsure = set(level.floor - level.boxes), list(level.boxes)
    for box in unsure:
        if box not in free and pushes_from(box, free):
            free.add(box)
            unsure += [near for near in neighbours(box) if near in level.boxes]
    return set(level.boxes - free)


def why_hopeless(level: Level) -> Reason | None:
    lost, empty = level.boxes - level.targets, level.targets - level.boxes
    floor = connected([level.player], level.floor)
    if cells := lost - floor:
        return _about(cells, "the box at {} is", "the boxes at {} are", "out of the player's reach")
    frozen = frozen_boxes(level)
    free = floor - frozen
    reach = connected([level.player], free)
    fed = {push.to for push in useful_pushes(reach, level.boxes & reach, reach)}
    cornered = {box for box in lost if not pushes_from(box, floor)}
    dead = cornered or lost - live_cells(floor, level.targets & floor)
    # Where a target is walled off, every cell may be dead, and the target says more.
    if dead and (cornered or not empty - floor):
        ends = "the box at {} is on a dead cell", "the boxes at {} are on dead cells"
        return _about(dead, *ends, "and can never come to a target")
    if stuck := frozen & lost:
        group = connected(stuck, frozen)
        return _about(
            group, "the box at {} is", "the boxes at {} are", "frozen, and not all on targets"
        )
    if cells := empty - fed:
        return _about(
            cells, "the target at {}", "the targets at {}", "cannot be reached by any box"
        )
    if cells := lost - live_cells(reach, level.targets & reach):
        ends = "the box at {} is", "the boxes at {} are"
        return _about(cells, *ends, "cut off from the free targets by frozen boxes")
    return None


def _about(cells: Collection[Cell], one: str, many: str, rest: str) -> Reason:
    names = [cell_name(cell) for cell in sorted(cells)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    subject = (many if names[1:] else one).format(listed)
    return Reason(f"{subject} {rest}", tuple(sorted(cells)))
