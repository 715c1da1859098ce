"""Describes the facts that say which cells are adjacent, to write them for other boards."""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from ...game.level import Cell
from ...game.rules import Action
from ...pddl.domain_info import DomainInfo
from ..board.layout import Layout, relations
from ..board.orientation import named_direction
from ..problem_info import Atom, ProblemInfo

_AXES = ({Action.UP, Action.DOWN}, {Action.LEFT, Action.RIGHT})
_OTHER_AXIS = {Action.UP: Action.LEFT, Action.DOWN: Action.RIGHT}
_OTHER_AXIS |= {second: first for first, second in _OTHER_AXIS.items()}


class AdjacencyRule(NamedTuple):
    """A fact for each straight line of neighbouring cells that runs in one of some directions."""

    pattern: Atom
    """The fact, in which `{}` stands for each cell."""
    places: tuple[int, ...]
    """Where each of those cells is on the line. With (0, 2), they are two apart."""
    directions: frozenset[Action]
    on_floor: tuple[int, ...]
    """The places on the line that must be floor. The others may be walls."""


def adjacency_rules(
    domain: DomainInfo, problem: ProblemInfo, layout: Layout, floor: Collection[Cell]
) -> list[AdjacencyRule]:
    """Return the rules that fit the example's facts best, completed for an axis that it lacks."""
    cell_of = {key[0]: cell for key, cell in layout.cells.items()}
    facts = (fact for fact in problem.facts if sum(word in cell_of for word in fact[1:]) > 1)
    on_board = (fact for fact in facts if layout.off_board.isdisjoint(fact[1:]))
    rules = [
        rule
        for pattern, keys in relations(on_board, cell_of).items()
        if (
            rule := _best_rule(
                pattern,
                {tuple(map(cell_of.__getitem__, k)) for k in keys},
                {*cell_of.values()},
                floor,
            )
        )
    ]
    return _with_both_axes(domain, problem, layout, rules)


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


def _with_both_axes(
    domain: DomainInfo, problem: ProblemInfo, layout: Layout, rules: list[AdjacencyRule]
) -> list[AdjacencyRule]:
    """In a narrow example, some facts occur along one axis only. Give the other axis its own."""
    used = {word for rule in rules for word in rule.pattern}
    has_facts = {fact[0] for fact in problem.facts if layout.off_board.isdisjoint(fact[1:])}
    has_facts |= domain.derived_predicates
    types = domain.constants | problem.objects
    idle = [name for name in domain.predicates if name not in has_facts | domain.fluents]
    idle_objects = [name for name in types if name not in used | layout.objects | layout.off_board]
    completed = list(rules)
    # What stands for each direction in a rule that has it: its predicate, or an object.
    symbols = {
        rule.directions: rule.pattern[1:] for rule in reversed(rules) if rule.places == (0, 1)
    }
    for rule in sorted(rules, key=lambda each: each.places):
        turned = frozenset(_OTHER_AXIS[direction] for direction in rule.directions)
        axis = set().union(*(each for each in _AXES if each & turned))
        if any(other.places == rule.places and other.directions & axis for other in rules):
            continue
        pattern, own = rule.pattern, [word for word in rule.pattern[1:] if word != "{}"]
        if own and turned in symbols:
            other = next((word for word in symbols[turned] if word != "{}"), own[0])
            pattern = (pattern[0], *(other if word == own[0] else word for word in pattern[1:]))
        elif own and (other := _take(idle_objects, turned, lambda n: types[n] == types[own[0]])):  # noqa: B023
            pattern = (pattern[0], *(other if word == own[0] else word for word in pattern[1:]))
            symbols[turned] = pattern[1:]
        elif not own:
            signature = domain.argument_types(pattern[0])
            other = _take(idle, turned, lambda name: domain.argument_types(name) == signature)  # noqa: B023
            pattern = (other or pattern[0], *pattern[1:])
        completed.append(rule._replace(pattern=pattern, directions=turned))
    return completed


def _take(unused: list[str], directions: Collection[Action], fits: Callable[[str], bool]) -> str:
    """Remove and return an unused name that fits, preferably one that mentions the direction."""
    name = min(filter(fits, unused), key=lambda n: named_direction(n) not in directions, default="")
    if name:
        unused.remove(name)
    return name
