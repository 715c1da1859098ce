"""Finds local deadlock patterns: clusters of up to four boxes that can never be broken up.

Removing boxes only makes a level easier. So a position is lost if a cluster, alone on the board,
can neither reach the targets nor lose a box to the open floor. Sets of cells are bitboards.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from ..deadlocks.pairs import Placements
from ..deadlocks.pruning import PrunedLevel
from ..game.bitboard import flood, shifted, single_bits
from ..game.level import Cell
from ..support.shared_work import computed_once
from ..support.stopping import checkpoint
from .analysis import analysis_of
from .floor_graph import Shift

MOST_BOXES = 4
# Two boxes are in one cluster if at most a knight's move lies between them.
_NEAR = [(a, b) for a, b in product(range(-2, 3), repeat=2) if 0 < abs(a) + abs(b) < 4]
# A cluster with more positions than this is taken to be alive.
_MOST_POSITIONS = 8
# This many clusters take about a second. A size that has more is left out.
_MOST_CLUSTERS = 50_000


class _Move(NamedTuple):
    """A shift as bits: where the player stands, where both end up, and what must be free."""

    stand: int
    player: int
    to: int
    needed: int
    shift: Shift


@computed_once
def deadlock_patterns(pruned: PrunedLevel, backwards: bool) -> list[tuple[Shift, list[Cell]]]:
    """Return each shift that closes a deadlock, with the cells of the pattern's other boxes."""
    if analysis_of(pruned, backwards).graph.is_thinned:  # boxes do not jam on so open a floor
        return []
    return sorted(_Clusters(pruned, backwards).patterns())


class _Clusters:
    def __init__(self, pruned: PrunedLevel, backwards: bool) -> None:
        analysis = analysis_of(pruned, backwards)
        self._grid = grid = analysis.reachability.grid
        self._goals, places = analysis.reachability.goals, analysis.graph.places
        self._near = {
            grid.bit((row, column)): grid.bits(
                places.intersection((row + down, column + right) for down, right in _NEAR)
            )
            for row, column in places
        }
        self._moves: dict[int, list[_Move]] = defaultdict(list)
        self._moves_onto: dict[int, list[tuple[int, _Move]]] = defaultdict(list)
        for shift in analysis.shifts:
            box, to, side = grid.bit(shift.box), grid.bit(shift.to), grid.sides[shift.side]
            needed = to | grid.bit(shift.must_be_free)
            move = _Move(shifted(box, side), shifted(to, side), to, needed, shift)
            self._moves[box].append(move)
            self._moves_onto[to].append((box, move))
        self._pairs = pruned.pair_table()
        self._lost: Placements = {}
        if table := self._pairs:
            pairs = map(sum, combinations(self._near, 2))
            self._lost = {pair: grid.floor & ~table.allowed.get(pair, 0) for pair in pairs}
        self._alive: Placements = {}
        # What is known of the smaller sizes no longer changes.
        self._lost_if_smaller = cache(self._known_lost)
        self._boxes_of: dict[int, tuple[int, ...]] = {box: (box,) for box in self._near}
        """The clusters of the size that is being examined, each with its single boxes."""

    def patterns(self) -> Iterator[tuple[Shift, list[Cell]]]:
        """Examine the clusters in order of size, so that no pattern contains a smaller one."""
        for size in range(2, MOST_BOXES + 1):
            self._boxes_of = {
                cluster | new: (*boxes, new)
                for cluster, boxes in self._boxes_of.items()
                for new in single_bits(self._around(boxes) & ~cluster)
            }
            if len(self._boxes_of) > _MOST_CLUSTERS:
                return
            if size > 2 or not self._pairs:
                for cluster in self._boxes_of:
                    self._examine(cluster)
                yield from self._closing_shifts()

    def _around(self, boxes: tuple[int, ...]) -> int:
        checkpoint()
        cells = 0
        for box in boxes:
            cells |= self._near[box]
        return cells

    def _examine(self, cluster: int) -> None:
        """Decide for each region of the player whether the cluster is a deadlock."""
        checkpoint()
        lost, alive = self._lost, self._alive
        cells = self._grid.floor & ~cluster & ~self._known_lost(cluster)
        while cells := cells & ~lost.get(cluster, 0) & ~alive.get(cluster, 0):
            region = self._region(cells & -cells, cluster)
            if positions := self._positions_if_lost(cluster, region):
                for boxes, player in positions.items():
                    lost[boxes] = lost.get(boxes, 0) | player
            else:
                alive[cluster] = alive.get(cluster, 0) | region

    def _positions_if_lost(self, first: int, first_region: int) -> Placements | None:
        """Return all the positions that the cluster can reach, or None if one may be alive."""
        queue, seen = [(first, first_region)], {first: first_region}
        for cluster, region in queue:
            if not cluster & ~self._goals or len(queue) > _MOST_POSITIONS:
                return None
            for after, player in self._successors(cluster, region):
                if after not in self._boxes_of or self._alive.get(after, 0) & player:
                    return None
                if not seen.get(after, 0) & player:
                    queue.append((after, self._region(player, after)))
                    seen[after] = seen.get(after, 0) | queue[-1][1]
        return seen

    def _successors(self, cluster: int, region: int) -> Iterator[tuple[int, int]]:
        """Yield the boxes and the player after each shift that is not known to lose."""
        for box in self._boxes_of[cluster]:
            for stand, player, to, needed, _ in self._moves[box]:
                if stand & region and not needed & cluster:
                    after = cluster ^ box | to
                    if not self._known_lost(after) & player:
                        yield after, player

    def _known_lost(self, boxes: int) -> int:
        """Return the player's cells for which these boxes, or some of them, are a deadlock."""
        cells, rest = self._lost.get(boxes, 0), boxes
        while rest:
            box = rest & -rest
            cells, rest = cells | self._lost_if_smaller(boxes ^ box), rest ^ box
        return cells

    def _closing_shifts(self) -> Iterator[tuple[Shift, list[Cell]]]:
        """Yield each shift from a position that is not known to be lost into a lost cluster."""
        for cluster in self._boxes_of.keys() & self._lost.keys():
            for last in self._boxes_of[cluster]:
                others = cluster ^ last
                for box, move in self._moves_onto[last]:
                    is_legal = not (box | move.stand | move.needed) & others
                    is_new = is_legal and not self._known_lost(others | box) & move.stand
                    if is_new and move.player & self._lost[cluster]:
                        yield move.shift, self._grid.cells(others)

    def _region(self, player: int, boxes: int) -> int:
        return flood(player, self._grid.floor & ~boxes, self._grid.width)
