"""What became of one level."""

from dataclasses import dataclass, field
from typing import Any

from ..formats import lurd
from ..game.level import Cell
from ..game.rules import Action
from .status import Status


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
            "optimal": self.optimal,
            "fewest_pushes": self.fewest_pushes,
            "seconds": round(self.seconds, 4),
            "stage": self.stage,
            "domain": self.domain,
            "statistics": self.statistics,
            **({"marked": [list(cell) for cell in self.marked]} if self.marked else {}),
            **({"message": self.message} if self.message else {}),
        }
