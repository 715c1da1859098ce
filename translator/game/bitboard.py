"""Stores a set of cells as the bits of an integer, row after row, for work that must be fast.

Each row must end in a bit that is never set, or a shift would wrap onto the next row.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from .level import Cell


class Bitboard:
    """Converts between the cells of one floor and their bits."""

    def __init__(self, floor: Collection[Cell]) -> None:
        self._top = min(row for row, _ in floor)
        self._left = min(column for _, column in floor)
        self.width = max(column for _, column in floor) - self._left + 2
        self.sides = (-self.width, self.width, -1, 1)
        """How far up, down, left and right shift a bit."""
        self.floor = self.bits(floor)

    def bit(self, cell: Cell) -> int:
        """Return the integer in which only this cell's bit is set."""
        return 1 << (cell[0] - self._top) * self.width + cell[1] - self._left

    def bits(self, cells: Iterable[Cell]) -> int:
        """Return the integer in which these cells' bits are set."""
        rows: dict[int, int] = defaultdict(int)  # adding to one long integer would be quadratic
        for row, column in cells:
            rows[row - self._top] |= 1 << column - self._left
        return sum(bits << row * self.width for row, bits in rows.items())

    def cell(self, bit: int) -> Cell:
        """Return the cell of a single bit."""
        row, column = divmod(bit.bit_length() - 1, self.width)
        return row + self._top, column + self._left

    def cells(self, bits: int) -> list[Cell]:
        """Return the cells whose bits are set, in reading order."""
        return [self.cell(bit) for bit in single_bits(bits)]

    def regions(self, free: int) -> Iterator[int]:
        """Yield the connected components of a set of cells."""
        while free:
            yield (region := flood(free & -free, free, self.width))
            free ^= region


def single_bits(bits: int) -> Iterator[int]:
    """Yield each bit that is set, in reading order."""
    while bits:
        yield (bit := bits & -bits)
        bits ^= bit


def shifted(bits: int, by: int) -> int:
    """Shift left by a positive number, and right by a negative one."""
    return bits << by if by > 0 else bits >> -by


def flood(cells: int, free: int, width: int) -> int:
    """Return all the free cells that are connected to the given cells."""
    while True:
        grown = (cells | cells << 1 | cells >> 1 | cells << width | cells >> width) & free
        if grown == cells:
            return cells
        cells = grown


def lines_through(cell: int, width: int) -> Iterator[tuple[int, int, int]]:
    """Yield, for each side of a cell: the neighbour, the next cell out, and the opposite one."""
    for shift in (1, width):
        yield cell << shift, cell << 2 * shift, cell >> shift
        yield cell >> shift, cell >> 2 * shift, cell << shift
