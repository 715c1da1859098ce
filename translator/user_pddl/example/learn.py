"""Chooses the reading of an example that gives its facts back, and makes a domain of it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise, product

from ...errors import FileError, PddlError
from ...formulations.domain import Text
from ...game.level import Cell, Level, cell_name, check_size, connected, neighbours
from ...game.small_levels import walled_room
from ..bisimulation import Bisimulation
from ..board.encoding import (
    BOXES,
    FLOOR,
    OWN_TARGETS,
    PLAYER,
    TARGETS,
    ExampleReader,
    Reading,
    filled,
)
from ..board.layout import TURNS, Key, Layout, Turn, layouts, turned
from ..domain import read_domain_info
from ..problem_info import Atom, ProblemInfo, atom_text
from ..simulation import PlayerAtoms, Simulation, position_rank
from ..slips import problem_slips, undeclared_argument_types
from ..template import Template, TemplateDomain
from .adjacency import describe_links, named_direction
from .template_writer import coordinate_names, write_template

_MOST_READINGS, _MOST_FACTS_NAMED = 4, 6
# Between them, these start with a box and the player on a target, and have an inner wall.
_PROBES = ("@$ .", "@*  | $ .", "+$ |   ", "@  |$# |.  ")
_STATES_IN_A_PROBE = 60


@dataclass(frozen=True)
class ExampleDomain(TemplateDomain):
    """A user's domain, with the template that was learned from an example problem."""

    example: str
    """The example's text, as its author wrote it."""
    problem_info: ProblemInfo = field(compare=False)
    reading: Reading = field(compare=False)

    @cached_property
    def level(self) -> Level:
        """The example's level, without any floor that lies outside its walls."""
        return self._placed[0]

    @property
    def warnings(self) -> list[str]:
        """The warnings about the domain, and then those about the example."""
        definition, found = self.problem_info.definition, list(self.problem_info.warnings)
        named = definition.section(":domain")
        if named.tokens()[1:] != [self.info.name]:
            found.append(
                f"line {named.line or definition.line}: the problem is not for the domain "
                f"{self.info.name}, and planners refuse that; write (:domain {self.info.name})"
            )
        goal, init = definition.section(":goal"), definition.section(":init")
        if init and definition.index(goal) < definition.index(init):
            found.append(f"line {goal.line}: put :goal after :init, or Fast Downward refuses it")
        return super().warnings + [f"{self.template.source}, {warning}" for warning in found]

    def problem(self, level: Level, *_: object, **__: object) -> str:
        """Return the author's own problem for the example's level, and else render the template."""
        if level is self.level:
            return self.problem_info.standard_text(self.info.name)
        return super().problem(level)

    @property
    def files(self) -> dict[str, Text]:
        """The domain and its example."""
        return {
            "domain": Text(self.text, self.source),
            "example": Text(self.example, self.template.source),
        }

    def simulation(self, level: Level) -> Simulation:
        """Return a simulation that knows the cells by the example's names."""
        simulation = super().simulation(level)
        simulation.cells_named = lambda atoms: self.cells_named(level, map(tuple, atoms))  # type: ignore[method-assign]
        return simulation

    def player_atoms(self, level: Level) -> PlayerAtoms:
        """Return the facts of the family that the reading took for the player."""
        families = (each for each in self.reading.facts if each.options[0] == PLAYER)
        pattern = max(families, key=lambda each: position_rank(self.info, each.pattern[0])).pattern
        if level is self.level:
            keys = self._placed[1]
            return lambda cell: frozenset([filled(pattern, keys[cell])] if cell in keys else ())
        return lambda cell: frozenset(
            [filled(pattern, _template_key(self.reading.layout, level, cell))]
        )

    def cells_named(self, level: Level, atoms: Iterable[Atom]) -> list[Cell]:
        """Return the cells that the atoms name, by the author's objects or by the template's."""
        layout = self.reading.layout
        keys = {cell: _template_key(layout, level, cell) for cell in level.floor | level.walls}
        cells = {key: c for c, key in (self._placed[1] if level is self.level else keys).items()}
        names = set().union(*cells)
        named = {tuple(word for word in atom[1:] if word in names) for atom in atoms}
        return sorted(cells[key] for key in named if key in cells)

    @cached_property
    def _placed(self) -> tuple[Level, dict[Cell, Key]]:
        """The level within its own outer wall, and the author's name for each of its cells."""
        whole = _whole_level(self.reading)
        floor = connected([whole.player], whole.floor) | whole.boxes | whole.targets
        top, left = (min(axis) - 1 for axis in zip(*floor, strict=True))

        def moved(cells: Iterable[Cell]) -> frozenset[Cell]:
            return frozenset((row - top, column - left) for row, column in cells)

        walls = {
            (r + down, c + right) for r, c in floor for down, right in product((-1, 0, 1), repeat=2)
        }
        parts = map(moved, (walls - floor, floor, whole.targets, whole.boxes))
        keys = {min(moved([cell])): key for key, cell in self.reading.layout.cells.items()}
        level = Level(*parts, min(moved([whole.player])))  # type: ignore[call-arg, arg-type]
        check_size(*level.shape)
        return level, keys


def learn(domain: Text, given: Text) -> ExampleDomain:
    """Learn a domain's encoding from an example. Raises `PddlError` if it is not understood."""
    (text, source), example = domain, Template(*given)
    TemplateDomain(text, source, example).require_readable(None)
    info, problem = read_domain_info(text, source), _read_example(text, source, example)

    def domain_for(reading: Reading) -> ExampleDomain:
        links = (
            []
            if reading.layout.chains
            else describe_links(info, problem, reading.layout, reading.cells(FLOOR))
        )
        template = replace(example, text=write_template(info, problem, reading, links))
        return ExampleDomain(text, source, template, example.text, problem, reading)

    failures = []
    for layout in layouts(info, problem):
        readings = ExampleReader(info, problem, layout.turned(TURNS[0])).readings()
        if readings and not readings[0].not_understood:
            turn = _best_turn(domain_for(readings[0]), layout)
            readings = ExampleReader(info, problem, layout.turned(turn)).readings()
        accepted = []
        for reading in readings[:_MOST_READINGS]:
            faults = reading.not_understood or _facts_not_given_back(domain_for(reading))
            failures.append((bool(reading.not_understood), len(faults), faults))
            accepted += [] if faults else [reading]
        if accepted:
            return _most_like_sokoban(accepted, domain_for)
    nearest = min(failures)[-1] if failures else None
    raise PddlError(f"{example.source}: {_failure(nearest, problem)}")


def _read_example(text: str, source: str, example: Template) -> ProblemInfo:
    info = read_domain_info(text, source)
    for slip in undeclared_argument_types(info):
        raise PddlError(f"{source}, {slip}")
    if re.search(r"\{[{%#]", re.sub(";.*", "", example.text)):
        raise PddlError(f"{example.source} is a template; give it with --problem-template")
    try:
        problem = ProblemInfo.of(example.text)
    except FileError as error:
        raise PddlError(f"{example.source}, {error}") from None
    for slip in problem_slips(info, problem):
        raise PddlError(f"{example.source}, {slip}")
    return problem


def _failure(faults: list[str] | None, problem: ProblemInfo) -> str:
    if faults is None:
        predicates = ", ".join(dict.fromkeys(fact[0] for fact in problem.facts)) or "no predicate"
        cause = f"the facts of {predicates} give no grid with a player, boxes and as many targets"
    else:
        more = len(faults) - _MOST_FACTS_NAMED
        listed = "; ".join(faults[:_MOST_FACTS_NAMED]) + (f"; and {more} more" if more > 0 else "")
        cause = f"these are not understood: {listed}"
        if OWN_TARGETS in faults:
            return f"{OWN_TARGETS}; in Sokoban, any box may fill any target"
    return f"{cause}. If the problem is right, write a template for it, and give --problem-template"


def _whole_level(reading: Reading) -> Level:
    """Return the example's whole grid as a level, inside a ring of walls."""
    rows, columns = (max(axis) + 2 for axis in zip(*reading.symbols, strict=True))
    floor, grid = reading.cells(FLOOR), frozenset(product(range(rows), range(columns)))
    (player,) = reading.cells(PLAYER)
    return Level(grid - floor, floor, reading.cells(TARGETS), reading.cells(BOXES), player)


def _template_key(layout: Layout, level: Level, cell: Cell) -> Key:
    """Return the objects by which the learned template names a cell."""
    if not layout.chains:
        return (cell_name(cell),)
    axes = (1, 0) if layout.turn[2] else (0, 1)
    parts = zip(coordinate_names(layout), axes, layout.turn, strict=False)
    return tuple(
        f"{prefix}{cell[axis] if sign > 0 else level.shape[axis] - 1 - cell[axis]}"
        for prefix, axis, sign in parts
    )


def _facts_not_given_back(domain: ExampleDomain) -> list[str]:
    """Write the example's own board with the template, and return how the facts differ.

    Cells that only one side has are left out: the outer wall, and cells with no link to the board.
    """
    reading, example = domain.reading, domain.problem_info
    layout, level = reading.layout, _whole_level(domain.reading)
    names = {name: name for name in (*domain.info.constants, *example.objects)}
    names = {n: n for n in names.keys() - layout.objects - layout.off_board - reading.things.keys()}
    names |= {reading.thing_name(name): name for name in reading.things}
    for key, cell in layout.cells.items():
        names.update(zip(_template_key(layout, level, cell), key, strict=True))
    written = {
        (fact[0], *map(names.__getitem__, fact[1:]))
        for fact in ProblemInfo.of(domain.problem(level)).facts
        if names.keys() >= set(fact[1:])
    }
    faults = [
        f"the lack of {atom_text(fact)}" for fact in sorted(written.difference(example.facts))
    ]
    pieces = {
        family.pattern[0]
        for family in reading.facts
        if family.options[0] in (PLAYER, BOXES, TARGETS)
    }
    for fact, line in example.facts.items():
        if fact not in written and (layout.off_board.isdisjoint(fact[1:]) or fact[0] in pieces):
            faults.append(f"{atom_text(fact)} on line {line}")
    particular = layout.objects | layout.off_board | reading.things.keys()
    return faults + [str(a) for a in example.assignments if not particular.isdisjoint(a.tokens())]


def _best_turn(domain: ExampleDomain, layout: Layout) -> Turn:
    """Turn the grid so that actions such as move-left go that way, or else into reading order."""
    simulation = domain.simulation(domain.level)
    queue, named = [(domain.level.player, simulation.task.init)], []
    for player, state in islice(queue, 30):
        for operator in islice(simulation.task.applicable(state), 8):
            after = operator.applied(state)
            for cell in simulation.player_cells(neighbours(player), after & operator.adds):
                words = [word for word in operator.name if word not in layout.objects]
                step = cell[0] - player[0], cell[1] - player[1]
                named += [(step, way) for way in map(named_direction, words) if way]
                queue += [] if (cell, after) in queue else [(cell, after)]
    declared = [
        layout.cells[name,] for name in domain.problem_info.objects if (name,) in layout.cells
    ]

    def merit(turn: Turn) -> tuple[int, int]:
        as_named = sum(turned(step, turn) == way.ahead_of((0, 0)) for step, way in named)
        return as_named, sum(turned(a, turn) < turned(b, turn) for a, b in pairwise(declared))

    return max(TURNS, key=merit)


def _most_like_sokoban(
    readings: list[Reading], domain_for: Callable[[Reading], ExampleDomain]
) -> ExampleDomain:
    """Of all that fits the example, return that with which the domain keeps the rules most often.

    An example cannot show what a fact means on a board unlike its own, such as one with a box that
    starts on a target. A correct domain must not be called wrong for our guess about that.
    """
    levels = [walled_room(room) for room in _PROBES]

    def passed(reading: Reading) -> int:
        checks = (Bisimulation(domain_for(reading).simulation(level)) for level in levels)
        return sum(not check.find_counterexample(_STATES_IN_A_PROBE) for check in checks)

    best, most = readings[0], -1
    for reading in readings:
        score = passed(reading)
        for index, family in enumerate(reading.facts):
            for option in family.options[1:] if score < len(levels) else ():
                facts = list(reading.facts)
                facts[index] = family._replace(options=(option,))
                is_same_role = family.options[0] != PLAYER
                if is_same_role and (other := passed(replace(reading, facts=facts))) > score:
                    reading, score = replace(reading, facts=facts), other
        if score > most:
            best, most = reading, score
        if most == len(levels):
            break
    if most < len(levels):
        _require_shown(domain_for(best), levels)
    return domain_for(best)


def _require_shown(domain: ExampleDomain, levels: list[Level]) -> None:
    """Refuse an example that lacks a kind of link that an action needs, as a corridor may."""
    info = domain.info
    written = {fact[0] for level in levels for fact in ProblemInfo.of(domain.problem(level)).facts}
    written |= info.fluents | {axiom.children()[0].head for axiom in info.derived}
    for action in info.actions.values():
        for atom in action.field(":precondition").conjuncts():
            if atom.head in info.predicates and atom.head not in written and len(atom) > 2:
                raise PddlError(
                    f"{domain.template.source}: {action[1]} needs {atom.head}, and no fact here "
                    "shows what that means; give a problem that has such facts"
                )
