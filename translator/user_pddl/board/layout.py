"""Finds the objects of a problem that stand for cells, and lays them out on a grid."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

from ...game.level import Cell, neighbours
from ...pddl.domain_info import DomainInfo
from ...support.stopping import checkpoint
from ..problem_info import Atom, ProblemInfo

_UNIT_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_MOST_PLACEMENTS, _MOST_ODD_LINKS = 50_000, 4
_MOST_JUMPS = 0.2
"""A predicate with no more than this share of the links may be a teleporter's."""

CellName = tuple[str, ...]
"""The objects that name one cell: a single object, or two coordinates."""
_Edges = set[tuple[str, str]]


class Symmetry(NamedTuple):
    """One of the eight ways to turn or mirror a grid."""

    row_sign: int = 1
    column_sign: int = 1
    swaps_axes: bool = False

    def apply(self, cell: Cell) -> Cell:
        """Return the image of a cell, or of a step between cells."""
        first, second = cell[0] * self.row_sign, cell[1] * self.column_sign
        return (second, first) if self.swaps_axes else (first, second)


SYMMETRIES = [Symmetry(r, c, swaps) for swaps in (False, True) for r in (1, -1) for c in (1, -1)]


@dataclass(frozen=True)
class Layout:
    """A grid of a problem's cells, before it is known which of them are walls."""

    cells: dict[CellName, Cell]
    off_board: frozenset[str] = frozenset()
    """Objects that are cells too, but that no adjacency fact connects to this grid."""
    axes: tuple[list[str], ...] = ()
    """For coordinates: the numbers in order, in one list for both axes or in a list for each."""
    axis_predicates: frozenset[str] = frozenset()
    """For coordinates: the predicates that relate two numbers, such as a successor."""
    symmetry: Symmetry = SYMMETRIES[0]

    @cached_property
    def objects(self) -> set[str]:
        """The objects that name this grid's cells."""
        return {word for name in self.cells for word in name}

    @cached_property
    def names(self) -> dict[Cell, CellName]:
        """The name of each cell."""
        return {cell: name for name, cell in self.cells.items()}

    def turned(self, symmetry: Symmetry) -> "Layout":
        """Return the layout turned or mirrored. Its first row and column stay free for a wall."""
        cells = {name: symmetry.apply(cell) for name, cell in self.cells.items()}
        top, left = (min(axis) - 1 for axis in zip(*cells.values(), strict=True))
        cells = {name: (row - top, column - left) for name, (row, column) in cells.items()}
        return replace(self, cells=cells, symmetry=symmetry)


def layouts(domain: DomainInfo, problem: ProblemInfo) -> Iterator[Layout]:
    """Yield every way found to see a grid in the problem's facts, the likeliest first."""
    facts, types = sorted(problem.facts), problem.objects
    if coordinates := _coordinate_layout(domain, problem, facts):
        yield coordinates  # and no other: one of its axes alone would look like a corridor
        return
    groups = sorted(_inferred_types(facts), key=len, reverse=True)
    for group in groups:
        adjacency = [fact for fact in facts if len(group.intersection(fact[1:])) > 1]
        if not adjacency or any(fact[0] in domain.fluents for fact in adjacency):
            continue
        typed = {types[name] for name in group & types.keys()} - {"object"}
        in_facts = set().union(*groups)
        unused = {name for name in types.keys() - in_facts if types[name] in typed}
        # Walls that no other fact mentions may have any neighbours, even in the next row.
        mentioned = {word for fact in set(facts).difference(adjacency) for word in fact[1:]}
        inner = [fact for fact in adjacency if mentioned.issuperset(group.intersection(fact[1:]))]
        order = [*types, *domain.constants]
        choices = (
            adjacency,
            inner,
            _without_odd_links(adjacency, group),
            *_without_jumps(adjacency, group),
        )
        distinct = filter(None, map(list, dict.fromkeys(map(tuple, choices))))
        embedded = (cells for chosen in distinct for cells in _embeddings(chosen, group, order))
        # Links do not say where a teleporter leads on the grid, or how separate rooms lie.
        named, has_jumps = _grid_by_names(adjacency, group)
        for cells in named if has_jumps else chain(embedded, named):
            off_board = frozenset(group.union(unused).difference(cells))
            yield Layout({(name,): cell for name, cell in cells.items()}, off_board)


def relations(adjacency: Iterable[Atom], cells: Container[str]) -> dict[Atom, list[CellName]]:
    """Group facts by their pattern, in which `{}` stands for each cell, and list their cells."""
    found = defaultdict(list)
    for predicate, *arguments in adjacency:
        pattern = predicate, *("{}" if word in cells else word for word in arguments)
        found[pattern].append(tuple(word for word in arguments if word in cells))
    return found


def _grid_by_names(adjacency: list[Atom], group: set[str]) -> tuple[list[dict[str, Cell]], bool]:
    """Return any grid that names give to rooms that are apart, and whether links surely jump."""
    found = relations(adjacency, group).values()
    cells = {name: _numbers(name) for keys in found for key in keys for name in key}
    names = {cell: name for name, cell in cells.items()}
    touching = {(a, names[b]) for a, cell in cells.items() for b in neighbours(cell) if b in names}
    kinds = [{(a, b) for a, b, *_ in keys} for keys in found]
    near = _neighbours(pair for pairs in kinds if pairs <= touching for pair in pairs)
    jumps = [pair for pairs in kinds if not pairs <= touching for pair in pairs]
    is_grid = len(names) == len(cells) and all(b in near[a] for a, b in touching)
    if not (touching and is_grid and touching.isdisjoint(jumps)):
        return [], False
    is_split = len(_reachable(min(touching)[0], near)) < len(cells)
    # One running number, as in c12, makes every step to the next row look like a jump.
    is_sure = all(re.search(r"\d\D+\d", name) for name in cells) and 2 * len(jumps) < len(touching)
    has_jumps = not all(near[a].keys() & near[b] for a, b in jumps)
    return [cells] if has_jumps or is_split else [], has_jumps and is_sure


def _without_jumps(adjacency: list[Atom], group: set[str]) -> Iterator[list[Atom]]:
    """Yield the links without each rare predicate whose cells are connected in other ways too."""
    for name, count in sorted(Counter(fact[0] for fact in adjacency).items()):
        if count <= _MOST_JUMPS * len(adjacency):
            kept = [fact for fact in adjacency if fact[0] != name]
            keys = (key for keys in relations(kept, group).values() for key in keys)
            ends = {
                word for fact in adjacency if fact[0] == name for word in group.intersection(fact)
            }
            if ends <= {*_reachable(min(ends), _neighbours(key[:2] for key in keys))}:
                yield kept


def _without_odd_links(adjacency: list[Atom], group: set[str]) -> list[Atom]:
    """Leave out the links that may be mistyped, so that the others fit a grid that shows them up.

    Such a link is alone between its cells where most have two, or its names take a rare step.
    """
    cells = {fact: [word for word in fact[1:] if word in group] for fact in adjacency}
    pairs = {fact: (each[0], each[1]) for fact, each in cells.items() if len(each) == 2}
    between = Counter(map(frozenset, pairs.values()))
    steps = Counter(_step_by_names(*pair) for pair in pairs.values())
    if sum(count > 1 for count in between.values()) > len(between) / 2:
        odd = {fact for fact, pair in pairs.items() if between[frozenset(pair)] == 1}
    else:
        odd = {fact for fact, pair in pairs.items() if steps[_step_by_names(*pair)] == 1}
    is_rare = len(odd) <= _MOST_ODD_LINKS
    return [fact for fact in adjacency if not (is_rare and fact in odd)]


def _inferred_types(facts: list[Atom]) -> list[set[str]]:
    """Infer types, by grouping the objects that can stand in the same argument of a predicate."""
    in_argument = defaultdict(set)
    for fact in facts:
        for position, name in enumerate(fact[1:]):
            in_argument[fact[0], position].add(name)
    groups: list[set[str]] = []
    for names in in_argument.values():
        joined = names.union(*(group for group in groups if group & names))
        groups = [group for group in groups if not group & names] + [joined]
    return groups


def _about_one_cell(domain: DomainInfo, problem: ProblemInfo) -> set[str]:
    """Return the predicates that only ever have the arguments of a fluent, as (target ?x ?y) has.

    A target's two coordinates may be consecutive numbers, or equal, but it orders no numbers.
    """
    alike, unlike = set[str](), set[str]()
    for formula in (*domain.schemas, *domain.derived, problem.goal):
        atoms = [each.tokens() for each in formula.descendants() if each.head in domain.predicates]
        places = [{*atom[1:]} for atom in atoms if atom[0] in domain.fluents]
        for name, *arguments in atoms:
            (alike if any(map({*arguments}.issubset, places)) else unlike).add(str(name))
    return alike - unlike


def _coordinate_layout(
    domain: DomainInfo, problem: ProblemInfo, facts: list[Atom]
) -> Layout | None:
    """Return a grid of coordinate pairs, if some static predicates put numbers in order."""
    others = domain.fluents | _about_one_cell(domain, problem)
    place = {name: number for number, name in enumerate(domain.constants | problem.objects)}
    static = [fact for fact in facts if fact[0] not in others and len(fact) == 3]
    pairs = relations(static, {word for fact in static for word in fact[1:]})
    by_size = sorted(pairs, key=lambda pattern: -len(pairs[pattern]))
    for first in by_size:
        checkpoint()
        edges, used = _Edges(), set[str]()
        for pattern in (first, *by_size):
            own = {(a, b) for a, b in pairs[pattern]}
            if _is_linear(edges | own):
                edges, used = edges | own, used | {pattern[0]}
        # Numbers count upwards in the order in which they are declared.
        paths = [p[:: 1 if place.get(p[0], 0) < place.get(p[-1], 0) else -1] for p in _paths(edges)]
        numbers = {name for each in paths for name in each}
        for pattern in by_size:  # facts that say "the same" or "two apart" relate numbers too
            own = {(a, b) for a, b in pairs[pattern]}
            if any(own == set(zip(each, each, strict=True)) for each in (*paths, [*numbers])):
                used.add(pattern[0])
            if any(
                own <= {*zip(c, c[2:], strict=False), *zip(c[2:], c, strict=False)} for c in paths
            ):
                used |= {pattern[0]} if len(own) >= min(map(len, paths)) - 2 else set()
        keys = (
            [w for w in fact[1:] if w in numbers] for fact in facts if fact[0] in domain.fluents
        )
        key = next((each for each in keys if len(each) == 2), None)
        if key and len(paths) in (1, 2) and first[0] in used:
            paths.sort(key=lambda each: key[0] not in each)
            grid = product(enumerate(paths[0]), enumerate(paths[-1]))
            cells: dict[CellName, Cell] = {(a, b): (row, column) for (row, a), (column, b) in grid}
            return Layout(cells, axes=tuple(paths), axis_predicates=frozenset(used))
    return None


def _neighbours(edges: Iterable[Sequence[str]]) -> dict[str, dict[str, None]]:
    near: dict[str, dict[str, None]] = defaultdict(dict)
    for first, second in edges:
        near[first][second] = near[second][first] = None
    return near


def _is_linear(edges: Collection[Sequence[str]]) -> bool:
    """Return whether the edges form only paths, as the edges along one axis of a grid do."""
    near = _neighbours(edges)
    is_thin = all(len(others) <= 2 and name not in others for name, others in near.items())
    return is_thin and sum(map(len, _paths(edges))) == len(near)


def _paths(edges: Collection[Sequence[str]]) -> list[list[str]]:
    near, paths, seen = _neighbours(edges), [], set[str]()
    for end in sorted(name for name, others in near.items() if len(others) == 1):
        if end not in seen:
            paths.append(_reachable(end, near))
            seen.update(paths[-1])
    return paths


def _reachable(first: str, near: dict[str, dict[str, None]]) -> list[str]:
    """Return the objects that are connected to the first, in breadth-first order."""
    order, seen = [first], {first}
    for name in order:
        order += (new := [other for other in near[name] if other not in seen])
        seen.update(new)
    return order


def _embeddings(
    adjacency: list[Atom], group: set[str], order: list[str]
) -> Iterator[dict[str, Cell]]:
    """Yield the cells of each connected part of the graph that fits on a square grid."""
    found = relations(adjacency, group)
    steps = _allowed_steps({p: keys for p, keys in found.items() if len(keys[0]) == 2})
    lines = defaultdict(list)
    for key in (key for keys in found.values() for key in keys):
        for name in key:
            lines[name].append(key)
    near, parts, seen = _neighbours(steps), [], set[str]()
    for name in order:
        if name in near and name not in seen:
            parts.append(_reachable(name, near))
            seen.update(parts[-1])
    for part in sorted(parts, key=len, reverse=True):
        for needs_adjacency in (True, False):  # a missing fact is easier to name on a grid
            if cells := _embedded(part, near, steps, lines, needs_adjacency=needs_adjacency):
                yield cells
                break


def _allowed_steps(pairs: dict[Atom, list[CellName]]) -> dict[tuple[str, str], set[Cell]]:
    """Return the steps on the grid that may lie between each two cells that are neighbours."""
    units: list[_Edges] = []
    near = _neighbours([])
    for keys in sorted(pairs.values(), key=lambda keys: -len(set(map(frozenset, keys)))):
        # A grid has no triangle, so adjacency that close one are between cells that are two apart.
        if not any(a == b or (b not in near[a] and near[a].keys() & near[b]) for a, b in keys):
            units.append({(a, b) for a, b in keys})
            near = _neighbours(chain.from_iterable(units))
    steps = {(a, b): set(_UNIT_STEPS) for a in near for b in near[a]}
    linear = [edges for edges in units if _is_linear(edges)]
    one_way = [edges for edges in linear if not any((b, a) in edges for a, b in edges)]
    axes: list[_Edges] = []  # for each axis, its adjacency in one direction, or else in both
    for edges in one_way or linear:
        if not any(axis & edges or axis & {(b, a) for a, b in edges} for axis in axes):
            axes.append(edges)
    for edges, (down, right) in zip(axes, _UNIT_STEPS[:2], strict=False):
        for a, b in edges if one_way or len(axes) > 1 else ():
            signs = (1,) if one_way else (1, -1)
            steps[a, b] = {(down * sign, right * sign) for sign in signs}
            steps[b, a] = {(-down * sign, -right * sign) for sign in signs}
    return steps


def _embedded(
    part: list[str],
    near: dict[str, dict[str, None]],
    steps: dict[tuple[str, str], set[Cell]],
    lines: dict[str, list[CellName]],
    *,
    needs_adjacency: bool,
) -> dict[str, Cell] | None:
    """Place the objects one by one, by backtracking, so that every edge is a step on the grid."""
    cells, names = {part[0]: (0, 0)}, {(0, 0): part[0]}

    def places(name: str) -> Iterator[Cell]:
        placed = [other for other in near[name] if other in cells]
        options = set.intersection(*({_plus(cells[o], s) for s in steps[o, name]} for o in placed))
        hinted = _plus(cells[placed[0]], _step_by_names(placed[0], name))
        for cell in sorted(options - names.keys(), key=lambda cell: (cell != hinted, cell)):
            touching = {names[each] for each in neighbours(cell) if each in names}
            in_lines = (
                [cells.get(other, cell) for other in key]
                for key in lines[name]
                if all(other in cells or other == name for other in key)
            )
            is_straight = all(
                min(map(len, map(set, zip(*line, strict=True)))) == 1 for line in in_lines
            )
            if is_straight and (not needs_adjacency or touching.issubset(placed)):
                yield cell

    choices = [iter(list(places(part[1])))]
    for _ in range(_MOST_PLACEMENTS + len(part)):
        checkpoint()
        name = part[len(choices)]
        if name in cells:
            del names[cells.pop(name)]
        if (cell := next(choices[-1], None)) is None:
            choices.pop()
            if not choices:
                return None
            continue
        cells[name], names[cell] = cell, name
        if len(cells) == len(part):
            return cells
        choices.append(iter(list(places(part[len(cells)]))))
    return None


def _step_by_names(first: str, second: str) -> Cell:
    (row, column), (other_row, other_column) = _numbers(first), _numbers(second)
    return other_row - row, other_column - column


def _numbers(name: str) -> Cell:
    """Guess a cell's place from a name such as pos-3-4, l34 or c4."""
    match re.findall(r"\d{1,6}", name):
        case [*_, row, column]:
            return int(row), int(column)
        case [digits] if half := len(digits) // 2:
            return int(digits[:half]), int(digits[half:])
        case [digit]:
            return ord(name[0]), int(digit)
    return ord(name[0]), 0


def _plus(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]
