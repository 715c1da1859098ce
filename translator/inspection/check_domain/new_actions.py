"""Writes the actions that a domain lacks, by lifting the facts before and after each missing move.

The move is set up in a corridor, with targets under each choice of its cells. What holds before it
every time becomes the precondition, and what it changes becomes the effect.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from ...game.level import Cell, Level
from ...game.rules import Action, start, step
from ...pddl.domain_info import DomainInfo
from ...user_pddl.bisimulation import Bisimulation
from ...user_pddl.domain import UserDomain
from ...user_pddl.interpreter import Task
from ...user_pddl.problem_info import Atom, atom_text
from .edits import Edit

# The corridor lies far from both edges, so that its row's number is none of its columns' numbers.
_LENGTH, _ASIDE = 4, 6
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def missing_actions(reading: UserDomain, text: str) -> Iterator[Edit]:
    """Yield one edit that adds an action for each kind of move that a domain's text cannot make."""
    domain, kinds = DomainInfo.of(text), dict[str, str]()
    for kind, move in product(("walk", "push"), Action):
        if cases := list(_cases(reading, domain, move, is_push=kind == "push")):
            kinds.setdefault(_lifted(cases), kind)
    names = [
        f"new-{kind}{f'-{n}' if len(kinds) > 1 else ''}" for n, kind in enumerate(kinds.values(), 1)
    ]
    new = "".join(f"\n  (:action {name}{body})" for name, body in zip(names, kinds, strict=True))
    if new:
        end = domain.definition[-1].end
        yield Edit(end, end, new, f"add the action{'s' if names[1:] else ''} {', '.join(names)}")


class _Case(NamedTuple):
    """A missing move: the facts before it and after it."""

    before: set[Atom]
    after: set[Atom]
    task: Task
    cells: list[tuple[str, ...]]
    """The objects that name each cell of the move."""
    board: set[str]
    """The objects that name any cell."""


def _cases(
    reading: UserDomain, domain: DomainInfo, move: Action, *, is_push: bool
) -> Iterator[_Case]:
    """Yield a case for each place of the target with which the domain lacks the move."""
    line: list[Cell] = [(_ASIDE, place + 1) for place in range(_LENGTH)]
    line = [cell[::-1] for cell in line] if move in (Action.UP, Action.DOWN) else line
    line = line if move.ahead_of(line[0]) == line[1] else line[::-1]
    rows, columns = (2 * _ASIDE + 1, _LENGTH + 2)[:: 1 if line[0][0] == _ASIDE else -1]
    walls = frozenset(product(range(rows), range(columns))).difference(line)
    box = line[1 if is_push else 3]
    lacking = 0
    for target in sorted(line, key=box.__eq__):
        level = Level(walls, frozenset(line), frozenset([target]), frozenset([box]), line[0])
        before = reading.simulation(level).with_domain(domain)
        # A won level has no moves to compare, so it counts only if all the others do.
        found = (each.missing_move for each in Bisimulation(before).follow([]))
        position = step(level.floor, start(level), move)
        if lacking == _LENGTH - 1 if level.is_won else position in found:
            lacking += 1
            after = reading.simulation(level.with_position(*position))
            names = [before.objects_of(cell) for cell in line[: 2 + is_push]]
            others = {name for cell in (*walls, *line) for name in before.objects_of(cell)}
            facts = set(before.task.problem.facts), set(after.task.problem.facts)
            yield _Case(*facts, before.task, names, others)


def _lifted(cases: list[_Case]) -> str:
    """Return the parameters, the precondition and the effect that all the cases have in common."""
    first, befores, afters = cases[0], [c.before for c in cases], [c.after for c in cases]
    adds = set.intersection(*afters) & set().union(*(c.after - c.before for c in cases))
    deletes = set().union(*(c.before - c.after for c in cases)).difference(*afters)
    places = dict.fromkeys(name for cell in first.cells for name in cell)
    elsewhere = first.board.difference(places)
    always = sorted(a for a in set.intersection(*befores) if elsewhere.isdisjoint(a[1:]))
    needs = [atom for atom in always if places.keys() & atom[1:]]
    words = [*places, *(word for atom in (*needs, *sorted(adds | deletes)) for word in atom[1:])]
    variables = {
        name: f"?{letter}" for name, letter in zip(dict.fromkeys(words), _LETTERS, strict=False)
    }
    needs += [
        atom
        for atom in always
        if atom[1:] and atom not in needs and variables.keys() >= set(atom[1:])
    ]

    def lifted(atoms: Iterable[Atom], form: str = "{}") -> list[str]:
        words = ([name, *map(variables.get, objects, objects)] for name, *objects in atoms)
        return sorted(form.format(atom_text(each)) for each in words)

    domain, end = first.task.domain, first.cells[-1]
    on_the_end = (
        (name, *end) for name in domain.predicates if len(domain.argument_types(name)) == len(end)
    )
    absent = [
        atom
        for atom in on_the_end
        if not any(atom in each for each in befores) and _fits(first.task, atom)
    ]
    apart = [
        ("=", a, b) for a, b in zip(first.cells[0], end, strict=True) if a != b and first.cells[2:]
    ]
    precondition = [*lifted(needs), *lifted(absent + apart, "(not {})")]
    effect = [*lifted(sorted(deletes), "(not {})"), *lifted(sorted(adds))]
    effect += ["(increase (total-cost) 1)"] if domain.has_costs else []
    kinds = ((variable, _common_type(cases, name)) for name, variable in variables.items())
    parameters = (
        name + ("" if domain.types.keys() == {"object"} else f" - {kind}") for name, kind in kinds
    )
    return (
        f"\n    :parameters ({' '.join(parameters)})"
        f"\n    :precondition (and {' '.join(precondition)})"
        f"\n    :effect (and {' '.join(effect)})"
    )


def _fits(task: Task, atom: Atom) -> bool:
    wanted = task.domain.argument_types(atom[0])
    return all(name in task.objects_of(kind) for name, kind in zip(atom[1:], wanted, strict=True))


def _common_type(cases: list[_Case], name: str) -> str:
    """Return the narrowest type that an object has in every case. A target may have its own."""
    domain, kinds = cases[0].task.domain, [case.task.types.get(name, "object") for case in cases]
    common = (k for k in domain.supertypes(kinds[0]) if all(domain.accepts(k, o) for o in kinds))
    return next(common, "object")
