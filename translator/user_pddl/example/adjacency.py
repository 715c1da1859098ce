"""Describes the facts that say which cells are adjacent, to write them for other boards."""

from collections.abc import Collection, Iterator
from itertools import combinations, permutations, product
from typing import NamedTuple

from ...game.level import Cell
from ...game.rules import Action
from ...pddl.domain_info import DomainInfo
from ..board.cell_sets import Cells
from ..board.encoding import Encoding
from ..board.layout import relations
from ..board.orientation import named_direction
from ..problem_info import Atom, ProblemInfo

_AXES = ({Action.UP, Action.DOWN}, {Action.LEFT, Action.RIGHT})
_OTHER_AXIS = {Action.UP: Action.LEFT, Action.DOWN: Action.RIGHT}
_OTHER_AXIS |= {second: first for first, second in _OTHER_AXIS.items()}
_MOST_IDLE = 4


class AdjacencyRule(NamedTuple):
    """A fact for each straight line of neighbouring cells that runs in one of some directions."""

    pattern: Atom
    """The fact, in which `{}` stands for each cell."""
    places: tuple[int, ...]
    """Where each of those cells is on the line. With (0, 2), they are two apart."""
    directions: frozenset[Action]
    on_floor: tuple[int, ...]
    """The places on the line that must be floor. The others may be walls."""

    @property
    def objects(self) -> list[str]:
        """The arguments that are no cells, such as a direction."""
        return [word for word in self.pattern[1:] if word != "{}"]

    def turned(self) -> "AdjacencyRule":
        """Return the same rule for the other axis."""
        return self._replace(directions=frozenset(map(_OTHER_AXIS.__getitem__, self.directions)))

    def renamed(self, predicate: str) -> "AdjacencyRule":
        """Return the same rule for another predicate."""
        return self._replace(pattern=(predicate, *self.pattern[1:]))


class Adjacency(NamedTuple):
    """The rules for all the facts that link cells."""

    rules: list[AdjacencyRule]
    counterparts: dict[str, str]
    """For a direction object of a narrow example: the one that it turns into on the other axis."""

    def made_up(self, facts: list[Atom]) -> list[Atom]:
        """Return these facts about directions again, for counterparts that have none."""
        mentioned = {word for fact in facts for word in fact[1:]}
        new = {own: other for own, other in self.counterparts.items() if other not in mentioned}
        about = (fact for fact in facts if new.keys() & fact[1:])
        return [(fact[0], *(new.get(word, word) for word in fact[1:])) for fact in about]


def adjacencies(domain: DomainInfo, problem: ProblemInfo, encoding: Encoding) -> list[Adjacency]:
    """Return the rules that fit the example best, with each way to add an axis that it lacks."""
    layout, floor = encoding.layout, encoding.cells(Cells.FLOOR)
    cell_of = {} if layout.axes else {key[0]: cell for key, cell in layout.cells.items()}
    facts = (fact for fact in sorted(problem.facts) if len(cell_of.keys() & fact[1:]) > 1)
    on_board = (fact for fact in facts if layout.off_board.isdisjoint(fact[1:]))
    rules = []
    for pattern, keys in relations(on_board, cell_of).items():
        lines = {tuple(map(cell_of.__getitem__, key)) for key in keys}
        if rule := _best_rule(pattern, lines, {*cell_of.values()}, floor):
            rules.append(rule._replace(on_floor=()) if encoding.supposes_walls else rule)
    lacking = sorted(
        (rule for rule in rules if _lacks_an_axis(rule, rules)), key=lambda r: r.places
    )
    types = domain.constants | problem.objects
    unused = {name: kind for name, kind in types.items() if name not in encoding.board_objects}
    turned, counterparts = _turned_objects([r for r in lacking if r.objects], rules, unused)
    has_facts = {fact[0] for fact in problem.facts if layout.off_board.isdisjoint(fact[1:])}
    idle = set(domain.tested_statics) - has_facts
    ways = _turned_predicates([rule for rule in lacking if not rule.objects], idle, domain)
    return [Adjacency([*rules, *turned, *way], counterparts) for way in ways]


def _best_rule(
    pattern: Atom, facts: set[tuple[Cell, ...]], grid: set[Cell], floor: Collection[Cell]
) -> AdjacencyRule | None:
    """Return the rule that disagrees with the fewest facts. Simpler rules win a tie."""
    count = pattern.count("{}")
    shapes = [(0, 1), (0, 2)] if count == 2 else list(permutations(range(3))) if count == 3 else []
    best, fewest = None, len(facts)
    for places in shapes:
        line = range(max(places) + 1)
        subsets = (each for size in range(len(line), -1, -1) for each in combinations(line, size))
        for on_floor in subsets:
            written = {d: set(_lines(grid, floor, d, places, on_floor)) for d in Action}
            directions = {d for d, own in written.items() if 2 * len(own & facts) > len(own)}
            errors = len(facts ^ set().union(*(written[d] for d in directions)))
            if errors < fewest:
                best, fewest = (
                    AdjacencyRule(pattern, places, frozenset(directions), on_floor),
                    errors,
                )
            if not errors:
                return best
    return best


def _lines(
    grid: set[Cell],
    floor: Collection[Cell],
    direction: Action,
    places: tuple[int, ...],
    on_floor: tuple[int, ...],
) -> Iterator[tuple[Cell, ...]]:
    for first in grid:
        second = direction.ahead_of(first)
        line = first, second, direction.ahead_of(second)
        cells = tuple(line[place] for place in places)
        if grid.issuperset(cells) and all(line[place] in floor for place in on_floor):
            yield cells


def _lacks_an_axis(rule: AdjacencyRule, rules: list[AdjacencyRule]) -> bool:
    """Return whether facts of this shape occur along one axis only, as in a narrow example."""
    shown = {way for other in rules if other.places == rule.places for way in other.directions}
    return any(axis & rule.turned().directions and not axis & shown for axis in _AXES)


def _turned_objects(
    lacking: list[AdjacencyRule], rules: list[AdjacencyRule], unused: dict[str, str]
) -> tuple[list[AdjacencyRule], dict[str, str]]:
    """Turn the rules that have a direction object. One is invented if none is left to be used."""
    symbols = {r.directions: r.objects[0] for r in rules if r.objects and r.places == (0, 1)}
    turned, counterparts = [], {}
    for rule in map(AdjacencyRule.turned, lacking):
        own = rule.objects[0]
        if rule.directions not in symbols:
            taken = {*symbols.values(), *(word for each in rules for word in each.objects)}
            free = [name for name in unused if name not in taken and unused[name] == unused[own]]
            free.sort(key=lambda name: named_direction(name) not in rule.directions)
            symbols[rule.directions] = counterparts[own] = [*free, f"{own}-turned"][0]
        words = (symbols[rule.directions] if word == own else word for word in rule.pattern[1:])
        turned.append(rule._replace(pattern=(rule.pattern[0], *words)))
    return turned, counterparts


def _turned_predicates(
    lacking: list[AdjacencyRule], idle: set[str], domain: DomainInfo
) -> Iterator[list[AdjacencyRule]]:
    """Yield each way to give the other axis to the idle predicates, or to those that are in use."""
    turned = [rule.turned() for rule in lacking]

    def fits(name: str, rule: AdjacencyRule) -> bool:
        return domain.argument_types(name) == domain.argument_types(rule.pattern[0])

    def as_named(way: list[AdjacencyRule]) -> int:
        return sum(named_direction(rule.pattern[0]) in rule.directions for rule in way)

    names = [name for name in domain.predicates if name in idle]
    names = [name for name in names if any(fits(name, rule) for rule in turned)][:_MOST_IDLE]
    ways = []
    for rules in permutations(turned, len(names)):
        if all(map(fits, names, rules)):
            renamed = map(AdjacencyRule.renamed, rules, names)
            ways.append([*renamed, *(rule for rule in turned if rule not in rules)])
    yield from sorted(ways, key=as_named, reverse=True) or [turned]
    if 0 < len(names) <= 2:  # the axes need not be written alike
        (axis,) = (each for each in _AXES if each & turned[0].directions)
        sides = [*(frozenset([way]) for way in sorted(axis)), frozenset(axis)]
        shapes = {r.places: r for r in turned if fits(names[0], r)}.values()
        options = [rule._replace(directions=side) for rule in shapes for side in sides]
        for rules in (
            product(options, repeat=len(names)) if all(map(fits, names, [*shapes] * 2)) else ()
        ):
            yield list(map(AdjacencyRule.renamed, rules, names))
