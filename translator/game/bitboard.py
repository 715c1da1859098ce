"""Sets of cells as the bits of an integer, row after row, for work that must be quick.

Each row must end in a bit that is never set, or a shift would wrap onto the next row.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from .level import Cell


class Bitboard:
    """The numbering of one floor's cells."""

    def __init__(self, floor: Collection[Cell]) -> None:
        self._top = min(row for row, _ in floor)
        self._left = min(column for _, column in floor)
        self.width = max(column for _, column in floor) - self._left + 2
        self.sides = (-self.width, self.width, -1, 1)
        """How far up, down, left and right shift a bit."""
        self.floor = self.bits(floor)

    def bit(self, cell: Cell) -> int:
        return 1 << (cell[0] - self._top) * self.width + cell[1] - self._left

    def bits(self, cells: Iterable[Cell]) -> int:
        rows: dict[int, int] = defaultdict(int)  # adding to one long integer would be quadratic
        for row, column in cells:
            rows[row - self._top] |= 1 << column - self._left
        return sum(bits << row * self.width for row, bits in rows.items())

    def cell(self, bit: int) -> Cell:
        row, column = divmod(bit.bit_length() - 1, self.width)
        return row + self._top, column + self._left

    def cells(self, bits: int) -> list[Cell]:
        return [self.cell(bit) for bit in each(bits)]

    def regions(self, free: int) -> Iterator[int]:
        while free:
            yield (region := flood(free & -free, free, self.width))
            free ^= region


def each(bits: int) -> Iterator[int]:
    """In reading order."""
    while bits:
        yield (bit := bits & -bits)
        bits ^= bit


def shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else bits >> -by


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
