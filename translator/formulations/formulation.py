"""The class that a user extends, to encode Sokoban in Python."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..game.level import Level
from ..game.rules import Action
from .plan_actions import one_move_each


class Formulation(ABC):
    """An encoding of Sokoban. A subclass sets `domain_text`, and implements `problem`.

    It implements `actions` too, unless each action is one move, with cells named as in `r2c5`.
    """

    domain_text: str

    @abstractmethod
    def problem(self, level: Level) -> str:
        """Return the PDDL problem. The same level must always give the same text."""

    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:  # noqa: ARG002
        """Return the moves of a plan, whose actions are in lower case, as in `(move r1c1 r1c2)`."""
        return one_move_each(plan)
