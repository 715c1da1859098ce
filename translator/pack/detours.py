"""Finds the cells on which the player may have a long way round a box, past other obstacles."""

from collections.abc import Collection, Iterator
from itertools import product

from ..game.level import Cell, connected
from ..support.stopping import checkpoint
from .floor_graph import FloorGraph, Shift, Side

# The eight cells around a box, clockwise from the one above it.
_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_SIDES_ON_RING = (0, 4, 6, 2)


def detours(graph: FloorGraph, shifts: Collection[Shift]) -> Iterator[tuple[Cell, Side, Side]]:
    """Yield each place, a side on which the player arrives, and one at a right angle to that.

    The two sides cut the ring of cells around the box into two arcs. They are left out if one arc
    is always free, so that the way is short, or if one piece of wall lies in both, and bars it.
    """
    piece = _pieces_of_wall(graph)
    arrivals = {(shift.to, shift.side) for shift in shifts}
    for shift, side in product(shifts, range(len(_SIDES_ON_RING))):
        if side // 2 != shift.side // 2 and (shift.box, side) in arrivals:
            ring = _ring(shift.box) * 2
            start, end = sorted((_SIDES_ON_RING[side], _SIDES_ON_RING[shift.side]))
            one, other = (
                {piece.get(cell, cell) for cell in arc if cell in piece or cell in graph.places}
                for arc in (ring[start + 1 : end], ring[end + 1 : start + len(_RING)])
            )
            if one and other and one.isdisjoint(other):
                yield shift.box, side, shift.side


def _pieces_of_wall(graph: FloorGraph) -> dict[Cell, Cell]:
    """Return, for each wall beside the floor, the first cell of the piece that it is part of."""
    walls = {near for cell in graph.floor for near in _ring(cell)} - graph.floor
    piece: dict[Cell, Cell] = {}
    for wall in sorted(walls):
        if wall not in piece:
            checkpoint()
            piece |= dict.fromkeys(connected([wall], walls, _ring), wall)
    return piece


def _ring(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in _RING]
