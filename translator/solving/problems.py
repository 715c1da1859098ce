"""The PDDL that a level becomes."""

from typing import NamedTuple

from ..config.domains import DomainChoice, File, load_domain
from ..config.model import ALL_RULES
from ..game.level import Level


class Pddl(NamedTuple):
    domain: str
    problem: str


def to_pddl(
    level: Level,
    domain: DomainChoice = "step",
    *,
    pruning: bool = True,
    problem_template: File | None = None,
) -> Pddl:
    """The two texts that an engine is given. `domain` is a name, a file or a `Formulation`."""
    chosen = load_domain(domain, problem_template)
    return Pddl(chosen.text, chosen.problem(level, ALL_RULES if pruning else frozenset()))
