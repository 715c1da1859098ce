"""When the player can walk the long way round a box, told from the eight cells about it.

Walls and boxes that touch, even at a corner, are one obstacle. Two sides of a box cut the ring
about it into two arcs, and the player is kept from one side to the other only if one obstacle is
in both. So the way is open if all in one arc is tied to some anchor, and nothing in the other is.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ..game.level import Cell, connected
from ..support.stopping import checkpoint
from .floorplan import FloorPlan, Side

# Clockwise from above.
_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_SIDES_ON_RING = (0, 4, 6, 2)
LONGEST_ARC = 5


class Way(NamedTuple):
    """Its cells are places, or name a piece of wall."""

    anchor: int
    inner: tuple[Cell, ...]
    """What the player walks round. None of it may be tied to the anchor."""
    outer: tuple[Cell, ...]
    """Any obstacle on these must be."""


class Detour(NamedTuple):
    box: Cell
    sides: tuple[Side, Side]
    way: Way


class Obstacles:
    def __init__(self, plan: FloorPlan) -> None:
        self._plan = plan
        self._piece: dict[Cell, Cell] = {}
        """Each wall beside the floor, and the first cell of its piece."""
        walls = {near for cell in plan.floor for near in _ring(cell)} - plan.floor
        for wall in sorted(walls):
            if wall not in self._piece:
                checkpoint()
                self._piece |= dict.fromkeys(connected([wall], walls, _ring), wall)
        self.anchors = self._anchors()
        """The pieces of wall that each anchor holds."""

    def touching(self) -> set[tuple[Cell, Cell]]:
        places = self._plan.places
        pairs = {(place, near) for place in places for near in self._among(_ring(place))}
        return pairs | {(near, place) for place, near in pairs}

    def detours(self) -> Iterator[Detour]:
        for box in sorted(self._plan.places):
            checkpoint()
            ring = _ring(box) * 2
            for (first, _), (second, _) in permutations(self._plan.sides(box), 2):
                start, end = _SIDES_ON_RING[first], _SIDES_ON_RING[second]
                end += len(_RING) * (end < start)
                inner, outer = ring[start + 1 : end], ring[end + 1 : start + len(_RING)]
                if way := self._way(self._among(inner), self._among(outer)):
                    yield Detour(box, (first, second), way)

    def _among(self, cells: list[Cell]) -> set[Cell]:
        places = self._plan.places
        return {self._piece.get(c, c) for c in cells if c in places or c in self._piece}

    def _way(self, inner: set[Cell], outer: set[Cell]) -> Way | None:
        """None if it could never be open. On open floor the corners nearly always serve."""
        anchor = next((n for n, pieces in enumerate(self.anchors) if pieces & outer), 0)
        held = self.anchors[anchor]
        if not (inner and outer) or inner & (outer | held) or inner | outer <= self._plan.places:
            return None
        return Way(anchor, tuple(sorted(inner)), tuple(sorted(outer - held)))

    def _anchors(self) -> list[set[Cell]]:
        """The outer wall, and a set of islands that holds one post of most doors between two."""
        outer, *islands = sorted(set(self._piece.values()))
        across: dict[Cell, list[Cell]] = {island: [] for island in islands}
        for place in self._plan.places:
            for first, second in permutations(self._among(_ring(place)) & across.keys(), 2):
                across[first].append(second)
        held: set[Cell] = set()
        for island in islands:
            earlier = [other in held for other in across[island] if other < island]
            if 2 * sum(earlier) <= len(earlier):
                held.add(island)
        return [{outer}, held]


def _ring(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in _RING]
