"""The result of solving one level."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from ..config.model import Stage
from ..formulations.domain import Domain
from ..game.level import Cell, Level
from ..game.rules import Action, actions_of
from ..support.text import count_of


class Status(str, Enum):
    """How work on a level ended. `UNSOLVABLE` and `NO_PLAN_WITHIN_BOUND` are always proved."""

    SOLVED = "solved"
    PLANNED = "planned"
    """A plan is valid in a user's PDDL, but is not shown to win by the rules of Sokoban."""
    UNSOLVABLE = "unsolvable"
    NO_PLAN_WITHIN_BOUND = "no-plan-within-bound"
    GAVE_UP = "gave-up"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out-of-memory"
    INVALID_LEVEL = "invalid-level"
    ERROR = "error"

    def __str__(self) -> str:
        return self.value

    @property
    def proves_no_plan(self) -> bool:
        """Whether the status says that no solution exists, within the limit on moves if any."""
        return self in (Status.UNSOLVABLE, Status.NO_PLAN_WITHIN_BOUND)


class PlannerRun(NamedTuple):
    """The stage and the problem that a planner was given, and its plan and its log."""

    stage: Stage
    problem: str
    plan: list[str] | None
    log: str

    @property
    def domain(self) -> Domain:
        """The domain that the plan is in."""
        return self.stage.domain


@dataclass(frozen=True)
class Result:
    """The status of one level, with its solution if it was solved."""

    status: Status
    solution: str | None = None
    """The moves in LURD, with pushes in capitals. They have been replayed to a win."""
    optimal: bool = False
    """Whether the number of moves is proved the fewest, or with `own_rules` the cost the lowest."""
    fewest_pushes: bool = False
    """Whether the number of pushes is proved the fewest."""
    seconds: float = 0.0
    message: str = ""
    stage: str | None = None
    """The stage that found the solution, or that ended the attempt."""
    domain: str | None = None
    statistics: dict[str, float] = field(default_factory=dict)
    """That stage's statistics, with the states and the search time of all the run's searches."""
    marked: tuple[Cell, ...] = ()
    """The cells that show why the level is unsolvable."""
    cost: float | None = None
    """The plan's cost in its domain, or None if the solution is made of several plans."""
    level: Level | None = field(default=None, repr=False, compare=False)
    origin: PlannerRun | None = field(default=None, repr=False, compare=False)
    plan: list[str] | None = field(default=None, compare=False)
    """The plan's actions, or None if there is no plan or the solution is made of several."""
    own_rules: bool = False
    """Whether the status is about a user's PDDL. A solved task may then have no `solution`."""
    first_plan_seconds: float | None = field(default=None, compare=False)
    """When the first solution came, if the planner went on to look for shorter ones."""
    searches: Sequence[tuple[str, dict[str, float]]] = field(default=(), repr=False, compare=False)
    """The stage and the statistics of each of the run's searches."""

    @classmethod
    def planned(cls, plan: Sequence[str], cost: float, reason: str) -> "Result":
        """Return the result for a plan that is valid in the PDDL, but is not shown to win."""
        message = f"the plan is valid in the PDDL, but is not shown to win Sokoban: {reason}"
        return cls(Status.PLANNED, message=message, cost=cost, plan=list(plan))

    @property
    def solved(self) -> bool:
        """Whether a solution was found."""
        return self.status is Status.SOLVED

    @property
    def is_conclusive(self) -> bool:
        """Whether there is a solution or a proof, so that no further stage need run."""
        return self.solved or self.status.proves_no_plan

    @property
    def actions(self) -> list[Action]:
        """The solution as action IDs: 1 up, 2 down, 3 left, 4 right."""
        return actions_of(self.solution or "")

    @property
    def moves(self) -> int | None:
        """The number of moves in the solution."""
        return None if self.solution is None else len(self.solution)

    @property
    def pushes(self) -> int | None:
        """The number of pushes in the solution."""
        return None if self.solution is None else sum(map(str.isupper, self.solution))

    def describe_length(self) -> str:
        """Return the solution's moves and pushes in words, and say which are proved the fewest."""
        if self.own_rules:
            proof = " (proved lowest)" if self.optimal else ""
            return f"{count_of(len(self.plan or ()), 'action')} at a cost of {self.cost}{proof}"
        moves, pushes = count_of(self.moves or 0, "move"), count_of(self.pushes or 0, "push")
        moves += " (proved fewest)" if self.optimal else ""
        pushes += " (proved fewest)" if self.fewest_pushes else ""
        return f"{moves} and {pushes}"

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain data, with the keys of `solve --json`."""
        first = self.first_plan_seconds
        return {
            "status": self.status.value,
            "solution": self.solution,
            "actions": None if self.solution is None else list(map(int, self.actions)),
            "moves": self.moves,
            "pushes": self.pushes,
            "cost": self.cost,
            "optimal": self.optimal,
            "fewest_pushes": self.fewest_pushes,
            "seconds": round(self.seconds, 4),
            **({"first_plan_seconds": round(first, 4)} if first is not None else {}),
            "stage": self.stage,
            "domain": self.domain,
            "statistics": self.statistics,
            **({"plan": self.plan} if self.status is Status.PLANNED else {}),
            **({"plan": self.plan, "own_rules": True} if self.own_rules else {}),
            **({"marked": [list(cell) for cell in self.marked]} if self.marked else {}),
            **({"message": self.message} if self.message else {}),
        }

    def _repr_html_(self) -> str:
        from html import escape  # slow to import

        board = self.level._repr_html_() if self.level else ""
        summary = self.message
        if self.solved:
            summary = f"{self.describe_length()}, in {self.seconds:.2f} s"
        letters = f'<code style="overflow-wrap:anywhere">{self.solution or ""}</code>'
        return f"<div>{board}<p><b>{self.status}</b>: {escape(summary)}<br>{letters}</p></div>"
