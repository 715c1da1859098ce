"""Chooses the encoding of an example that gives its facts back, and makes a domain of it."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import product

from ...errors import PddlError
from ...formulations.domain import Text
from ...game.level import Level
from ...game.small_levels import walled_room
from ...pddl.domain_info import DomainInfo
from ..bisimulation import Bisimulation
from ..board.cell_sets import Cells
from ..board.encoding import OWN_TARGETS, ROLE_NAMES, Encoding
from ..board.explaining import encodings
from ..board.reading import grids, symmetry_of, why_no_board
from ..domain import read_domain_info, read_problem_info
from ..interpreter import Task
from ..problem_info import ProblemInfo, atom_text
from ..slips import problem_slips, undeclared_argument_types
from ..template import Template, TemplateDomain
from .adjacency import adjacency_rules
from .domain import ExampleDomain
from .template_writer import write_template

# Between them, these start with a box and the player on a target, and have an inner wall.
_PROBES = ("@$ .", "@*  | $ .", "+$ |   ", "@  |$# |.  ")
_STATES_IN_A_PROBE, _MOST_ENCODINGS = 60, 4


def learn(domain: Text, example: Text) -> ExampleDomain:
    """Learn a domain's encoding from an example. Raises `PddlError` if it is not understood."""
    TemplateDomain(*domain, Template(*example)).require_readable(None)
    info = read_domain_info(*domain)
    problem = _read_example(info, domain.source, example)

    def domain_for(encoding: Encoding) -> ExampleDomain:
        layout, floor = encoding.layout, encoding.cells(Cells.FLOOR)
        adjacency = [] if layout.axes else adjacency_rules(info, problem, layout, floor)
        template = Template(write_template(info, problem, encoding, adjacency), example.source)
        return ExampleDomain(*domain, template, example.text, problem, encoding)

    failures = []
    for seen in grids(info, problem):
        found = sorted(encodings(seen), key=lambda each: len(each.not_understood))[:_MOST_ENCODINGS]
        if found and not found[0].not_understood:
            symmetry = symmetry_of(found[0], Task(info, problem))
            found = [encoding.turned(symmetry) for encoding in found]
        accepted = []
        for encoding in found:
            if faults := encoding.not_understood or _facts_not_given_back(domain_for(encoding)):
                failures.append((bool(encoding.not_understood), len(faults), faults))
            else:
                accepted.append(encoding)
        if accepted:
            return _most_like_sokoban(accepted, domain_for)
    nearest = min(failures)[-1] if failures else None
    if any(faults == [OWN_TARGETS] for *_, faults in failures):
        raise PddlError(f"{example.source}: {OWN_TARGETS}; in Sokoban, any box may fill any target")
    raise PddlError(
        f"{example.source}: {why_no_board(nearest, problem)}. If the problem is right, write a "
        "template for it, and give --problem-template"
    )


def _read_example(info: DomainInfo, source: str, example: Text) -> ProblemInfo:
    if slip := next(undeclared_argument_types(info), None):
        raise PddlError(f"{source}, {slip}")
    if re.search(r"\{[{%#]", re.sub(";.*", "", example.text)):
        raise PddlError(f"{example.source} is a template; give it with --problem-template")
    problem = read_problem_info(*example)
    if slip := next(problem_slips(info, problem), None):
        raise PddlError(f"{example.source}, {slip}")
    return problem


def _whole_level(encoding: Encoding) -> Level:
    """Return the example's whole grid as a level, inside a ring of walls."""
    rows, columns = (max(axis) + 2 for axis in zip(*encoding.contents, strict=True))
    floor, grid = encoding.cells(Cells.FLOOR), frozenset(product(range(rows), range(columns)))
    targets, boxes = encoding.cells(Cells.TARGETS), encoding.cells(Cells.BOXES)
    return Level(grid - floor, floor, targets, boxes, min(encoding.cells(Cells.PLAYER)))


def _facts_not_given_back(domain: ExampleDomain) -> list[str]:
    """Write the example's own board with the template, and return how the facts differ.

    Cells that only one side has are left out: the outer wall, and cells apart from the board.
    """
    encoding, example = domain.encoding, domain.problem_info
    layout, level, board_objects = encoding.layout, _whole_level(encoding), encoding.board_objects
    names = {name: name for name in {*domain.info.constants, *example.objects} - board_objects}
    for name, (role, cell) in encoding.pieces.items():
        names[f"{ROLE_NAMES[role]}{sorted(encoding.cells(role)).index(cell) + 1}"] = name
    for own_name, cell in layout.cells.items():
        names.update(zip(domain.name_of(cell, level), own_name, strict=True))
    written = {
        (fact[0], *map(names.__getitem__, fact[1:]))
        for fact in ProblemInfo.of(domain.problem(level)).facts
        if names.keys() >= set(fact[1:])
    }
    faults = [
        f"the lack of {atom_text(fact)}" for fact in sorted(written.difference(example.facts))
    ]
    roles = Cells.PLAYER, Cells.BOXES, Cells.TARGETS
    placing = {facts.pattern[0] for facts in encoding.facts if facts.cells in roles}
    for fact, line in example.facts.items():
        if fact not in written and (layout.off_board.isdisjoint(fact[1:]) or fact[0] in placing):
            faults.append(f"{atom_text(fact)} on line {line}")
    return faults + [
        str(a) for a in example.assignments if not board_objects.isdisjoint(a.tokens())
    ]


def _most_like_sokoban(
    encodings: list[Encoding], domain_for: Callable[[Encoding], ExampleDomain]
) -> ExampleDomain:
    """Return the domain for the encoding with which it keeps the rules on the most probes.

    An example cannot show what a fact means on a board unlike its own, such as one with a box that
    starts on a target. A correct domain must not be called wrong for our guess about that.
    """
    levels = [walled_room(room) for room in _PROBES]

    def passed(encoding: Encoding) -> int:
        checks = (Bisimulation(domain_for(encoding).simulation(level)) for level in levels)
        return sum(not check.find_counterexample(_STATES_IN_A_PROBE) for check in checks)

    best, most = encodings[0], -1
    for encoding in encodings:
        score = passed(encoding)
        for index, group in enumerate(encoding.facts):
            for cells in group.candidates[1:] if score < len(levels) else ():
                facts = list(encoding.facts)
                facts[index] = group._replace(candidates=(cells,))
                is_same_role = group.cells != Cells.PLAYER
                if is_same_role and (other := passed(replace(encoding, facts=facts))) > score:
                    encoding, score = replace(encoding, facts=facts), other
        if score > most:
            best, most = encoding, score
        if most == len(levels):
            break
    if most < len(levels):
        _require_shown(domain_for(best), levels)
    return domain_for(best)


def _require_shown(domain: ExampleDomain, levels: list[Level]) -> None:
    """Refuse an example that lacks adjacency facts that an action needs, as a corridor may."""
    info = domain.info
    written = {fact[0] for level in levels for fact in ProblemInfo.of(domain.problem(level)).facts}
    written |= info.fluents | info.derived_predicates
    for action in info.actions.values():
        for atom in action.field(":precondition").conjuncts():
            if atom.head in info.predicates and atom.head not in written and len(atom) > 2:
                raise PddlError(
                    f"{domain.template.source}: {action[1]} needs {atom.head}, and no fact here "
                    "shows what that means; give a problem that has such facts"
                )
