"""What the domains in pddl/ have in common: they are written for a board that has been pruned."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..analysis.pruning import Board, prune
from ..game.level import Level
from ..game.rules import Move
from ..support import ROOT
from .base import Formulation
from .outline import Outline

DOMAIN_FOLDER = ROOT / "pddl"


class Shipped(Formulation):
    telltale: ClassVar[tuple[str, ...]]
    """Actions that no other domain has, by which a plan is known."""
    signature: ClassVar[frozenset[str]]
    """Predicates by which an edited copy is known."""

    def __init__(self) -> None:
        self.domain_text = (DOMAIN_FOLDER / f"{self.name}.pddl").read_text(encoding="utf-8")

    def problem(self, level: Level) -> str:
        return self.write(prune(level, self.rules), Outline.of(self.domain_text))

    @abstractmethod
    def write(self, board: Board, domain: Outline) -> str:
        """The problem, for this domain or for an edited copy."""

    def plan_for(self, moves: Sequence[Move]) -> list[str] | None:  # noqa: ARG002
        """The actions that these moves would be in the unpruned problem, if that can be told."""
        return None
