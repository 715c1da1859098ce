"""Lists the ways to choose the player, the boxes, the targets and the walls among some facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, product, repeat
from typing import NamedTuple

from ...game.level import Cell
from ...pddl.domain_info import DomainInfo
from ...pddl.parser import Expression
from ...support.stopping import checkpoint
from ..problem_info import Atom, ProblemInfo
from .cell_sets import Cells
from .encoding import CELL, SECOND
from .layout import Layout

_MOST_SETS = 4
_NO_PLAYER = "clear|free|empty|vacant"


class Located(NamedTuple):
    """An atom, its pattern, and the one cell that it names, if it names any."""

    atom: Atom
    pattern: Atom
    cell: Cell | None


def tested_predicates(domain: DomainInfo, problem: ProblemInfo) -> set[str]:
    """Return the predicates that a condition or the goal asks about. No other affects the play."""
    in_the_goal = {atom.head for atom in (problem.goal, *problem.goal.descendants())}
    return domain.tested | in_the_goal


class ProblemOnGrid:
    """A problem's facts, seen on one layout of its cells."""

    def __init__(self, domain: DomainInfo, problem: ProblemInfo, layout: Layout) -> None:
        self.domain, self.problem, self.layout = domain, problem, layout
        self.grid = frozenset(layout.cells.values())
        self.tested = tested_predicates(domain, problem)
        on_board = (fact for fact in problem.facts if layout.off_board.isdisjoint(fact[1:]))
        self.facts = list(filter(None, map(self.located, sorted(on_board))))

    def located(self, atom: Atom) -> Located | None:
        """Return an atom with its pattern and its cell, or None if it relates several cells."""
        name = tuple(word for word in atom[1:] if word in self.layout.objects)
        if not name:
            return Located(atom, atom, None)
        marks: Iterator[str] = iter((CELL, SECOND))
        if not self.layout.axes and len(set(name)) == 1:  # as in (same a a)
            name, marks = name[:1], repeat(CELL)
        if name not in self.layout.cells or atom[0] in self.layout.axis_predicates:
            return None
        pattern = atom[0], *(next(marks) if word in name else word for word in atom[1:])
        return Located(atom, pattern, self.layout.cells[name])

    @cached_property
    def piece_groups(self) -> list[dict[str, Cell]]:
        """The objects that stand on one cell each, such as named boxes, grouped by signature."""
        objects, in_goal = self.problem.objects, set(self.problem.goal.tokens())
        placings, marks = defaultdict(list), defaultdict(set)
        for atom, pattern, cell in self.facts:
            for name in objects.keys() & pattern[1:]:
                if cell:
                    placings[name].append((atom[0], cell))
                elif atom[0] not in self.domain.fluents:
                    marks[name].add(atom[0])
        counts = Counter(fact.atom[0] for fact in self.facts if fact.cell)
        groups: dict[object, dict[str, Cell]] = defaultdict(dict)
        for name, kind in objects.items():
            if len({cell for _, cell in placings[name]}) == 1:
                predicate, cell = max(placings[name], key=lambda placing: counts[placing[0]])
                signature = kind, frozenset(marks[name]), name in in_goal, predicate
                groups[signature][name] = cell
        return list(groups.values())

    @cached_property
    def cells_by_type(self) -> dict[str, set[Cell]]:
        """The cells of each type, if a cell is one object."""
        by_type = defaultdict(set)
        for (name, *second), cell in self.layout.cells.items():
            if not second:
                by_type[self.problem.objects.get(name, "object")].add(cell)
        return by_type

    def boards(self) -> Iterator[dict[Cell, Cells]]:
        """Yield the board for each choice of the player, the boxes, the targets and the walls."""
        fluent, static = self._cell_sets()
        sets = list(dict.fromkeys(fluent + static))
        players = [each for each in dict.fromkeys(fluent) if len(each) == 1]
        unions = [first | second for first, second in combinations(fluent, 2) if not first & second]
        possible_targets = [*self._goal_cells(), *static, *fluent]
        possible_walls = [frozenset[Cell](), *sets, *(self.grid - each for each in sets)]
        seen = set()
        for player, boxes, targets in product(players, sets + unions, possible_targets):
            checkpoint()
            if len(boxes) != len(targets) or player & boxes:
                continue
            for walls in (each - player - boxes for each in possible_walls):
                if not walls & targets and (player, boxes, targets, walls) not in seen:
                    seen.add((player, boxes, targets, walls))
                    yield {
                        c: Cells.holding(
                            wall=c in walls, player=c in player, box=c in boxes, target=c in targets
                        )
                        for c in self.grid
                    }

    def _cell_sets(self) -> tuple[list[frozenset[Cell]], list[frozenset[Cell]]]:
        """Return the cells of each fluent pattern, and those of each static pattern or type."""
        group_of = {name: f"{{{n}}}" for n, group in enumerate(self.piece_groups) for name in group}
        cells = defaultdict(set)
        for _, pattern, cell in self.facts:
            if cell:
                general = pattern[0], *(group_of.get(word, word) for word in pattern[1:])
                cells[general].add(cell)
        effects = ({*schema.field(":effect").tokens()} for schema in self.domain.schemas)
        changes = Counter[str](word for words in effects for word in words)
        # The single fact that the most actions change is the likeliest to be the player's.
        single = [k for k in cells if len(cells[k]) == 1]
        single.sort(key=lambda k: (-changes[k[0]], bool(re.search(_NO_PLAYER, k[0]))))
        ranked = dict.fromkeys([*single, *cells])
        fluent = [frozenset(cells[k]) for k in ranked if k[0] in self.domain.fluents]
        # A predicate with a set for each of many objects, as for each row, places no piece.
        few = {name for name, n in Counter(k[0] for k in cells).items() if n <= _MOST_SETS}
        static = [frozenset(v) for k, v in cells.items() if k[0] in few - self.domain.fluents]
        return fluent, static + list(map(frozenset, self.cells_by_type.values()))

    def _goal_cells(self) -> list[frozenset[Cell]]:
        """Return the cells that the goal's positive literals name, and all that it names."""

        def cells(atoms: Iterable[Expression]) -> frozenset[Cell]:
            found = (self.located(tuple(map(str, atom))) for atom in atoms if not atom.children())
            return frozenset(each.cell for each in found if each and each.cell)

        goal = self.problem.goal
        return [cells(goal.conjuncts()), cells([goal, *goal.descendants()])]
