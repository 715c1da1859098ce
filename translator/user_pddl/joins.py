"""Finds the bindings under which a conjunction of atoms holds, as a database joins tables."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..pddl.parser import Expression
from .problem_info import Atom

Binding = dict[str, str]
"""The object that each variable stands for."""
_Positions = tuple[int, ...]


class AtomIndex:
    """The atoms of one predicate, listed by their arguments at whichever positions are asked."""

    def __init__(self, atoms: Iterable[Atom] = ()) -> None:
        self._atoms = sorted(atoms)
        self._tables: dict[_Positions, defaultdict[Atom, list[Atom]]] = {}

    def add(self, atom: Atom) -> None:
        """List one more atom."""
        self._atoms.append(atom)
        for positions, table in self._tables.items():
            table[tuple(map(atom.__getitem__, positions))].append(atom)

    def table(self, positions: _Positions) -> Mapping[Atom, list[Atom]]:
        """Return the atoms by their arguments at these positions."""
        if not positions:
            return {(): self._atoms}
        if positions not in self._tables:
            table = self._tables[positions] = defaultdict(list)
            for atom in self._atoms:
                table[tuple(map(atom.__getitem__, positions))].append(atom)
        return self._tables[positions]


class Join(NamedTuple):
    """One atom of a query, split into the arguments that are known by then and the others."""

    atom: Atom
    known_positions: _Positions
    known_terms: Atom
    unbound: list[tuple[int, str]]
    """The position and the name of each variable that this atom binds."""


@dataclass
class Query:
    """A conjunction, split into the atoms that can bind its variables and the other conditions."""

    variables: dict[str, str]
    """The type of each variable."""
    atoms: list[Atom]
    others: list[Expression]
    completions: dict[tuple[str, ...], list[Binding]] = field(default_factory=dict, init=False)
    """For the objects that the atoms bind: the whole bindings that the static facts allow."""
    _orders: dict[tuple[str, ...], list[Join]] = field(default_factory=dict, init=False)

    def joins(self, fact_counts: Mapping[str, int], bound: Collection[str]) -> list[Join]:
        """Return the atoms in the order that should give the fewest matches on the way."""
        if (key := tuple(bound)) in self._orders:
            return self._orders[key]
        unbound, waiting, order = self.variables.keys() - bound, list(self.atoms), []

        def matches(atom: Atom) -> float:
            if unbound.isdisjoint(atom):
                return 0
            has_bound_variable = any(word[0] == "?" and word not in unbound for word in atom)
            return 1 if has_bound_variable else 2 + fact_counts.get(atom[0], 0)

        while waiting:
            waiting.remove(atom := min(waiting, key=matches))
            known = tuple(at for at, word in enumerate(atom) if at and word not in unbound)
            binds = [(at, word) for at, word in enumerate(atom) if word in unbound]
            order.append(Join(atom, known, tuple(atom[at] for at in known), binds))
            unbound -= set(atom)
        return self._orders.setdefault(key, order)


def ground(atom: Sequence[str], binding: Binding) -> Atom:
    """Return an atom with objects in the place of its bound variables."""
    return tuple(map(binding.get, atom, atom))
