"""Tells from the eight cells around a box whether the player can walk the long way round it.

Walls and boxes that touch, even at a corner, form one obstacle. Two sides of a box cut the ring of
cells around it into two arcs. The player is cut off from the other side only if one obstacle lies
in both arcs. An anchor is a fixed set of walls. So the way is open if every obstacle in one arc is
connected to some anchor, and no obstacle in the other arc is.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ..game.level import Cell, connected
from ..support.stopping import checkpoint
from .floor_graph import FloorGraph, Side

# The eight cells around a box, clockwise from the one above it.
_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_SIDES_ON_RING = (0, 4, 6, 2)
LONGEST_ARC = 5
_COLOURS = 4


class Way(NamedTuple):
    """The condition for a detour to be open. Each cell is a place, or names a piece of wall."""

    anchor: int
    inner: tuple[Cell, ...]
    """The arc that the player walks round. No obstacle in it may be connected to the anchor."""
    outer: tuple[Cell, ...]
    """The other arc. Every obstacle in it must be connected to the anchor."""


class Detour(NamedTuple):
    """A long walk from one side of a box to another."""

    box: Cell
    sides: tuple[Side, Side]
    way: Way


class Obstacles:
    """The pieces of wall of one level, and the detours that they and the boxes allow."""

    def __init__(self, graph: FloorGraph) -> None:
        self._graph = graph
        self._piece: dict[Cell, Cell] = {}
        """For each wall beside the floor, the first cell of the connected piece that it is in."""
        walls = {near for cell in graph.floor for near in _ring(cell)} - graph.floor
        for wall in sorted(walls):
            if wall not in self._piece:
                checkpoint()
                self._piece |= dict.fromkeys(connected([wall], walls, _ring), wall)
        self.anchors = self._anchors()
        """The pieces of wall that each anchor holds."""

    def touching(self) -> set[tuple[Cell, Cell]]:
        """Return the pairs of a place and a place or wall piece that touch, in both orders."""
        places = self._graph.places
        pairs = {(place, near) for place in places for near in self._obstacles_on(_ring(place))}
        return pairs | {(near, place) for place, near in pairs}

    def detours(self) -> Iterator[Detour]:
        """Yield every detour that is open in some position of the other boxes."""
        for box in sorted(self._graph.places):
            checkpoint()
            ring = _ring(box) * 2
            for (first, _), (second, _) in permutations(self._graph.sides(box), 2):
                start, end = _SIDES_ON_RING[first], _SIDES_ON_RING[second]
                end += len(_RING) * (end < start)
                inner, outer = ring[start + 1 : end], ring[end + 1 : start + len(_RING)]
                for way in self._ways(self._obstacles_on(inner), self._obstacles_on(outer)):
                    yield Detour(box, (first, second), way)

    def _obstacles_on(self, cells: list[Cell]) -> set[Cell]:
        places = self._graph.places
        return {self._piece.get(c, c) for c in cells if c in places or c in self._piece}

    def _ways(self, inner: set[Cell], outer: set[Cell]) -> Iterator[Way]:
        """Yield the detour's conditions. It has none if it is never open, or is on open floor."""
        if not (inner and outer) or inner & outer or inner | outer <= self._graph.places:
            return
        for anchor in [n for n, held in enumerate(self.anchors) if held & outer] or [0]:
            if inner.isdisjoint(held := self.anchors[anchor]):
                yield Way(anchor, tuple(sorted(inner)), tuple(sorted(outer - held)))

    def _anchors(self) -> list[set[Cell]]:
        """Return the outer wall, and groups of islands that part those on either side of a door.

        This is a greedy colouring. One colour needs no anchor, since it is the one without.
        """
        outer, *islands = sorted(set(self._piece.values()))
        across: dict[Cell, list[Cell]] = {island: [] for island in islands}
        for place in self._graph.places:
            for first, second in permutations(self._obstacles_on(_ring(place)) & across.keys(), 2):
                across[first].append(second)
        groups: list[set[Cell]] = [set() for _ in range(_COLOURS)]
        for island in sorted(islands, key=lambda island: -len(across[island])):
            conflicts = [sum(other in group for other in across[island]) for group in groups]
            groups[conflicts.index(min(conflicts))].add(island)
        return [{outer}, *filter(None, groups[1:])]


def _ring(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in _RING]
