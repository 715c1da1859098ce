"""Turns a domain's axioms into rules whose bodies are conjunctions, and puts them in strata."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ..pddl.domain_info import DomainInfo
from ..pddl.parser import Expression, typed_names
from .joins import Query
from .problem_info import Atom

_MOST_CASES = 64


class Rule(NamedTuple):
    """An atom that is derived under each binding for which the body holds."""

    head: Atom
    body: Query


def strata(domain: DomainInfo) -> dict[str, list[Rule]]:
    """Return, for each derived predicate, its rules and those of the predicates in its cycles."""
    axioms = [each.children() for each in domain.derived]
    needs = {head.head: {head.head} for head, _ in axioms}
    for _, (head, body) in product(axioms, axioms):  # repeated until it is transitive
        needs[head.head].update(*(needs[token] for token in body.tokens() if token in needs))
    rules = []
    for head, body in axioms:
        parameters = typed_names(head[1:])
        cases = _cases(domain, Query(parameters, [], []), [body])
        rules += [Rule((head.head, *parameters), case) for case in cases]
    return {name: [r for r in rules if needs[r.head[0]] == needs[name]] for name in needs}


def _cases(
    domain: DomainInfo, query: Query, parts: list[Expression], cases_so_far: int = 1
) -> Iterator[Query]:
    """Add conditions to a query. Multiply out `or` and lift `exists`, so more atoms are joined."""
    if not parts:
        yield query
        return
    part, *rest = parts
    inner, variables, atoms, others = part.children(), query.variables, query.atoms, query.others
    if part.head == "or" and cases_so_far * len(inner) <= _MOST_CASES:
        for case in inner:
            yield from _cases(domain, query, [case, *rest], cases_so_far * len(inner))
        return
    if part.head == "and":
        rest = [*inner, *rest]
    elif part.head == "exists" and variables.keys().isdisjoint(typed_names(inner[0])):
        variables, rest = variables | typed_names(inner[0]), [*inner[1:], *rest]
    elif part.head in domain.predicates:
        atoms = [*atoms, tuple(map(str, part))]
    else:
        others = [*others, part]
    yield from _cases(domain, Query(variables, atoms, others), rest, cases_so_far)
