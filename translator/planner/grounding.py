"""A ground planning task, as Fast Downward's translator gives it, and its successor function."""

from collections import defaultdict
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

Atoms = frozenset[str]


class Condition(NamedTuple):
    """A conjunction of literals."""

    positive: Atoms
    negative: Atoms

    def holds(self, with_derived: Atoms | set[str]) -> bool:
        """Return whether the condition holds where exactly these atoms are true."""
        return self.positive <= with_derived and self.negative.isdisjoint(with_derived)


class Operator(NamedTuple):
    """A ground action. Each add or delete effect is an atom with its effect condition."""

    name: str
    precondition: Condition
    adds: list[tuple[Condition, str]]
    deletes: list[tuple[Condition, str]]

    def applied(self, state: Atoms, with_derived: Atoms) -> Atoms:
        """Return the successor state. Effect conditions are tested on `with_derived`."""
        deleted = (atom for when, atom in self.deletes if when.holds(with_derived))
        return state.difference(deleted).union(
            f for when, f in self.adds if when.holds(with_derived)
        )


class _AxiomLayer:
    """The axioms of one stratum, which can fire in any order until nothing changes."""

    def __init__(self, axioms: list[tuple[str, Condition]]) -> None:
        self._axioms = axioms
        self._waiting_for = defaultdict(list)
        for axiom in axioms:
            for atom in axiom[1].positive:
                self._waiting_for[atom].append(axiom)

    def derive(self, with_derived: set[str]) -> None:
        queue = list(self._axioms)
        for atom, condition in queue:
            if atom not in with_derived and condition.holds(with_derived):
                with_derived.add(atom)
                queue += self._waiting_for.get(atom, ())


class GroundTask:
    """A ground task. A state holds only fluent atoms: neither static nor derived ones."""

    def __init__(self, answer: dict[str, Any]) -> None:
        self.objects: int = answer["objects"]
        self.fluents: int = answer["fluents"]
        self.axioms = len(answer["axioms"])
        self.static_atoms, self.init = Atoms(answer["static"]), Atoms(answer["init"])
        self.goal = answer["goal"] and _condition(answer["goal"])
        self.operators = [
            Operator(name, _condition(precondition), _effects(adds), _effects(deletes))
            for name, precondition, adds, deletes in answer["actions"]
        ]
        self.rules = [(atom, _condition(when)) for _, atom, when in answer["axioms"]]
        """The axioms, each as the atom that it derives and its condition."""
        self._layers = [
            _AxiomLayer([(atom, _condition(when)) for _, atom, when in axioms])
            for _, axioms in groupby(sorted(answer["axioms"]), key=lambda axiom: axiom[0])
        ]

    def with_derived(self, state: Atoms) -> Atoms:
        """Return the state's atoms, with all that the axioms derive from them."""
        if not self._layers:
            return state
        atoms = set(state)
        for layer in self._layers:
            layer.derive(atoms)
        return Atoms(atoms)

    def apply(self, state: Atoms, action: str) -> tuple[Operator, Atoms] | None:
        """Return an action's operator and the next state, or None if it does not apply."""
        atoms = self.with_derived(state)
        # A disjunctive precondition gives several operators of one name.
        for operator in self._by_name.get(_with_hyphens(action), ()):
            if operator.precondition.holds(atoms):
                return operator, operator.applied(state, atoms)
        return None

    @cached_property
    def _by_name(self) -> dict[str, list[Operator]]:
        found = defaultdict(list)
        for operator in self.operators:
            found[_with_hyphens(operator.name)].append(operator)
        return found


def _condition(pair: list[list[str]]) -> Condition:
    return Condition(Atoms(pair[0]), Atoms(pair[1]))


def _effects(listed: list[Any]) -> list[tuple[Condition, str]]:
    return [(_condition(when), atom) for when, atom in listed]


def _with_hyphens(action: str) -> str:
    """Undo the change of hyphens into underscores that some planners make."""
    return action.replace("_", "-")
