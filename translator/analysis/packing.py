"""The order in which a goal room is packed, found by emptying it.

This looks at an easier level than the real one: the boxes outside the room are not there, and
a box vanishes once it is back on a cell where some box starts.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from ..game.bitboard import each, flood, shifted
from ..game.level import Cell
from .carrying import Carrier, Sides, anywhere
from .guidance import Guidance

# In boxes carried. Each takes about a third of a millisecond on a classic level.
_MOST_WORK, _MOST_WORK_ON_PARKING = 2500, 600
_MOST_LAST_REGIONS = 6


class Step(NamedTuple):
    cell: Cell
    moves_on: list[Cell]
    """Where the box goes later, if this step only parks it."""


class _Room(NamedTuple):
    """The goal room, partly emptied."""

    filled: int
    player: int
    starts: int
    """The starting cells that no box has been taken to yet."""
    history: tuple[tuple[int, int], ...] = ()
    """The boxes taken, and where they were left: 0 if they vanished."""

    @property
    def stuck(self) -> int:
        return (self.filled & ~self.starts).bit_count()


def packing_order(carrier: Carrier, guidance: Guidance) -> list[list[Step]]:
    """Layers of steps. Those of one layer can be done in any order."""
    room = _Room(carrier.goals, 0, 0)
    if guidance.order != "none":
        room = _Emptying(carrier, guidance).best()
    grid = carrier.grid
    layers: list[list[Step]] = []
    steps_of: dict[int, list[Step]] = {}  # for the box that is on a cell, its steps so far
    for taken, parked in [(room.filled, 0), *reversed(room.history)]:
        earlier = steps_of.pop(parked, [])
        for step in earlier:
            step.moves_on.append(grid.cell(taken))
        layers.append([Step(cell, []) for cell in grid.cells(taken)])
        for step in layers[-1]:
            steps_of[grid.bit(step.cell)] = [*earlier, step]
    return [layer for layer in layers if layer]


class _Emptying:
    def __init__(self, carrier: Carrier, guidance: Guidance) -> None:
        self._carrier, self._grid, self._guidance = carrier, carrier.grid, guidance
        self._work = 0

    def best(self) -> _Room:
        """Take boxes out while that can be done, and move one aside where it cannot."""
        queue: list[tuple[float, int, _Room, int]] = []
        rooms: dict[tuple[int, int], _Room] = {}

        def is_done_after(room: _Room, in_vain: int) -> bool:
            if room[:2] not in rooms:
                rooms[room[:2]] = after = self._peeled(room)
                in_vain *= after.filled == room.filled
                parked = sum(bool(left) for _, left in after.history)
                rank = 2 * (after.filled.bit_count() + in_vain) + parked / 2
                heapq.heappush(
                    queue, (rank - after.player.bit_count() / 50, len(rooms), after, in_vain)
                )
            return not rooms[room[:2]].stuck

        is_done = any(is_done_after(room, 0) for room in self._full_rooms())
        while self._guidance.parking and queue and not is_done:
            *_, room, in_vain = heapq.heappop(queue)
            is_done = any(
                self._work > _MOST_WORK_ON_PARKING or is_done_after(moved, in_vain + 1)
                for moved in sorted(self._parkings(room), key=lambda r: -r.player.bit_count())
            )
        unsolved = _Room(self._carrier.goals, 0, 0)
        return min(rooms.values(), key=lambda room: room.stuck, default=unsolved)

    def _full_rooms(self) -> list[_Room]:
        """One for each region in which the player may end."""
        carrier = self._carrier
        regions = list(self._grid.regions(self._grid.floor & ~carrier.goals))
        regions = [region for region in regions if region & carrier.home] or regions
        regions.sort(key=lambda region: -(region & carrier.starts).bit_count())
        return [_Room(carrier.goals, each, carrier.starts) for each in regions[:_MOST_LAST_REGIONS]]

    def _peeled(self, room: _Room) -> _Room:
        while self._work < _MOST_WORK and (exits := self._exits(room)):
            boxes = sorted(exits, key=lambda box: exits[box].bit_count())
            if self._guidance.order == "sequence":
                boxes = [max(exits, key=lambda box: self._merit(room, box, exits[box]))]
            taken, starts, distance = 0, room.starts, self._carrier.pushes_to_goal
            for box in boxes:
                if left := exits[box] & starts:
                    # The box that is packed last is taken to be the one from furthest away.
                    starts ^= max(each(left), key=lambda bit: distance.get(bit.bit_length(), 0))
                    taken |= box
            filled = room.filled ^ taken
            player = self._region(room.player, filled)
            room = _Room(filled, player, starts, (*room.history, (taken, 0)))
        return room

    def _exits(self, room: _Room) -> dict[int, int]:
        """For each box that can be taken out, the starting cells that it can get to."""
        wanted = room.starts & ~room.filled
        found = {box: anywhere(self._carried(room, box)) & wanted for box in each(room.filled)}
        return {box: starts for box, starts in found.items() if starts}

    def _merit(self, room: _Room, box: int, starts: int) -> tuple[int, ...]:
        """Best filled last: a target that most boxes get to, that shuts a way, or is near."""
        width, free = self._grid.width, self._grid.floor & ~room.filled | box
        above, left = free << width, free << 1
        nooks, bends = free & ~above & ~left, free & above & left & ~(above << 1)
        return (
            starts.bit_count(),
            bends.bit_count() - nooks.bit_count(),
            -self._carrier.pushes_from_start.get(box.bit_length(), 0),
            sum(bool(shifted(box, side) & free) for side in self._grid.sides),
        )

    def _parkings(self, room: _Room) -> Iterator[_Room]:
        for box in each(room.filled):
            for cells, side in zip(self._carried(room, box), self._grid.sides, strict=True):
                for cell in each(cells & ~box):
                    filled = room.filled ^ box | cell
                    player = self._region(shifted(cell, side), filled)
                    yield _Room(filled, player, room.starts, (*room.history, (box, cell)))

    def _carried(self, room: _Room, box: int) -> Sides:
        free = self._grid.floor & ~room.filled | box
        sides = self._carrier.spread(box, room.player, free, in_reverse=True)
        self._work += bool(anywhere(sides) & ~box)
        return sides

    def _region(self, player: int, filled: int) -> int:
        return flood(player, self._grid.floor & ~filled, self._grid.width)
