"""The interface by which a plan becomes moves, and moves become a plan."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from ..game.level import Cell, Level
from ..game.rules import Action, Move
from .plan_actions import cells_in


class Decoder(ABC):
    """Reads the plans of one domain for one level."""

    def __init__(self, level: Level) -> None:
        self.level = level

    @abstractmethod
    def action_ids(self, plan: Sequence[str]) -> list[Action]:
        """Return the moves that a plan stands for. Raises `IllegalStepError`."""

    def moves_by_action(self, plan: Sequence[str]) -> list[range]:
        """Return, for each action of a plan, the indexes of the moves that it stands for."""
        return [range(index, index + 1) for index in range(len(plan))]

    def plan_for(self, moves: Sequence[Move]) -> list[str] | None:  # noqa: ARG002
        """Return the moves as a plan for the unpruned problem, if they determine one."""
        return None

    def is_backwards(self, plan: Sequence[str]) -> bool:  # noqa: ARG002
        """Return whether the plan leads from the won level to its start."""
        return False

    def cells_named(self, atoms: Iterable[Sequence[str]]) -> list[Cell]:
        """Return the cells that some atoms or actions name. Each is given as a list of words."""
        return sorted({cell for atom in atoms for cell in cells_in(" ".join(atom))})
