"""A user's domain whose problems and plans are handled by the user's own Python class."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from ..errors import SokobanError
from ..formulations.decoder import Decoder
from ..formulations.domain import Text
from ..formulations.formulation import Formulation
from ..game.level import Level
from ..game.rules import Action
from .domain import UserDomain, read_domain_info


@dataclass(frozen=True)
class FormulationDomain(UserDomain):
    """Adapts a user's `Formulation` to the interface of a domain."""

    formulation: Formulation = field(hash=False)

    @classmethod
    def of(cls, own: Formulation) -> "FormulationDomain":
        """Wrap a formulation. Raises `PddlError` if its `domain_text` is not a domain."""
        text, source = getattr(own, "domain_text", ""), f"{type(own).__name__}.domain_text"
        read_domain_info(text, source)
        return cls(text, source, own)

    @property
    def has_one_move_per_action(self) -> bool:
        """Whether the formulation leaves `actions` as it is."""
        return type(self.formulation).actions is Formulation.actions

    @property
    def files(self) -> dict[str, Text]:
        """The domain, and the name of the class, which no file can hold."""
        return super().files | {"class": Text(type(self.formulation).__qualname__, self.source)}

    def problem(self, level: Level, *_: object, **__: object) -> str:
        """Return the formulation's problem, to which no pruning applies."""
        return self.formulation.problem(level)

    def decoder(self, level: Level) -> Decoder:
        """Return a decoder that asks the formulation."""
        return _FormulationDecoder(level, self.formulation)


class _FormulationDecoder(Decoder):
    def __init__(self, level: Level, formulation: Formulation) -> None:
        super().__init__(level)
        self._formulation = formulation

    def action_ids(self, plan: Sequence[str]) -> list[Action]:
        """Return the moves that the formulation reads from the plan."""
        return [Action(action) for action in self._formulation.actions(self.level, plan)]

    def moves_by_action(self, plan: Sequence[str]) -> list[range]:
        """Give each action the moves that it adds to the part of the plan before it."""
        ends = [0]
        for length in range(1, len(plan) + 1):
            ends.append(ends[-1])
            with suppress(SokobanError):  # a part of a plan may make no sense by itself
                ends[-1] = len(self.action_ids(plan[:length]))
        return [range(*pair) for pair in pairwise(ends)]
