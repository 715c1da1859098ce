"""The domains in pddl/, each with its way from a level to a problem and from a plan to moves."""

from collections.abc import Iterable

from .pack import Pack
from .pull import Pulls
from .push import Pushes
from .shipped import Shipped
from .step import Lean, Step

_ALL = Step(), Lean(), Pushes(), Pulls(), Pack()
FORMULATIONS: dict[str, Shipped] = {each.name: each for each in _ALL}


def formulation_with(action_names: Iterable[str]) -> Shipped | None:
    """The formulation to which the first telling action belongs."""
    for name in action_names:
        for formulation in FORMULATIONS.values():
            if name in formulation.telltale:
                return formulation
    return None
