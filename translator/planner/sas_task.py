"""A task over finite-domain variables (SAS+), as the translator gives it to the search."""

from typing import Any, NamedTuple

Fact = tuple[int, int]
"""A variable and one of its values, both by number."""


class Effect(NamedTuple):
    """A fact, and all that must hold for an operator or an axiom to achieve it."""

    needs: frozenset[Fact]
    gives: Fact


class SasOperator(NamedTuple):
    """A ground action. Its precondition is part of each effect's needs."""

    name: str
    cost: int
    effects: list[Effect]


class SasTask:
    """The variables, the initial state, the goal, the operators and the axioms."""

    def __init__(self, answer: dict[str, Any]) -> None:
        self.variables: list[list[str]] = answer["variables"]
        """The names of the values of each variable that is not derived."""
        self.derived = set[int](answer["derived"])
        self.sizes: list[int] = answer["sizes"]
        self.init: list[int] = answer["init"]
        """Each variable's value. For a derived one, it is the value that no axiom has set."""
        self.goal = _facts(answer["goal"])
        self.operators = [_operator(*each) for each in answer["operators"]]
        self.axioms = [Effect(_facts(needs), tuple(gives)) for needs, gives in answer["axioms"]]


def _facts(pairs: list[list[int]]) -> frozenset[Fact]:
    return frozenset((variable, value) for variable, value in pairs)


def _operator(name: str, cost: int, prevail: list[list[int]], changes: list[Any]) -> SasOperator:
    needs = _facts(prevail) | {(variable, old) for variable, old, _, _ in changes if old >= 0}
    effects = [Effect(needs | _facts(when), (variable, new)) for variable, _, new, when in changes]
    return SasOperator(name, cost, effects)
