"""The sets of cells that a predicate can stand for, such as "the floor without a box"."""

from enum import Flag, auto


class Cells(Flag):
    """A set of cells, given by what is on them. Each cell is in exactly one of the first seven."""

    WALLS = auto()
    EMPTY_FLOOR = auto()
    EMPTY_TARGETS = auto()
    BOXES_OFF_TARGET = auto()
    BOXES_ON_TARGET = auto()
    PLAYER_OFF_TARGET = auto()
    PLAYER_ON_TARGET = auto()

    NONE = 0
    PLAYER = PLAYER_OFF_TARGET | PLAYER_ON_TARGET
    BOXES = BOXES_OFF_TARGET | BOXES_ON_TARGET
    TARGETS = EMPTY_TARGETS | BOXES_ON_TARGET | PLAYER_ON_TARGET
    NON_TARGETS = EMPTY_FLOOR | BOXES_OFF_TARGET | PLAYER_OFF_TARGET
    FLOOR = TARGETS | NON_TARGETS
    CLEAR = EMPTY_FLOOR | EMPTY_TARGETS
    OCCUPIED = BOXES | PLAYER
    WITHOUT_BOX = CLEAR | PLAYER
    WITHOUT_PLAYER = CLEAR | BOXES
    TARGETS_WITHOUT_BOX = EMPTY_TARGETS | PLAYER_ON_TARGET
    NON_TARGETS_WITHOUT_BOX = EMPTY_FLOOR | PLAYER_OFF_TARGET

    @classmethod
    def holding(cls, *, wall: bool, player: bool, box: bool, target: bool) -> "Cells":
        """Return the set of the cells that hold just these things."""
        if wall:
            return cls.WALLS
        occupant = cls.PLAYER if player else cls.BOXES if box else cls.CLEAR
        return occupant & (cls.TARGETS if target else cls.NON_TARGETS)


CELL_SETS = (
    Cells.PLAYER,
    Cells.BOXES,
    Cells.TARGETS,
    Cells.FLOOR,
    Cells.CLEAR,
    Cells.WITHOUT_BOX,
    Cells.OCCUPIED,
    Cells.NON_TARGETS,
    Cells.WALLS,
    Cells.WALLS | Cells.BOXES,
    Cells.WALLS | Cells.OCCUPIED,
    Cells.BOXES_ON_TARGET,
    Cells.BOXES_OFF_TARGET,
    Cells.TARGETS_WITHOUT_BOX,
    Cells.EMPTY_TARGETS,
    Cells.PLAYER_ON_TARGET,
    Cells.PLAYER_OFF_TARGET,
    Cells.EMPTY_FLOOR,
    Cells.NON_TARGETS_WITHOUT_BOX,
    Cells.WITHOUT_PLAYER,
    Cells.WALLS | Cells.FLOOR,
    Cells.WALLS | Cells.NON_TARGETS,
    Cells.WALLS | Cells.CLEAR,
    Cells.WALLS | Cells.WITHOUT_BOX,
    Cells.WALLS | Cells.WITHOUT_PLAYER,
)
"""The sets that are tried. The plainest come first, since one small board may fit several."""
STATIC_SETS = (
    Cells.FLOOR,
    Cells.WALLS | Cells.FLOOR,
    Cells.WALLS,
    Cells.TARGETS,
    Cells.NON_TARGETS,
    Cells.WALLS | Cells.NON_TARGETS,
)
"""The sets that no move changes."""
