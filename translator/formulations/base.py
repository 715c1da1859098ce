"""What a PDDL domain needs beside it: level to problem, and plan to moves."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import ClassVar, Literal

from ..analysis.pruning import Rule
from ..errors import IllegalStepError, SokobanError
from ..game.level import Cell, Level, neighbours
from ..game.rules import Action
from ..support.text import count_of

_CELL = re.compile(r"r(\d{1,4})c(\d{1,4})")


class Formulation(ABC):
    """An encoding of Sokoban. A subclass sets `domain_text`, and writes `problem`.

    It writes `actions` too, unless each action is one move, with cells named as in `r2c5`.
    """

    name: str = "custom"
    domain_text: str
    usual_search: ClassVar[str] = "astar(blind())"
    """For a user who names the domain and no search."""
    translate_options: ClassVar[tuple[str, ...]] = ()
    """For Fast Downward's translator. A stage's own come after these."""

    counts: ClassVar[Literal["moves", "pushes"] | None] = None
    """What the cost of a plan measures. With None, the domain finds plans and proves nothing."""
    rules: ClassVar[frozenset[Rule]] = frozenset()
    """The pruning that the domain can express."""
    takes_guidance: ClassVar[bool] = False

    @abstractmethod
    def problem(self, level: Level) -> str:
        """The PDDL problem: the same bytes for the same level."""

    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:  # noqa: ARG002
        """The moves of a plan, whose actions are in lower case, as in `(move r1c1 r1c2)`."""
        return one_move_each(plan)

    def spans(self, level: Level, plan: Sequence[str]) -> list[range]:
        """For each action, which of the moves it stands for."""
        ends = [0]
        for length in range(1, len(plan) + 1):
            ends.append(ends[-1])
            with suppress(SokobanError):
                ends[-1] = len(self.actions(level, plan[:length]))
        return [range(*pair) for pair in pairwise(ends)]

    def is_backwards(self, plan: Sequence[str]) -> bool:  # noqa: ARG002
        """Whether the plan leads from the won level to its start."""
        return False

    def boxes_left(self, problem: str, goal_count: int) -> int | None:  # noqa: ARG002
        """About how many are not packed when so many goal atoms are false, if that can be told."""
        return None


def action_name(action: str) -> str:
    return action.strip("() ").partition(" ")[0]


def cells_in(action: str) -> list[Cell]:
    return [(int(row), int(column)) for row, column in _CELL.findall(action.partition(" ")[2])]


def cells_named(number: int, action: str, count: int) -> list[Cell]:
    """The first cells that an action names."""
    cells = cells_in(action)[:count]
    if len(cells) < count:
        wanted = count_of(count, "cell")
        raise IllegalStepError(number, f"{action} must name {wanted}, such as r1c2")
    return cells


def line_of_cells(number: int, action: str, length: int) -> list[Cell]:
    """As `cells_named`, but they must be neighbours in a straight line."""
    cells = cells_named(number, action, length)
    if cells[1] in neighbours(cells[0]):
        direction = Action.between(cells[0], cells[1])
        if cells[1:] == [direction.ahead_of(cell) for cell in cells[:-1]]:
            return cells
    raise IllegalStepError(number, f"the cells of {action} are not neighbours in a straight line")


def direction(first: Cell, second: Cell) -> Action | None:
    """From one cell to another in its row or its column."""
    down, right = ((b > a) - (b < a) for a, b in zip(first, second, strict=True))
    return Action.between((0, 0), (down, right)) if abs(down) != abs(right) else None


def one_move_each(plan: Sequence[str]) -> list[Action]:
    """An action's direction is that from the first cell that it names to the second."""
    moves = []
    for number, action in enumerate(plan, 1):
        if not (move := direction(*cells_named(number, action, 2))):
            raise IllegalStepError(number, f"the first two cells of {action} give no direction")
        moves.append(move)
    return moves
