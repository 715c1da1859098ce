"""Where one box can be taken while all the others stand still. Sets of cells are bits here."""

from functools import cached_property

from ..game.bitboard import Bitboard, each, flood, shifted
from ..game.level import Cell
from ..support.stopping import checkpoint
from .pruning import Board

Sides = list[int]
"""The cells on which the box can be with the player above it, below it, to its left and right."""

_ACROSS = ((2, 3), (2, 3), (0, 1), (0, 1))


class Carrier:
    """Boxes go from `starts` to `goals`: by pushes, or backwards by pulls.

    To carry a box "in reverse" is to undo such moves.
    """

    def __init__(self, board: Board) -> None:
        self.grid = grid = Bitboard(board.floor)
        self._backwards = board.guidance.backwards
        ends = grid.bits(board.boxes), grid.bits(board.targets)
        self.starts, self.goals = ends[::-1] if self._backwards else ends
        self.home = grid.bit(board.level.player) if self._backwards else 0
        """Where the player must be able to get to at the end, if that matters."""
        boxes: dict[int, list[Cell]] = {side: [] for side in grid.sides}
        for stand, box, _ in board.pushes:
            boxes[(stand[0] - box[0]) * grid.width + stand[1] - box[1]].append(box)
        self._pushable = [grid.bits(cells) for cells in boxes.values()]

    def spread(self, boxes: int, player: int, free: int, *, in_reverse: bool = False) -> Sides:
        """From any of `boxes`, with the player anywhere in `player`. `free` includes `boxes`."""
        checkpoint()
        offsets = self.grid.sides
        room = [shifted(free, -offset) for offset in offsets]
        shifts = self._shifts(free, in_reverse)
        sides = [boxes & shifted(player & free, -offset) for offset in offsets]
        if not any(side & can for side, (can, _) in zip(sides, shifts, strict=True)):
            return sides
        corners = [
            [(other, room[side] & shifted(free, -offsets[side] - offsets[other])) for other in by]
            for side, by in enumerate(_ACROSS)
        ]
        tried = [0, 0, 0, 0]
        while True:
            before = sides.copy()
            for side, (can, offset) in enumerate(shifts):
                for other, is_open in corners[side]:
                    sides[side] |= sides[other] & is_open
                while new := shifted(sides[side] & can, offset) & ~sides[side]:
                    sides[side] |= new
            if sides == before:
                missed = 0
                for side, (can, _) in enumerate(shifts):
                    missed |= can & room[side] & ~sides[side]
                self._walk_round(missed, free, sides, tried)
                if sides == before:
                    return sides

    @cached_property
    def pushes_to_goal(self) -> dict[int, int]:
        return self._distances(self.goals, in_reverse=True)

    @cached_property
    def pushes_from_start(self) -> dict[int, int]:
        return self._distances(self.starts, in_reverse=False)

    def _distances(self, rim: int, in_reverse: bool) -> dict[int, int]:
        """By a bit's `bit_length`, for a box that is alone."""
        shifts, seen, distance = self._shifts(self.grid.floor, in_reverse), 0, 0
        found: dict[int, int] = {}
        while rim:
            found |= dict.fromkeys(map(int.bit_length, each(rim)), distance)
            seen, distance = seen | rim, distance + 1
            rim = anywhere([shifted(rim & can, offset) for can, offset in shifts]) & ~seen
        return found

    def _shifts(self, free: int, in_reverse: bool) -> list[tuple[int, int]]:
        """For each side of the player: the cells from which the box can move, and how far."""
        pairs = zip(self._pushable, self.grid.sides, strict=True)
        if in_reverse == self._backwards:
            return [(can & shifted(free, by), -by) for can, by in pairs]
        return [(shifted(can & shifted(free, -by), -by), by) for can, by in pairs]

    def _walk_round(self, boxes: int, free: int, sides: Sides, tried: Sides) -> None:
        """Add the sides that the player gets to only by a long way."""
        offsets = self.grid.sides
        for side, offset in enumerate(offsets):
            for box in each(boxes & sides[side] & ~tried[side]):
                region = flood(shifted(box, offset), free & ~box, self.grid.width)
                for other, by in enumerate(offsets):
                    if shifted(box, by) & region:
                        sides[other] |= box
                        tried[other] |= box


def anywhere(sides: Sides) -> int:
    return sides[0] | sides[1] | sides[2] | sides[3]
