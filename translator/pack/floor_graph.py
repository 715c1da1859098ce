"""The floor as a graph. Its nodes are the places where a box can rest, and the regions between."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ..deadlocks.pruning import PrunedLevel, PruningRule
from ..game.level import Cell, connected, neighbours
from ..game.pushes import Push, beyond, pushes_from

# A board with more places than this is thinned: boxes rest only on some rows and columns.
_MOST_PLACES = 250

Side = int
"""A side of a cell: up, down, left or right, as an index into `neighbours`."""


class Shift(NamedTuple):
    """A straight move of a box from one place to the next, with the player on `side` of it."""

    box: Cell
    side: Side
    to: Cell
    must_be_free: Cell
    deadlocks_with: list[Cell]
    """The shift causes a deadlock if another box is on any of these cells."""

    @property
    def stand(self) -> Cell:
        """The cell on which the player must be."""
        return neighbours(self.box)[self.side]


class FloorGraph:
    """The places and regions of one level, and the ways in which a box moves between places."""

    def __init__(self, pruned: PrunedLevel, *, backwards: bool = False) -> None:
        self._backwards = backwards
        self._pruned, self.floor = pruned, pruned.floor
        self.places = _places(pruned)
        self.is_thinned = self.places != pruned.box_cells
        self.node = {place: place for place in self.places}
        """The node of each cell. No box blocks the floor between places, so a region is one."""
        between = self.floor - self.places
        for cell in sorted(between):
            if cell not in self.node:
                self.node |= dict.fromkeys(connected([cell], between), cell)

    def edges(self) -> set[tuple[Cell, Cell]]:
        """Return the pairs of nodes that the player can step between, in both directions."""
        pairs = {(place, self.node[near]) for place in self.places for _, near in self.sides(place)}
        return pairs | {(near, place) for place, near in pairs}

    def sides(self, cell: Cell) -> list[tuple[Side, Cell]]:
        """Return each side of a cell that has floor, with the neighbour there."""
        return [(side, near) for side, near in enumerate(neighbours(cell)) if near in self.floor]

    def corners(self, cell: Cell) -> Iterator[tuple[Side, Side, Cell]]:
        """Yield each two sides of a cell that a diagonal floor cell joins, and that cell."""
        for (first, (row, _)), (second, (_, column)) in combinations(self.sides(cell), 2):
            if first < 2 <= second and (row, column) in self.floor:
                yield first, second, (row, column)

    def is_door(self, cell: Cell) -> bool:
        """Return whether a box on this cell leaves the player no short way past it."""
        return len(self.sides(cell)) - len(list(self.corners(cell))) > 1

    def shifts(self) -> Iterator[Shift]:
        """Yield every move of a box from a place to the next one."""
        backwards, rules = self._backwards, self._pruned.rules
        patterns: Mapping[Push, Sequence[tuple[Cell, ...]]] = dict.fromkeys(self._pruned.pushes, ())
        if not self.is_thinned:
            pruned = replace(self._pruned, rules=rules & {PruningRule.PAIR_DEADLOCKS})
            patterns = dict(pruned.pushes_with_deadlock_patterns(backwards=backwards))
        for first in (push for place in self.places for push in pushes_from(place, self.floor)):
            last = first
            while last in patterns and last.to not in self.places:
                last = Push(last.box, last.to, beyond(last.box, last.to))
            if last in patterns:
                side = neighbours(first.box).index(first.stand)
                deadlocks_with = [cell for (cell,) in patterns[first]]
                if backwards:
                    yield Shift(last.to, side, first.box, first.stand, deadlocks_with)
                else:
                    yield Shift(first.box, side, last.to, last.to, deadlocks_with)


def _places(pruned: PrunedLevel) -> frozenset[Cell]:
    """Return every cell that a box can be on, or on a large open floor only some crossings."""
    places = pruned.box_cells
    pieces = pruned.boxes | pruned.targets
    for margin, along_walls in ((1, True), (0, True), (1, False), (0, False)):
        if len(places) <= _MOST_PLACES:
            break
        rows, columns = (
            {cell[axis] + by for cell in pieces for by in range(-margin, margin + 1)}
            | (_lines_where_walls_change(pruned.floor, axis) if along_walls else set())
            for axis in (0, 1)
        )
        places = frozenset(c for c in pruned.box_cells if c[0] in rows and c[1] in columns)
    # A board that is large but crowded has no open floor to spare.
    return places if 2 * len(places) < len(pruned.box_cells) else pruned.box_cells


def _lines_where_walls_change(floor: Collection[Cell], axis: int) -> set[int]:
    """Return the rows, or the columns, whose walls differ from those of a neighbouring one."""
    lines: dict[int, set[int]] = {}
    for cell in floor:
        lines.setdefault(cell[axis], set()).add(cell[1 - axis])
    return {at for at, line in lines.items() if not lines.get(at - 1) == line == lines.get(at + 1)}
