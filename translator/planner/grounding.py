"""A ground planning task, as Fast Downward's translator gives it."""

from typing import Any, NamedTuple

Atoms = frozenset[str]


class Condition(NamedTuple):
    """A conjunction of literals."""

    positive: Atoms
    negative: Atoms

    def holds(self, atoms: Atoms | set[str]) -> bool:
        """Return whether the condition holds where exactly these atoms are true."""
        return self.positive <= atoms and self.negative.isdisjoint(atoms)


class Operator(NamedTuple):
    """A ground action. Each add or delete effect is an atom with its effect condition."""

    name: str
    precondition: Condition
    adds: list[tuple[Condition, str]]
    deletes: list[tuple[Condition, str]]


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
        self.rules = [(layer, atom, _condition(when)) for layer, atom, when in answer["axioms"]]
        """The axioms, each as its stratum, the atom that it derives and its condition."""


def _condition(pair: list[list[str]]) -> Condition:
    return Condition(Atoms(pair[0]), Atoms(pair[1]))


def _effects(listed: list[Any]) -> list[tuple[Condition, str]]:
    return [(_condition(when), atom) for when, atom in listed]
