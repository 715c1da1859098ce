"""The PDDL that a level becomes."""

from typing import NamedTuple

from ..config.assemble import load_domain
from ..config.model import ALL_RULES
from ..game.level import Level


class Pddl(NamedTuple):
    domain: str
    problem: str


def to_pddl(level: Level, domain: str = "step", *, pruning: bool = True) -> Pddl:
    """The two texts that an engine is given. `domain` is a name or an edited copy's path."""
    chosen = load_domain(domain)
    return Pddl(chosen.text, chosen.problem(level, ALL_RULES if pruning else frozenset()))
