"""A user's domain whose problems and plans are handled by the user's own Python class."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from ...errors import SokobanError
from ...game.level import Level
from ...game.rules import Action
from ..domain import Domain, read_domain_info
from ..plan_actions import one_move_each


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


@dataclass(frozen=True)
class FormulationDomain(Domain):
    """Adapts a user's `Formulation` to the interface of a domain."""

    formulation: Formulation = field(hash=False)

    @classmethod
    def of(cls, own: Formulation) -> "FormulationDomain":
        """Wrap a formulation. Raises `PddlError` if its `domain_text` is not a domain."""
        text, source = getattr(own, "domain_text", ""), f"{type(own).__name__}.domain_text"
        read_domain_info(text, source)
        return cls(text, source, own)

    def problem(self, level: Level, *_: object, **__: object) -> str:
        """Return the formulation's problem, to which no pruning applies."""
        return self.formulation.problem(level)

    def action_ids(self, level: Level, plan: Sequence[str]) -> list[Action]:
        """Return the moves that the formulation reads from the plan."""
        return [Action(action) for action in self.formulation.actions(level, plan)]

    def moves_by_action(self, level: Level, plan: Sequence[str]) -> list[range]:
        """Give each action the moves that it adds to the part of the plan before it."""
        if self.has_one_move_per_action:
            return super().moves_by_action(level, plan)
        ends = [0]
        for length in range(1, len(plan) + 1):
            ends.append(ends[-1])
            with suppress(SokobanError):  # a part of a plan may make no sense by itself
                ends[-1] = len(self.action_ids(level, plan[:length]))
        return [range(*pair) for pair in pairwise(ends)]

    @property
    def has_one_move_per_action(self) -> bool:
        """Whether the formulation leaves `actions` as it is."""
        return type(self.formulation).actions is Formulation.actions
