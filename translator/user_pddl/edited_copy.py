"""A user's edited copy of a built-in domain, whose problems we can still write."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ..deadlocks.pruning import ALL_RULES, PruningRule
from ..errors import PddlError
from ..formulations import BUILTIN_DOMAINS
from ..formulations.builtin import BuiltinDomain
from ..formulations.decoder import Decoder
from ..formulations.domain import Domain, PlannerHints
from ..game.level import Level, cell_name
from ..game.pushes import Push
from ..pddl.domain_info import DomainInfo
from .domain import UserDomain
from .simulation import PlayerAtoms

# A copy keeps these predicates of its original. The first original that fits is taken.
_KEPT_PREDICATES = {
    "step": {"player-at", "box-at"},
    "push": {"player-on", "can-push"},
    "pull": {"player-on", "can-pull"},
    "pack": {"marked", "can-shift"},
    "ipc": {"at", "at-goal", "clear", "move-dir"},
}
# A copy of an earlier pack.pddl has these. Without their facts, it plans as with `detours: false`.
_NEEDING_NO_FACTS = {"pack": {"detour", "arcs", "solid", "touches", "holds"}}


@dataclass(frozen=True)
class EditedCopy(UserDomain):
    """The user's text, with the original's way to write problems."""

    writer: BuiltinDomain
    """The original, with the user's text in place of its own."""

    @classmethod
    def of(cls, original: BuiltinDomain, text: str, source: str) -> "EditedCopy":
        """Return a copy of a built-in domain. Raises `PddlError` if we could not read its plans."""
        needed = original.action_names[0]
        if not original.has_one_move_per_action and needed not in DomainInfo.of(text).actions:
            raise PddlError(f"{source}: a copy of {original.name} must keep the action {needed}")
        return cls(text, source, replace(original, text=text, source=source))

    @property
    def name(self) -> str:
        """The original's name."""
        return self.writer.name

    @property
    def pruning_rules(self) -> frozenset[PruningRule]:
        """The original's pruning."""
        return self.writer.pruning_rules

    @property
    def has_one_move_per_action(self) -> bool:
        """Whether every action of the original is one move."""
        return self.writer.has_one_move_per_action

    @property
    def hints(self) -> PlannerHints:
        """The original's search and options, without what only the original was checked for."""
        return self.writer.hints._replace(
            takes_patches=False, accepts_bound=super().hints.accepts_bound
        )

    @property
    def guidance(self) -> dict[str, Any] | None:
        """The guidance with which the problems are written."""
        return self.writer.guidance

    def with_guidance(self, guidance: Mapping[str, Any] | None) -> Domain:
        """Return the copy with other guidance, if the original takes any."""
        writer = self.writer.with_guidance(guidance)
        assert isinstance(writer, BuiltinDomain)
        return replace(self, writer=writer)

    def problem(
        self,
        level: Level,
        rules: frozenset[PruningRule] = ALL_RULES,
        allowed_pushes: Collection[Push] | None = None,
    ) -> str:
        """Return the problem that the original writes."""
        return self.writer.problem(level, rules, allowed_pushes)

    def decoder(self, level: Level) -> Decoder:
        """Follow the player's atom if an action is a move, since the copy may rename actions."""
        return (
            self.simulation(level) if self.has_one_move_per_action else self.writer.decoder(level)
        )

    def player_atoms(self, level: Level) -> PlayerAtoms:  # noqa: ARG002
        """Return the atom by which the original places the player."""
        return lambda cell: frozenset([(*self.writer.player_atom, cell_name(cell))])


def as_user_domain(domain: Domain) -> UserDomain:
    """Return a domain whose actions can be applied. A built-in one becomes its own copy."""
    if isinstance(domain, BuiltinDomain):
        return EditedCopy(domain.text, domain.source, domain)
    assert isinstance(domain, UserDomain)
    return domain


def original_of(copy: DomainInfo) -> BuiltinDomain | None:
    """Return the built-in domain that writes facts for every static predicate of this one."""
    for name, kept in _KEPT_PREDICATES.items():
        original = BUILTIN_DOMAINS[name]
        # The problems of ipc name its types, while those of the others can use a copy's own.
        has_types = name != "ipc" or original.info.types.keys() <= copy.types.keys()
        if has_types and kept <= copy.predicates.keys():
            needed = kept | (copy.predicates.keys() - copy.fluents - copy.derived_predicates)
            needed -= _NEEDING_NO_FACTS.get(name, set())
            if all(_signature(copy, each) in _signatures(original.info) for each in needed):
                return original
    return None


def _signature(domain: DomainInfo, predicate: str) -> tuple[str, int]:
    return predicate, len(domain.argument_types(predicate))


@cache
def _signatures(domain: DomainInfo) -> set[tuple[str, int]]:
    return {_signature(domain, predicate) for predicate in domain.predicates}
