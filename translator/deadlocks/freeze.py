"""Freeze deadlocks: boxes that block each other for good, while one of them is off target."""

from collections.abc import Collection, Iterator

from ..game.level import Cell, Level, neighbours
from ..game.pushes import Push, pushes_from


def frozen_boxes(level: Level) -> set[Cell]:
    """Return the boxes that can never move. They are left when every movable box is removed."""
    free, unsure = set(level.floor - level.boxes), list(level.boxes)
    for box in unsure:
        if box not in free and pushes_from(box, free):
            free.add(box)
            unsure += [near for near in neighbours(box) if near in level.boxes]
    return set(level.boxes - free)


def freeze_deadlock_patterns(
    push: Push, floor: Collection[Cell], box_cells: Collection[Cell], targets: Collection[Cell]
) -> Iterator[tuple[Cell, ...]]:
    """Yield each set of other boxes with which this push would fill a 2x2 block off target."""
    row, column = push.to
    for other_row in (row - 1, row + 1):
        for other_column in (column - 1, column + 1):
            block = (row, other_column), (other_row, column), (other_row, other_column)
            others = tuple(sorted(cell for cell in block if cell in floor))
            can_fill = push.box not in others and all(cell in box_cells for cell in others)
            if others and can_fill and not all(cell in targets for cell in (push.to, *others)):
                yield others
