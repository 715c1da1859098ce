"""Reads the name, the cells and the direction of an action in a plan."""

import re
from collections.abc import Sequence

from ..errors import IllegalStepError
from ..game.level import Cell, neighbours
from ..game.rules import Action
from ..support.stopping import checkpoint
from ..support.text import count_of

_CELL = re.compile(r"r(\d{1,4})c(\d{1,4})")


def action_name(action: str) -> str:
    """Return the name of an action such as `(move r1c1 r1c2)`, with hyphens for underscores."""
    return action.strip("() ").partition(" ")[0].replace("_", "-")


def cells_in(action: str) -> list[Cell]:
    """Return the cells among an action's arguments."""
    return [(int(row), int(column)) for row, column in _CELL.findall(action.partition(" ")[2])]


def cells_named(number: int, action: str, count: int) -> list[Cell]:
    """Return the action's first `count` cells. Raises `IllegalStepError` if it has too few."""
    checkpoint()
    cells = cells_in(action)[:count]
    if len(cells) < count:
        wanted = count_of(count, "cell")
        raise IllegalStepError(number, f"{action} must name {wanted}, such as r1c2")
    return cells


def line_of_cells(number: int, action: str, length: int) -> list[Cell]:
    """Return the action's first cells, which must be neighbours in a straight line."""
    cells = cells_named(number, action, length)
    if cells[1] in neighbours(cells[0]):
        direction = Action.between(cells[0], cells[1])
        if cells[1:] == [direction.ahead_of(cell) for cell in cells[:-1]]:
            return cells
    raise IllegalStepError(number, f"the cells of {action} are not neighbours in a straight line")


def direction(first: Cell, second: Cell) -> Action | None:
    """Return the direction from one cell to another, or None if they share no row or column."""
    down, right = ((b > a) - (b < a) for a, b in zip(first, second, strict=True))
    return Action.between((0, 0), (down, right)) if abs(down) != abs(right) else None


def one_move_each(plan: Sequence[str]) -> list[Action]:
    """Return one move for each action: from the first cell that it names towards the second."""
    moves = []
    for number, action in enumerate(plan, 1):
        if not (move := direction(*cells_named(number, action, 2))):
            raise IllegalStepError(number, f"the first two cells of {action} give no direction")
        moves.append(move)
    return moves
