"""Finds the predicates that give each cell its row or its column, as (in-row c23 two) does."""

from collections import defaultdict
from collections.abc import Iterator

from ...game.level import Cell
from ..problem_info import Atom
from .encoding import LINES
from .roles import ProblemOnGrid


def line_facts(seen: ProblemOnGrid) -> Iterator[tuple[Atom, dict[Cell, str]]]:
    """Yield the pattern of each such predicate, and the object that it gives to each cell."""
    given: dict[Atom, list[tuple[Cell, str]]] = defaultdict(list)
    for _, (predicate, *words), cell in seen.facts:
        own = [word for word in words if word in seen.problem.objects]
        if cell and len(own) == 1 and predicate not in seen.domain.fluents:
            pattern = predicate, *("{}" if word in own else word for word in words)
            given[pattern].append((cell, own[0]))
    found = {}
    for pattern, pairs in given.items():
        objects = dict(pairs)
        for axis, mark in enumerate(LINES):
            lines = {(cell[axis], name) for cell, name in pairs}
            is_one_to_one = len(lines) == len(dict(lines)) == len({*objects.values()})
            if is_one_to_one and len(objects) == len(pairs) > 2:
                found[tuple(mark if word == "{}" else word for word in pattern)] = objects
    # Other facts about the same objects, such as their order, could not be written.
    names, predicates = {n for each in found.values() for n in each.values()}, {p[0] for p in found}
    others = (fact for fact in seen.problem.facts if fact[0] not in predicates)
    if len(names) > 2 and names.isdisjoint({*seen.problem.goal.tokens()}.union(*others)):
        yield from found.items()
