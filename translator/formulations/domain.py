"""A PDDL domain to plan in: one of those in pddl/, or a user's edited copy of one."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ..analysis.cells import Push
from ..analysis.guidance import Guidance
from ..analysis.pruning import Rule, prune
from ..errors import ConfigError
from ..game.level import Level
from . import FORMULATIONS, formulation_with
from .base import Formulation


def _tokens(text: str) -> list[str]:
    return re.findall(r"[()]|[^\s()]+", re.sub(r";.*", "", text).lower())


@dataclass(frozen=True)
class Domain:
    formulation: Formulation
    name: str
    """The name in its `(define (domain ...))`, which a problem must repeat."""
    text: str

    @classmethod
    def shipped(cls, name: str) -> "Domain":
        return cls.from_text(FORMULATIONS[name].domain_text)

    @staticmethod
    @lru_cache(maxsize=16)
    def from_text(text: str) -> "Domain":
        """An edited copy keeps the names of its actions, and so tells which it is a copy of."""
        tokens = " ".join(_tokens(text))
        header = re.match(r"\( define \( domain ([^\s()]+) \)", tokens)
        if not header:
            raise ConfigError("it does not begin with (define (domain NAME)")
        formulation = formulation_with(re.findall(r":action (\S+)", tokens))
        if not formulation:
            names = ", ".join(name for each in FORMULATIONS.values() for name in each.telltale)
            raise ConfigError(f"it has none of the actions that map to moves: {names}")
        return Domain(formulation, header[1], text)

    @cached_property
    def is_edited(self) -> bool:
        """Nothing that a planner proves about an edited domain is known to hold for Sokoban."""
        return self.text != self.formulation.domain_text and (
            _tokens(self.text) != _tokens(self.formulation.domain_text)
        )

    def problem(
        self,
        level: Level,
        rules: frozenset[Rule],
        only: Collection[Push] | None = None,
        guidance: Guidance | None = None,
    ) -> str:
        board = prune(level, rules & self.formulation.rules, only)
        board = replace(board, guidance=guidance) if guidance else board
        return self.formulation.problem(board, self.name)
