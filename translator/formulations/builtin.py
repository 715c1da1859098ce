"""The base of the domains in pddl/, whose problems are written from a pruned level."""

from abc import abstractmethod
from collections.abc import Collection
from typing import ClassVar

from ..deadlocks.pruning import ALL_RULES, PrunedLevel, PruningRule, prune
from ..game.level import Level
from ..game.pushes import Push
from ..support import ROOT
from .domain import Domain

DOMAIN_FOLDER = ROOT / "pddl"


class BuiltinDomain(Domain):
    """A domain in pddl/."""

    action_names: ClassVar[tuple[str, ...]]
    """The actions by which a plan is recognised."""
    player_atom: ClassVar[tuple[str, ...]] = ()
    """The atom that places the player, without its cell, if every action is one move."""

    @classmethod
    def from_file(cls) -> "BuiltinDomain":
        """Return the domain as pddl/ has it."""
        file = DOMAIN_FOLDER / f"{cls.name}.pddl"
        return cls(file.read_text(encoding="utf-8"), file.name)

    def problem(
        self,
        level: Level,
        rules: frozenset[PruningRule] = ALL_RULES,
        allowed_pushes: Collection[Push] | None = None,
    ) -> str:
        """Prune the level, and return the PDDL problem for what is left, which says so."""
        rules &= self.pruning_rules
        problem = self.write_problem(prune(level, rules, allowed_pushes))
        names = ", ".join(sorted(rule.value for rule in rules))
        note = f"; This problem allows less than the game does.\n; Pruned by {names}.\n\n"
        return problem.replace("(define", f"{note}(define", 1) if rules else problem

    @abstractmethod
    def write_problem(self, pruned: PrunedLevel) -> str:
        """Return the PDDL problem for a level that has been pruned."""
