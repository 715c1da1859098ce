"""Sets of cells as the bits of an integer, row after row, for work that must be quick.

Each row must end in a bit that is never set, or a shift would wrap onto the next row.
"""

from collections.abc import Iterator


def flood(cells: int, free: int, width: int) -> int:
    """All the free cells that connect to these."""
    while True:
        grown = (cells | cells << 1 | cells >> 1 | cells << width | cells >> width) & free
        if grown == cells:
            return cells
        cells = grown


def lines_through(cell: int, width: int) -> Iterator[tuple[int, int, int]]:
    """For each side of a cell: the cell there, the next one out, and the one opposite."""
    for shift in (1, width):
        yield cell << shift, cell << 2 * shift, cell >> shift
        yield cell >> shift, cell >> 2 * shift, cell << shift
