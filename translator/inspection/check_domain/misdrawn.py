"""Finds the student's problem that is meant for a board which was set, but is not that board."""

from collections.abc import Sequence

from ...game.drawing import side_by_side, with_rulers
from ...game.level import cell_name
from ...user_pddl.board.board import Board, unlike_cells
from ...user_pddl.board.fitting import listed
from ...user_pddl.given_task import GivenTask
from .outcome import DomainCheck

# A problem that differs in no more than this share of the floor is taken to be meant for the board.
_NEAR = 0.25


def misdrawn(spare: Sequence[GivenTask], assigned: GivenTask) -> DomainCheck | None:
    """Return the verdict on the nearest of the problems that match no board, if one is near."""
    level = assigned.board.level
    laid = ((own, board) for own in spare if own.level for board in own.board.laid_over(level))
    nearest = min(laid, key=lambda pair: len(unlike_cells(pair[1].level, level)), default=None)
    if not nearest or len(cells := unlike_cells(nearest[1].level, level)) > _NEAR * len(
        level.floor
    ):
        return None
    own, board = nearest
    drawings = [["The board that was set", *with_rulers(level.rows())]]
    if min(map(min, board.level.floor)) >= 0:
        drawings.append(["Yours", *with_rulers(board.level.rows())])
    places = (
        " ".join([cell_name(c), *(f"({n})" for n in board.cells.get(c, ()))]) for c in sorted(cells)
    )
    how = f"it differs at {listed(list(places))}"
    if not cells:
        how = f"its goal {_goal(board)}, and the reference's {_goal(assigned.board)}"
    summary = f"The problem is to blame. {own.file_name} is not the task of {assigned.file_name}"
    return DomainCheck("differs", f"{summary}: {how}.", "\n".join(side_by_side(*drawings)))


def _goal(board: Board) -> str:
    pairs = [" to ".join(map(cell_name, pair)) for pair in sorted(board.own_targets.items())]
    return f"sends the boxes from {', '.join(pairs)}" if pairs else "lets any box fill any target"
