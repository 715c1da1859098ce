"""The base of the domains in pddl/, whose problems are written from a pruned level."""

from abc import abstractmethod
from collections.abc import Collection
from functools import cache, cached_property
from typing import ClassVar

from ..deadlocks.pruning import ALL_RULES, PrunedLevel, PruningRule, prune
from ..game.level import Level
from ..game.pushes import Push
from ..pddl.domain_info import DomainInfo
from ..support import ROOT
from .domain import Domain

DOMAIN_FOLDER = ROOT / "pddl"


class BuiltinDomain(Domain):
    """A domain in pddl/, or a user's edited copy of one."""

    action_names: ClassVar[tuple[str, ...]]
    """The actions by which a plan is recognised."""
    predicate_names: ClassVar[frozenset[str]]
    """The predicates by which an edited copy is recognised."""

    @classmethod
    def from_file(cls) -> "BuiltinDomain":
        """Return the domain as pddl/ has it."""
        return cls(_builtin_text(cls.name), f"{cls.name}.pddl")

    def is_original_of(self, copy: DomainInfo) -> bool:
        """Return whether a user's domain is an edited copy of this one, by its predicates."""
        return self.predicate_names <= copy.predicates.keys()

    @cached_property
    def is_custom(self) -> bool:
        """Whether it differs from the file in pddl/ in more than comments and layout."""
        text = _builtin_text(self.name)
        return self.text != text and self.info.definition != DomainInfo.of(text).definition

    @property
    def has_one_move_per_action(self) -> bool:
        """Whether every action is one move of the player."""
        return self.cost_unit == "moves"

    def problem(
        self,
        level: Level,
        rules: frozenset[PruningRule] = ALL_RULES,
        allowed_pushes: Collection[Push] | None = None,
    ) -> str:
        """Prune the level, and return the PDDL problem for what is left."""
        return self.write_problem(prune(level, rules & self.pruning_rules, allowed_pushes))

    @abstractmethod
    def write_problem(self, pruned: PrunedLevel) -> str:
        """Return the PDDL problem for a level that has been pruned."""


@cache
def _builtin_text(name: str) -> str:
    return (DOMAIN_FOLDER / f"{name}.pddl").read_text(encoding="utf-8")
