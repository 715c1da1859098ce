"""Finds the student's problem that is meant for a board which was set, but is not that board."""

import re
from collections.abc import Sequence

from ...game.drawing import side_by_side, with_rulers
from ...game.level import cell_name
from ...user_pddl.board.board import Board, unlike_cells
from ...user_pddl.board.fitting import listed
from ...user_pddl.given_task import GivenTask
from .outcome import DomainCheck

# A problem that differs in no more than this share of the floor is taken to be meant for the board.
_NEAR = 0.25


def misdrawn(
    spare: Sequence[GivenTask], assigned: GivenTask, *, by_name: bool
) -> DomainCheck | None:
    """Return the verdict on the nearest problem, if that is near the board or has its name."""
    level, near = assigned.board.level, []
    for own in (each for each in spare if each.level):
        has_name = by_name and re.search(rf"(^|_){re.escape(assigned.file_name)}$", own.file_name)
        laid = ((unlike_cells(each.level, level), own, each) for each in own.board.laid_over(level))
        near += [each for each in laid if has_name or len(each[0]) <= _NEAR * len(level.floor)]
    if not near:
        return None
    cells, own, board = min(near, key=lambda each: len(each[0]))
    drawings = [["The board that was set", *with_rulers(level.rows())]]
    if min(map(min, board.level.floor)) >= 0:
        drawings.append(["Yours", *with_rulers(board.level.rows())])
    how = f"it differs at {listed([cell_name(cell) for cell in sorted(cells)])}"
    if not cells:
        how = f"its goal {_goal(board)}, and the reference's {_goal(assigned.board)}"
    summary = (
        f"The problem is to blame. {own.file_name} is not the reference's {assigned.file_name}"
    )
    return DomainCheck("differs", f"{summary}: {how}.", "\n".join(side_by_side(*drawings)))


def _goal(board: Board) -> str:
    pairs = [" to ".join(map(cell_name, pair)) for pair in sorted(board.own_targets.items())]
    return f"sends the boxes from {', '.join(pairs)}" if pairs else "lets any box fill any target"
