"""Finds the bindings under which a conjunction of atoms holds, as a database joins tables."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ..pddl.parser import Expression
from .problem_info import Atom

Binding = dict[str, str]
"""The object that each variable stands for."""


class AtomIndex:
    """Some atoms, listed by their predicate, and by their predicate with any one argument."""

    def __init__(self, atoms: Iterable[Atom] = ()) -> None:
        self._lists: defaultdict[tuple[str, int, str], list[Atom]] = defaultdict(list)
        for atom in sorted(atoms):
            self.add(atom)

    def add(self, atom: Atom) -> None:
        """List one more atom."""
        for position, word in enumerate(atom):
            self._lists[atom[0], position, word].append(atom)

    def candidates(self, pattern: Atom, known: Iterable[int]) -> list[Atom]:
        """Return the shortest list that has every atom with the pattern's known words."""
        return min((self._lists.get((pattern[0], i, pattern[i]), []) for i in known), key=len)


class Query(NamedTuple):
    """A conjunction, split into the atoms that can bind its variables and the other conditions."""

    variables: dict[str, str]
    """The type of each variable."""
    atoms: list[Atom]
    others: list[Expression]

    def ordered(self, fact_counts: Mapping[str, int], bound: Collection[str] = ()) -> "Query":
        """Return the query with those atoms first that should have the fewest matches."""
        unbound, waiting, order = self.variables.keys() - bound, list(self.atoms), []

        def matches(atom: Atom) -> float:
            if unbound.isdisjoint(atom):
                return 0
            has_bound_variable = any(word[0] == "?" and word not in unbound for word in atom)
            return 1 if has_bound_variable else 2 + fact_counts.get(atom[0], 0)

        while waiting:
            order.append(best := min(waiting, key=matches))
            waiting.remove(best)
            unbound -= set(best)
        return self._replace(atoms=order)


def ground(atom: Iterable[str], binding: Binding) -> Atom:
    """Return an atom with objects in the place of its bound variables."""
    return tuple([binding.get(word, word) for word in atom])
