"""Frozen blocks: in a 2x2 square filled with boxes and walls, no box can ever move again."""

from collections.abc import Collection, Iterator

from ..game.level import Cell
from .cells import Push


def frozen_partners(
    push: Push, floor: Collection[Cell], box_cells: Collection[Cell], targets: Collection[Cell]
) -> Iterator[tuple[Cell, ...]]:
    """Each set of other boxes with which this push would freeze a box off target."""
    row, column = push.to
    for other_row in (row - 1, row + 1):
        for other_column in (column - 1, column + 1):
            square = (row, other_column), (other_row, column), (other_row, other_column)
            others = tuple(sorted(cell for cell in square if cell in floor))
            can_fill = push.box not in others and all(cell in box_cells for cell in others)
            if others and can_fill and not all(cell in targets for cell in (push.to, *others)):
                yield others
