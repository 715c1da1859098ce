"""What every domain in pddl/ needs beside it: level to problem, and plan to moves."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from ..analysis.pruning import Board, Rule
from ..errors import IllegalStepError
from ..game.level import Cell, Level, neighbours
from ..game.rules import Action, Move
from ..support import ROOT
from ..support.text import count_of

DOMAIN_FOLDER = ROOT / "pddl"

_CELL = re.compile(r"r(\d{1,4})c(\d{1,4})")


class PlanStep(NamedTuple):
    """A PDDL action, the moves that it stands for, and the facts that it changes."""

    action: str
    moves: range
    adds: list[str]
    deletes: list[str]


class Formulation(ABC):
    name: ClassVar[str]
    counts: ClassVar[Literal["moves", "pushes"] | None]
    """What the cost of a plan measures. With None, the domain finds plans and proves nothing."""
    rules: ClassVar[frozenset[Rule]]
    """The pruning that the domain can express."""
    telltale: ClassVar[tuple[str, ...]]
    """Actions that no other domain has."""
    has_derived_predicates: ClassVar[bool]
    takes_guidance: ClassVar[bool] = False
    usual_search: ClassVar[str] = "astar(blind())"
    """For a user who names the domain and no search."""
    translate_options: ClassVar[tuple[str, ...]] = ()
    """For Fast Downward's translator. A stage's own come after these."""

    @cached_property
    def domain_text(self) -> str:
        return (DOMAIN_FOLDER / f"{self.name}.pddl").read_text(encoding="utf-8")

    @abstractmethod
    def problem(self, board: Board, domain_name: str) -> str:
        """The PDDL problem: the same bytes for the same board."""

    @abstractmethod
    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:
        """The moves of a plan. Raises `IllegalStepError` at its first impossible action."""

    @abstractmethod
    def explain(self, level: Level, moves: Sequence[Move]) -> list[PlanStep]:
        """The plan, in the planner's order, that stands for these moves."""

    def boxes_left(self, problem: str, goal_count: int) -> int | None:  # noqa: ARG002
        """About how many are not packed when so many goal atoms are false, if that can be told."""
        return None


def action_name(action: str) -> str:
    return action.strip("() ").partition(" ")[0]


def cells_named(number: int, action: str, count: int) -> list[Cell]:
    """The first cells that an action names."""
    cells = [(int(row), int(column)) for row, column in _CELL.findall(action)][:count]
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


def changes(action: str, moves: range, before: set[str], after: set[str]) -> PlanStep:
    return PlanStep(action, moves, sorted(after - before), sorted(before - after))
