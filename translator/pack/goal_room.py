"""Empties the filled goal room, which is the packing order played backwards.

This is a relaxation of the level: the boxes outside the room are not there, and a box vanishes once
it is back on a cell where some box starts. Sets of cells are bitboards.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..game.bitboard import flood, shifted, single_bits
from .box_reachability import BoxReachability, Sides, union_of_sides
from .features import PackOptions
from .matching import Matching

_MOST_LAST_REGIONS = 6
# To choose one box, every box is tried. With more boxes than this, a whole layer goes at once.
_MOST_BOXES_RANKED = 40


class Move(NamedTuple):
    """A box is taken from one cell to another, and stays there unless it vanishes."""

    box: int
    to: int
    vanishes: bool = False


class Room(NamedTuple):
    """The goal room, partly emptied."""

    filled: int
    player: int
    starts: int
    """The starting cells on which no box has vanished yet."""
    history: tuple[tuple[int, int], ...] = ()
    """The boxes of each move or layer, and the cell where they were left, or 0 for none."""

    @property
    def boxes_left(self) -> int:
        """The number of boxes that are still not on a starting cell."""
        return (self.filled & ~self.starts).bit_count()


class RoomEmptier:
    """Removes the boxes that are free to go. Only the planner knows which to move aside."""

    def __init__(self, reachability: BoxReachability, options: PackOptions) -> None:
        self._reachability, self._grid = reachability, reachability.grid
        self._options = options
        self._sides = cache(self._reachable_sides)
        self._reachable_alone = cache(self._reachable_on_an_empty_floor)
        self._main_starts = cache(self._largest_components)

    def sinks(self, room: Room) -> int:
        """Return the starting cells on which a box may vanish now.

        If the order may park, those are where most boxes come from. A stray start beside the room
        would swallow a box that has not really got out, and so hide the need for a park.
        """
        empty = room.starts & ~room.filled
        return self._main_starts(room.filled, empty) if self._options.parking else empty

    def without_parking(self) -> Room:
        """Return the emptiest room, over the regions in which the player may finish."""
        reachability, rooms = self._reachability, []
        regions = list(self._grid.regions(self._grid.floor & ~reachability.goals))
        regions = [region for region in regions if region & reachability.player_goal] or regions
        regions.sort(key=lambda region: -(region & reachability.starts).bit_count())
        for region in regions[:_MOST_LAST_REGIONS] or [0]:
            rooms.append(self.cleared(Room(reachability.goals, region, reachability.starts)))
            if not rooms[-1].boxes_left:
                break
        best = min(rooms, key=lambda room: room.boxes_left)
        return best if best.history else best._replace(player=sum(regions))

    def following(self, room: Room, plan: list[Move]) -> Room:
        """Return the room after a plan that empties it, without the plan's needless parks.

        Where it works, the boxes vanish as soon as they can, and by our own ranking.
        """
        parks = [move for move in plan if not move.vanishes]
        if self._after(room, parks).boxes_left:
            for move in plan:
                room = self._moved(room, move) or room
            return room
        for index in reversed(range(len(parks))):
            shorter = (parks[:index] + parks[index + 1 :], _with_next_park_merged(parks, index))
            parks = next((p for p in shorter if not self._after(room, p).boxes_left), parks)
        return self._after(room, parks)

    def _after(self, room: Room, parks: Iterable[Move]) -> Room:
        """Make each park that is possible, and after it remove all the boxes that can go."""
        for park in parks:
            if room.boxes_left and (moved := self._moved(room, park)):
                room = self.cleared(moved)
        return room

    def _moved(self, room: Room, move: Move) -> Room | None:
        """Return the room after a move, or None if the move is not possible."""
        box, to, vanishes = move
        sides = zip(self._sides(room.filled, room.player, box), self._grid.sides, strict=True)
        player = sum(shifted(to & cells, side) for cells, side in sides)
        if not (player and room.filled & box):
            return None
        left_on = 0 if vanishes else to
        filled, starts = room.filled ^ box | left_on, room.starts ^ to ^ left_on
        return Room(filled, self._region(player, filled), starts, (*room.history, (box, left_on)))

    def cleared(self, room: Room) -> Room:
        """Remove boxes, one or a layer at a time, until none can go."""
        while True:
            exits, starts, taken = self._exits(room), room.starts, 0
            if is_ranked := self._options.order == "sequence" and len(exits) <= _MOST_BOXES_RANKED:
                boxes = sorted(
                    exits, key=lambda box: self._rank(room, box, exits[box]), reverse=True
                )
            else:
                boxes = sorted(exits, key=lambda box: exits[box].bit_count())
            for box in boxes:
                if start := self._start_for(room.filled ^ taken ^ box, starts, exits[box]):
                    starts, taken = starts ^ start, taken | box
                    if is_ranked:
                        break
            if not taken:
                return room
            filled = room.filled ^ taken
            player = self._region(room.player, filled)
            room = Room(filled, player, starts, (*room.history, (taken, 0)))

    def _exits(self, room: Room) -> dict[int, int]:
        """Return, for each box that can vanish, the cells on which it can."""
        wanted = self.sinks(room)
        found = {
            box: union_of_sides(self._sides(room.filled, room.player, box)) & wanted
            for box in single_bits(room.filled if wanted else 0)
        }
        return {box: starts for box, starts in found.items() if starts}

    def _largest_components(self, filled: int, starts: int) -> int:
        """Return the largest sets of starts within which a lone box can go back and forth."""
        free, components = self._grid.floor & ~filled, []
        while start := starts & -starts:
            there, back = (
                union_of_sides(self._reachability.reachable(start, free, free, in_reverse=reverse))
                for reverse in (False, True)
            )
            components.append(starts & there & back | start)
            starts ^= components[-1]
        largest = max(map(int.bit_count, components), default=0)
        return sum(cells for cells in components if cells.bit_count() == largest)

    def _start_for(self, other_boxes: int, starts: int, exits: int) -> int:
        """Return the furthest exit that leaves a start for each of the other boxes, or else 0."""
        distance = self._reachability.pushes_to_goal
        for start in sorted(
            single_bits(exits & starts), key=lambda bit: -distance.get(bit.bit_length(), 0)
        ):
            matching = Matching(starts ^ start, self._reachable_alone)
            if all(map(matching.add, single_bits(other_boxes))):
                return start
        return 0

    def _rank(self, room: Room, box: int, exits: int) -> tuple[int, ...]:
        """Rank a box for going first, so that its cell is filled last."""
        width, free = self._grid.width, self._grid.floor & ~room.filled | box
        above, left = free << width, free << 1
        nooks, bends = free & ~above & ~left, free & above & left & ~(above << 1)
        loops = bends.bit_count() - nooks.bit_count()
        distance = self._reachability.pushes_from_start.get(box.bit_length(), 0)
        free_sides = sum(bool(shifted(box, side) & free) for side in self._grid.sides)
        is_parked = not box & self._reachability.goals
        if self._options.ranking == "passages":
            return is_parked, loops, exits.bit_count(), distance, free_sides
        return is_parked, exits.bit_count(), loops, -distance, free_sides

    def _reachable_sides(self, filled: int, player: int, box: int) -> Sides:
        free = self._grid.floor & ~filled | box
        return self._reachability.reachable(box, player, free, in_reverse=True)

    def _reachable_on_an_empty_floor(self, box: int) -> int:
        return union_of_sides(self._reachable_sides(0, self._grid.floor, box)) | box

    def _region(self, player: int, filled: int) -> int:
        return flood(player, self._grid.floor & ~filled, self._grid.width)


def _with_next_park_merged(parks: list[Move], index: int) -> list[Move]:
    """Leave out one park, and let the next park of that box start from the box's old cell."""
    first, later = parks[index], parks[index + 1 :]
    for at, park in enumerate(later):
        if park.box == first.to:
            return [*parks[:index], *later[:at], Move(first.box, park.to), *later[at + 1 :]]
    return parks
