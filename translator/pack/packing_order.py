"""Finds the packing order, in which the targets are filled, by emptying the filled goal room.

This solves a relaxation of the level: the boxes outside the room are not there, and a box vanishes
once it is back on a cell where some box starts.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from ..game.bitboard import flood, shifted, single_bits
from ..game.level import Cell
from .box_reachability import BoxReachability, Sides, union_of_sides
from .features import PackOptions

# Work is counted in calls of `reachable`. Each takes about 0.3 ms on a classic level.
_MOST_WORK, _MOST_WORK_ON_PARKING = 2500, 600
_MOST_LAST_REGIONS = 6


class PackingStep(NamedTuple):
    """One step of the packing order, which puts a box on `cell`."""

    cell: Cell
    later_cells: list[Cell]
    """The cells to which later steps take the box, if this step only parks it."""


class _Room(NamedTuple):
    """The goal room, partly emptied."""

    filled: int
    player: int
    starts: int
    """The starting cells that no box has been taken to yet."""
    history: tuple[tuple[int, int], ...] = ()
    """Each box that was moved, and the cell where it was left, or 0 if it vanished."""

    @property
    def boxes_left(self) -> int:
        return (self.filled & ~self.starts).bit_count()


def packing_order(reachability: BoxReachability, options: PackOptions) -> list[list[PackingStep]]:
    """Return the packing order in layers. The steps of one layer can be done in any order."""
    room = _Room(reachability.goals, 0, 0)
    if options.order != "none":
        room = _RoomEmptier(reachability, options).best()
    grid = reachability.grid
    layers: list[list[PackingStep]] = []
    steps_of: dict[int, list[PackingStep]] = {}  # by the cell that a box is on, its steps so far
    for taken, parked in [(room.filled, 0), *reversed(room.history)]:
        earlier = steps_of.pop(parked, [])
        for step in earlier:
            step.later_cells.append(grid.cell(taken))
        layers.append([PackingStep(cell, []) for cell in grid.cells(taken)])
        for step in layers[-1]:
            steps_of[grid.bit(step.cell)] = [*earlier, step]
    return [layer for layer in layers if layer]


class _RoomEmptier:
    def __init__(self, reachability: BoxReachability, options: PackOptions) -> None:
        self._reachability, self._grid, self._options = reachability, reachability.grid, options
        self._work = 0

    def best(self) -> _Room:
        """Return the emptiest room found. Where no box can be removed, one is moved aside."""
        queue: list[tuple[float, int, _Room, int]] = []
        rooms: dict[tuple[int, int], _Room] = {}

        def is_done_after(room: _Room, fruitless_moves: int) -> bool:
            if room[:2] not in rooms:
                rooms[room[:2]] = after = self._with_free_boxes_removed(room)
                if after.filled != room.filled:
                    fruitless_moves = 0
                parked = sum(bool(left) for _, left in after.history)
                rank = 2 * (after.filled.bit_count() + fruitless_moves) + parked / 2
                heapq.heappush(
                    queue,
                    (rank - after.player.bit_count() / 50, len(rooms), after, fruitless_moves),
                )
            return not rooms[room[:2]].boxes_left

        is_done = any(is_done_after(room, 0) for room in self._full_rooms())
        # Listing a room's parkings is slow, so it is not begun once the work is used up.
        is_done = is_done or self._work > _MOST_WORK_ON_PARKING
        while self._options.parking and queue and not is_done:
            *_, room, fruitless_moves = heapq.heappop(queue)
            is_done = any(
                self._work > _MOST_WORK_ON_PARKING or is_done_after(moved, fruitless_moves + 1)
                for moved in sorted(self._parkings(room), key=lambda r: -r.player.bit_count())
            )
        unsolved = _Room(self._reachability.goals, 0, 0)
        return min(rooms.values(), key=lambda room: room.boxes_left, default=unsolved)

    def _full_rooms(self) -> list[_Room]:
        """Return the full room once for each region in which the player may finish."""
        reachability = self._reachability
        regions = list(self._grid.regions(self._grid.floor & ~reachability.goals))
        regions = [region for region in regions if region & reachability.player_goal] or regions
        regions.sort(key=lambda region: -(region & reachability.starts).bit_count())
        return [
            _Room(reachability.goals, region, reachability.starts)
            for region in regions[:_MOST_LAST_REGIONS]
        ]

    def _with_free_boxes_removed(self, room: _Room) -> _Room:
        while self._work < _MOST_WORK and (exits := self._exits(room)):
            boxes = sorted(exits, key=lambda box: exits[box].bit_count())
            if self._options.order == "sequence":
                boxes = [max(exits, key=lambda box: self._fill_last_key(room, box, exits[box]))]
            taken, starts, distance = 0, room.starts, self._reachability.pushes_to_goal
            for box in boxes:
                if left := exits[box] & starts:
                    # The box that is packed last is assumed to start furthest away.
                    starts ^= max(
                        single_bits(left), key=lambda bit: distance.get(bit.bit_length(), 0)
                    )
                    taken |= box
            filled = room.filled ^ taken
            player = self._region(room.player, filled)
            room = _Room(filled, player, starts, (*room.history, (taken, 0)))
        return room

    def _exits(self, room: _Room) -> dict[int, int]:
        """Return, for each box that can be removed, the starting cells that it can reach."""
        wanted = room.starts & ~room.filled
        found = {
            box: union_of_sides(self._reachable(room, box)) & wanted
            for box in single_bits(room.filled)
        }
        return {box: starts for box, starts in found.items() if starts}

    def _fill_last_key(self, room: _Room, box: int, starts: int) -> tuple[int, ...]:
        """Rank a target for filling last: most boxes reach it, it blocks a passage, it is near."""
        width, free = self._grid.width, self._grid.floor & ~room.filled | box
        above, left = free << width, free << 1
        nooks, bends = free & ~above & ~left, free & above & left & ~(above << 1)
        return (
            starts.bit_count(),
            bends.bit_count() - nooks.bit_count(),
            -self._reachability.pushes_from_start.get(box.bit_length(), 0),
            sum(bool(shifted(box, side) & free) for side in self._grid.sides),
        )

    def _parkings(self, room: _Room) -> Iterator[_Room]:
        for box in single_bits(room.filled):
            for cells, side in zip(self._reachable(room, box), self._grid.sides, strict=True):
                for cell in single_bits(cells & ~box):
                    filled = room.filled ^ box | cell
                    player = self._region(shifted(cell, side), filled)
                    yield _Room(filled, player, room.starts, (*room.history, (box, cell)))

    def _reachable(self, room: _Room, box: int) -> Sides:
        free = self._grid.floor & ~room.filled | box
        sides = self._reachability.reachable(box, room.player, free, in_reverse=True)
        self._work += bool(union_of_sides(sides) & ~box)
        return sides

    def _region(self, player: int, filled: int) -> int:
        return flood(player, self._grid.floor & ~filled, self._grid.width)
