"""Finds where one box can be taken while all the others stand still.

Sets of cells are bitboards.
"""

from collections.abc import Iterator
from functools import cached_property

from ..deadlocks.pruning import PrunedLevel
from ..game.bitboard import Bitboard, flood, shifted, single_bits
from ..game.level import Cell
from ..support.stopping import checkpoint

Sides = list[int]
"""The cells that a box can reach with the player above it, below it, left and right of it."""

_PERPENDICULAR = ((2, 3), (2, 3), (0, 1), (0, 1))


class BoxReachability:
    """Moves boxes from `starts` to `goals`: by pushes, or by pulls if the search runs backwards.

    To move a box "in reverse" is to undo such moves.
    """

    def __init__(self, pruned: PrunedLevel, *, backwards: bool = False) -> None:
        self.grid = grid = Bitboard(pruned.floor)
        self._backwards = backwards
        ends = grid.bits(pruned.boxes), grid.bits(pruned.targets)
        self.starts, self.goals = ends[::-1] if self._backwards else ends
        self.player_goal = grid.bit(pruned.level.player) if self._backwards else 0
        """The cell that the player must be able to walk to at the end, or 0 for any."""
        boxes: dict[int, list[Cell]] = {side: [] for side in grid.sides}
        for stand, box, _ in pruned.pushes:
            boxes[(stand[0] - box[0]) * grid.width + stand[1] - box[1]].append(box)
        self._pushable = [grid.bits(cells) for cells in boxes.values()]

    def reachable(self, boxes: int, player: int, free: int, *, in_reverse: bool = False) -> Sides:
        """Return where any of `boxes` can be taken over the `free` cells, which include them.

        The player starts on any cell of `player`.
        """
        checkpoint()
        offsets = self.grid.sides
        room = [shifted(free, -offset) for offset in offsets]
        shifts = self._shifts(free, in_reverse)
        sides = [boxes & shifted(player & free, -offset) for offset in offsets]
        if not any(side & movable for side, (movable, _) in zip(sides, shifts, strict=True)):
            return sides
        corners = [
            [
                (other, room[side] & shifted(free, -offsets[side] - offsets[other]))
                for other in shift
            ]
            for side, shift in enumerate(_PERPENDICULAR)
        ]
        tried = [0, 0, 0, 0]
        while True:
            before = sides.copy()
            for side, (movable, offset) in enumerate(shifts):
                for other, is_open in corners[side]:
                    sides[side] |= sides[other] & is_open
                while new := shifted(sides[side] & movable, offset) & ~sides[side]:
                    sides[side] |= new
            if sides == before:
                missed = 0
                for side, (movable, _) in enumerate(shifts):
                    missed |= movable & room[side] & ~sides[side]
                self._walk_round(missed, free, sides, tried)
                if sides == before:
                    return sides

    @cached_property
    def pushes_to_goal(self) -> dict[int, int]:
        """A lone box's distance to the nearest goal, by the `bit_length` of its cell."""
        return self._distances(self.goals, in_reverse=True)

    @cached_property
    def pushes_from_start(self) -> dict[int, int]:
        """A lone box's distance from the nearest start, by the `bit_length` of its cell."""
        return self._distances(self.starts, in_reverse=False)

    def by_distance(self, frontier: int, *, in_reverse: bool = False) -> Iterator[int]:
        """Yield the cells that a lone box reaches in no shift, in one, in two, and so on."""
        shifts, seen = self._shifts(self.grid.floor, in_reverse), 0
        while frontier:
            yield frontier
            seen |= frontier
            moved = [shifted(frontier & movable, offset) for movable, offset in shifts]
            frontier = union_of_sides(moved) & ~seen

    def _distances(self, cells: int, in_reverse: bool) -> dict[int, int]:
        layers = enumerate(self.by_distance(cells, in_reverse=in_reverse))
        return {bit.bit_length(): far for far, layer in layers for bit in single_bits(layer)}

    def _shifts(self, free: int, in_reverse: bool) -> list[tuple[int, int]]:
        """Return, for each side of the player, the cells that a box can leave, and its shift."""
        pairs = zip(self._pushable, self.grid.sides, strict=True)
        if in_reverse == self._backwards:
            return [(movable & shifted(free, shift), -shift) for movable, shift in pairs]
        return [
            (shifted(movable & shifted(free, -shift), -shift), shift) for movable, shift in pairs
        ]

    def _walk_round(self, boxes: int, free: int, sides: Sides, tried: Sides) -> None:
        """Add the sides of these boxes that the player can reach only by a longer walk."""
        offsets = self.grid.sides
        for side, offset in enumerate(offsets):
            for box in single_bits(boxes & sides[side] & ~tried[side]):
                region = flood(shifted(box, offset), free & ~box, self.grid.width)
                for other, shift in enumerate(offsets):
                    if shifted(box, shift) & region:
                        sides[other] |= box
                        tried[other] |= box


def union_of_sides(sides: Sides) -> int:
    """Return the cells that the box can reach, wherever the player ends up."""
    return sides[0] | sides[1] | sides[2] | sides[3]
