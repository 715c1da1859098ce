"""A board as the pack domain sees it: places for boxes, regions between them, and doors."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ..game.level import Cell, connected, neighbours
from .cells import Push, beyond, pushes_from
from .pruning import Board, Rule

# On a board with more, boxes rest only on some rows and columns.
MOST_PLACES = 250

Side = int
"""Up, down, left or right, as an index of `neighbours`."""


class Shift(NamedTuple):
    """A box goes straight from one place to the next, if `room` is free."""

    box: Cell
    side: Side
    to: Cell
    room: Cell
    partners: list[Cell]
    """A box on any of these would make it a mistake."""


class FloorPlan:
    def __init__(self, board: Board) -> None:
        self._board, self.floor = board, board.floor
        self.places = _places(board)
        self.is_thinned = self.places != board.box_cells
        self.name = {place: place for place in self.places}
        """The floor between the places is never blocked, so each region of it needs one name."""
        between = self.floor - self.places
        for cell in sorted(between):
            if cell not in self.name:
                self.name |= dict.fromkeys(connected([cell], between), cell)

    def adjacent(self) -> set[tuple[Cell, Cell]]:
        pairs = {(place, self.name[near]) for place in self.places for _, near in self.sides(place)}
        return pairs | {(near, place) for place, near in pairs}

    def sides(self, cell: Cell) -> list[tuple[Side, Cell]]:
        return [(side, near) for side, near in enumerate(neighbours(cell)) if near in self.floor]

    def corners(self, cell: Cell) -> Iterator[tuple[Side, Side, Cell]]:
        """Two sides of a cell, and the floor that joins them."""
        for (first, (row, _)), (second, (_, column)) in combinations(self.sides(cell), 2):
            if first < 2 <= second and (row, column) in self.floor:
                yield first, second, (row, column)

    def is_door(self, cell: Cell) -> bool:
        """Whether a box here leaves the player no short way past."""
        return len(self.sides(cell)) - len(list(self.corners(cell))) > 1

    def shifts(self) -> Iterator[Shift]:
        backwards, rules = self._board.guidance.backwards, self._board.rules
        guarded: Mapping[Push, Sequence[tuple[Cell, ...]]] = dict.fromkeys(self._board.pushes, ())
        if not self.is_thinned:
            board = replace(self._board, rules=rules & {Rule.DEAD_PAIRS})
            guarded = dict(board.guarded_pushes(backwards=backwards))
        for first in (push for place in self.places for push in pushes_from(place, self.floor)):
            last = first
            while last in guarded and last.to not in self.places:
                last = Push(last.box, last.to, beyond(last.box, last.to))
            if last in guarded:
                side = neighbours(first.box).index(first.stand)
                partners = [cell for (cell,) in guarded[first]]
                if backwards:
                    yield Shift(last.to, side, first.box, first.stand, partners)
                else:
                    yield Shift(first.box, side, last.to, last.to, partners)


def _places(board: Board) -> frozenset[Cell]:
    """All the cells that a box can be on, or else crossings of the lines that matter most."""
    places = board.box_cells
    pieces = board.boxes | board.targets
    for margin, along_walls in ((1, True), (0, True), (1, False), (0, False)):
        if len(places) <= MOST_PLACES:
            break
        rows, columns = (
            {cell[axis] + by for cell in pieces for by in range(-margin, margin + 1)}
            | (_edges(board.floor, axis) if along_walls else set())
            for axis in (0, 1)
        )
        places = frozenset(c for c in board.box_cells if c[0] in rows and c[1] in columns)
    # A board that is large but crowded has no open floor to spare.
    return places if 2 * len(places) < len(board.box_cells) else board.box_cells


def _edges(floor: Collection[Cell], axis: int) -> set[int]:
    """The rows, or the columns, whose walls differ from those of the next."""
    lines: dict[int, set[int]] = {}
    for cell in floor:
        lines.setdefault(cell[axis], set()).add(cell[1 - axis])
    return {at for at, line in lines.items() if not lines.get(at - 1) == line == lines.get(at + 1)}
