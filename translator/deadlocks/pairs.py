"""Pair deadlocks: two boxes that could not both reach targets, even with all the others gone.

Removing boxes only makes a level easier. So in every state of a solution, each pair of boxes, with
the player, lies on a path from two of the starting boxes to two of the targets.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations

from ..game.bitboard import Bitboard, flood, lines_through
from ..game.level import Cell
from ..support.stopping import checkpoint

Placements = dict[int, int]
"""For the bits of some boxes, the cells on which the player can be."""

# The work grows with the floor times the square of the cells that boxes can be on.
# This much takes about a fifth of a second.
_MOST_WORK = 1_200_000


def is_affordable(floor: Collection[Cell], box_cells: Collection[Cell]) -> bool:
    """Return whether a `PairTable` for this board takes at most about a fifth of a second."""
    rows, columns = zip(*floor, strict=True)
    area = (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)
    return len(box_cells) ** 2 * max(len(floor), area // 8) <= _MOST_WORK


class PairTable:
    """The positions of one or two boxes that are reachable from the start, and can still win."""

    def __init__(
        self,
        floor: Collection[Cell],
        box_cells: Collection[Cell],
        boxes: Collection[Cell],
        targets: Collection[Cell],
        player: Cell,
    ) -> None:
        grid = Bitboard(floor)
        self._width, self._floor = grid.width, grid.floor
        self._bit = {cell: grid.bit(cell) for cell in floor}
        self._box_cells = self._bits(box_cells)
        ends = {group: self._floor & ~group for group in self._groups(targets)}
        starts = {group: self._region(self._bit[player], group) for group in self._groups(boxes)}
        backward, forward = self._explore(ends, pulling=True), self._explore(starts, pulling=False)
        self.allowed = {group: cells & forward.get(group, 0) for group, cells in backward.items()}
        self._others = [(cell, self._bit[cell]) for cell in box_cells]

    def allows(self, player: Cell, *boxes: Cell) -> bool:
        """Return whether the player and one or two boxes can be on these cells in a solution."""
        return bool(self.allowed.get(self._bits(boxes), 0) & self._bit[player])

    def partners(self, before: tuple[Cell, Cell], after: tuple[Cell, Cell]) -> list[Cell]:
        """Return the cells on which a second box turns this move into a deadlock.

        The move is given as the cells of the player and of the box, before it and after it.
        """
        (player, box), (next_player, next_box) = (
            [self._bit[c] for c in x] for x in (before, after)
        )
        return [
            cell
            for cell, other in self._others
            if not self.allowed.get(next_box | other, 0) & next_player
            and self.allowed.get(box | other, 0) & player
            and not other & (player | box | next_player | next_box)
        ]

    def _bits(self, cells: Iterable[Cell]) -> int:
        return sum(map(self._bit.__getitem__, cells))

    def _groups(self, cells: Collection[Cell]) -> Iterator[int]:
        return (self._bits(group) for size in (1, 2) for group in combinations(cells, size))

    def _region(self, cells: int, boxes: int) -> int:
        return flood(cells, self._floor & ~boxes, self._width)

    def _explore(self, seen: Placements, *, pulling: bool) -> Placements:
        """Add to `seen` every placement that pulls, or pushes, lead to from it."""
        frontier = list(seen.items())
        while frontier:
            checkpoint()
            boxes, region = frontier.pop()
            free = self._floor & ~boxes
            first = boxes & -boxes
            for box in {first, boxes ^ first} - {0}:
                for side, further, opposite in lines_through(box, self._width):
                    to, player = (side, further) if pulling else (opposite, box)
                    if not (side & region and to & free & self._box_cells):
                        continue
                    if pulling and not player & free:
                        continue
                    moved = boxes ^ box | to
                    known = seen.get(moved, 0)
                    if not known & player:
                        reached = self._region(player, moved)
                        seen[moved] = known | reached
                        frontier.append((moved, reached))
        return seen
