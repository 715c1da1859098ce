"""What became of one level."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..config.model import Stage
from ..formats import lurd
from ..formulations.domain import Domain
from ..game.level import Cell, Level
from ..game.rules import Action
from ..support.text import count_of
from .status import Status


class Origin(NamedTuple):
    """What the planner was really given, and what it said."""

    stage: Stage
    problem: str
    plan: list[str] | None
    log: str

    @property
    def domain(self) -> Domain:
        return self.stage.domain


@dataclass(frozen=True)
class Result:
    status: Status
    solution: str | None = None
    """LURD, with pushes in capitals. It has been replayed to a win."""
    optimal: bool = False
    """The number of moves is proved the fewest."""
    fewest_pushes: bool = False
    """The number of pushes is proved the fewest."""
    seconds: float = 0.0
    message: str = ""
    stage: str | None = None
    """The stage that found the solution, or that ended the attempt."""
    domain: str | None = None
    statistics: dict[str, float] = field(default_factory=dict)
    """That stage's, under Downward Lab's names."""
    marked: tuple[Cell, ...] = ()
    """The cells that show why the level is unsolvable."""
    cost: int | None = None
    """Of the plan, in its domain. None if no one plan is the whole solution."""
    level: Level | None = field(default=None, repr=False, compare=False)
    origin: Origin | None = field(default=None, repr=False, compare=False)

    @property
    def solved(self) -> bool:
        return self.status is Status.SOLVED

    @property
    def decides(self) -> bool:
        """Whether it settles the level, by a solution or by a proof."""
        return self.solved or self.status.is_disproof

    @property
    def actions(self) -> list[Action]:
        """The solution as action IDs: 1 up, 2 down, 3 left, 4 right."""
        return lurd.actions(self.solution or "")

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else len(self.solution)

    @property
    def pushes(self) -> int | None:
        return None if self.solution is None else sum(map(str.isupper, self.solution))

    def as_dict(self) -> dict[str, Any]:
        """Plain data, with the keys of `solve --json`."""
        return {
            "status": self.status.value,
            "solution": self.solution,
            "actions": [int(action) for action in self.actions] if self.solved else None,
            "moves": self.moves,
            "pushes": self.pushes,
            "cost": self.cost,
            "optimal": self.optimal,
            "fewest_pushes": self.fewest_pushes,
            "seconds": round(self.seconds, 4),
            "stage": self.stage,
            "domain": self.domain,
            "statistics": self.statistics,
            **({"marked": [list(cell) for cell in self.marked]} if self.marked else {}),
            **({"message": self.message} if self.message else {}),
        }

    def _repr_html_(self) -> str:
        from html import escape  # slow to import

        board = self.level._repr_html_() if self.level else ""
        story = self.message
        if self.solution is not None:
            moves = count_of(len(self.solution), "move") + " (proved fewest)" * self.optimal
            story = f"{moves} and {count_of(self.pushes or 0, 'push')}, in {self.seconds:.2f} s"
        letters = f'<code style="overflow-wrap:anywhere">{self.solution or ""}</code>'
        return f"<div>{board}<p><b>{self.status}</b>: {escape(story)}<br>{letters}</p></div>"
