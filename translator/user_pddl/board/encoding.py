"""Works out which facts of an example are the player, the boxes, the targets and the walls.

Every fact about one cell belongs to a family, such as `(clear CELL)`. A reading chooses the player,
the boxes, the targets and the walls so that each family covers a set of cells with a plain meaning,
such as "the floor without a box". A set is written as the XSB symbols of its cells.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, permutations, product
from typing import NamedTuple

from ...game.level import Cell
from ...pddl.domain_info import DomainInfo
from ...pddl.parser import Expression
from ...support.text import one_line
from ..interpreter import Task
from ..problem_info import Atom, ProblemInfo, atom_text
from .layout import Key, Layout

CELL, SECOND, THING = "{cell}", "{second}", "{thing}"
"""In a pattern: the cell or its two coordinates, and the named box, target or wall on it."""
PLAYER, BOXES, TARGETS, WALLS, FLOOR = "@+", "$*", ".*+", "#", " .$*@+"
# The plainest come first, since an example that lacks some symbol fits several.
CELL_SETS = (
    *(PLAYER, BOXES, TARGETS, FLOOR, " .", " .@+", "$*@+", " $@", WALLS, "#$*", "#$*@+"),
    *("*", "$", ".+", ".", "+", "@", " ", " @", " .$*"),
    *(f"#{symbols}" for symbols in (FLOOR, " $@", " .", " .@+", " .$*")),
)
OWN_TARGETS = "the goal gives each box a target of its own, which is another game"
_KIND_NAMES = {BOXES: "box", TARGETS: "target", WALLS: "wall"}


class Family(NamedTuple):
    """A fact, or a goal literal, for each cell of a set."""

    pattern: Atom
    options: tuple[str, ...]
    """The sets that fit the example. The first is in use, and an empty one writes no fact."""
    kind: str = ""
    """If the pattern has a named thing: the set over which those things are numbered."""


@dataclass(frozen=True)
class Reading:
    """One way to understand an example."""

    layout: Layout
    symbols: dict[Cell, str]
    """The XSB symbol of each of the example's cells."""
    things: dict[str, tuple[str, Cell]]
    """For each named box, target or wall: its set, and its cell."""
    types: list[Family]
    """Each pattern is the type of some cells."""
    facts: list[Family]
    constant_facts: list[Atom]
    goals: list[Family]
    constant_goals: list[Expression]
    box_on_each_target: Atom
    """If the goal asks for any named box on each target: the pattern of a box's place."""
    not_understood: list[str]

    def cells(self, symbols: str) -> frozenset[Cell]:
        """Return the example's cells that have one of these symbols."""
        return frozenset(cell for cell, symbol in self.symbols.items() if symbol in symbols)

    def thing_name(self, name: str) -> str:
        """Return what a template calls one of the example's things."""
        kind, cell = self.things[name]
        return f"{_KIND_NAMES[kind]}{sorted(self.cells(kind)).index(cell) + 1}"


def thing_prefix(kind: str) -> str:
    """Return the start of the names that a template gives to the things of a set."""
    return _KIND_NAMES[kind]


class ExampleReader:
    """Finds the readings of one example on one layout."""

    def __init__(self, domain: DomainInfo, problem: ProblemInfo, layout: Layout) -> None:
        self._domain, self._problem, self._layout = domain, problem, layout
        self._grid = frozenset(layout.cells.values())
        facts = (fact for fact in problem.facts if layout.off_board.isdisjoint(fact[1:]))
        self._facts = [(fact, *split) for fact in facts if (split := self._split(fact))]
        self._goal_words = set(problem.goal.tokens())
        self._kinds = self._find_kinds()

    def readings(self) -> list[Reading]:
        """Return a reading for each choice of roles, those that understand the most first."""
        found = [self._reading(symbols) for symbols in self._boards()]
        return sorted(found, key=lambda reading: len(reading.not_understood))

    def _split(self, atom: Atom) -> tuple[Atom, Cell | None] | None:
        """Return an atom's pattern and its cell, if it has one. A link gives None."""
        key = tuple(word for word in atom[1:] if word in self._layout.objects)
        if not key:
            return atom, None
        if key not in self._layout.cells or atom[0] in self._layout.chain_predicates:
            return None
        marks = iter((CELL, SECOND))
        pattern = atom[0], *(next(marks) if word in key else word for word in atom[1:])
        return pattern, self._layout.cells[key]

    def _find_kinds(self) -> list[dict[str, Cell]]:
        """Group the objects that stand on one cell each, such as named boxes, by likeness."""
        places, marks = defaultdict(set), defaultdict(set)
        for fact, pattern, cell in self._facts:
            for name in self._problem.objects.keys() & pattern[1:]:
                if cell:
                    places[name].add(cell)
                elif fact[0] not in self._domain.fluents:
                    marks[name].add(fact[0])
        commonest = Counter(pattern[0] for _, pattern, cell in self._facts if cell)
        kinds: dict[object, dict[str, Cell]] = defaultdict(dict)
        for name in (name for name in self._problem.objects if len(places[name]) == 1):
            located = (p[0] for _, p, cell in self._facts if cell and name in p[1:])
            likeness = self._problem.objects[name], *sorted(marks[name]), name in self._goal_words
            kinds[likeness, max(located, key=commonest.__getitem__)][name] = min(places[name])
        return list(kinds.values())

    def _boards(self) -> Iterator[dict[Cell, str]]:
        """Yield the board for each choice of the player, the boxes, the targets and the walls."""
        kind_of = {name: f"{{{n}}}" for n, kind in enumerate(self._kinds) for name in kind}
        families = defaultdict(set)
        for _, pattern, cell in self._facts:
            if cell:
                general = pattern[0], *(kind_of.get(word, word) for word in pattern[1:])
                families[general].add(cell)
        fluent = [frozenset(v) for k, v in families.items() if k[0] in self._domain.fluents]
        static = [frozenset(v) for k, v in families.items() if k[0] not in self._domain.fluents]
        static += (frozenset(cells) for cells in self._cells_by_type().values())
        sets, grid = list(dict.fromkeys(fluent + static)), self._grid
        players = [each for each in sets if len(each) == 1]
        boxes = sets + [
            first | second for first, second in combinations(fluent, 2) if not first & second
        ]
        targets = [*self._goal_cells(), *static, *fluent]
        seen = set()
        for player, box_cells, target_cells in product(players, boxes, targets):
            if len(box_cells) == len(target_cells) and not player & box_cells:
                pieces = player | box_cells
                for walls in (
                    frozenset[Cell](),
                    *(s - pieces for s in sets),
                    *(grid - s - pieces for s in sets),
                ):
                    if (
                        not walls & target_cells
                        and (roles := (player, box_cells, target_cells, walls)) not in seen
                    ):
                        seen.add(roles)
                        yield {cell: _symbol(cell, *roles) for cell in grid}

    def _goal_cells(self) -> list[frozenset[Cell]]:
        """Return the cells that the goal's positive literals name, and all that it names."""

        def cells(atoms: Iterable[Expression]) -> frozenset[Cell]:
            split = (self._split(tuple(map(str, atom))) for atom in atoms if not atom.children())
            return frozenset(each[1] for each in split if each and each[1])

        goal = self._problem.goal
        return [cells(goal.conjuncts()), cells([goal, *goal.descendants()])]

    def _cells_by_type(self) -> dict[str, set[Cell]]:
        by_type = defaultdict(set)
        for (name, *second), cell in self._layout.cells.items():
            if not second:
                by_type[self._problem.objects.get(name, "object")].add(cell)
        return by_type

    def _reading(self, symbols: dict[Cell, str]) -> Reading:
        reading = Reading(self._layout, symbols, {}, [], [], [], [], [], (), [])
        for kind, places in product(_KIND_NAMES, self._kinds):
            is_new = kind not in (each for each, _ in reading.things.values())
            if is_new and sorted(places.values()) == sorted(reading.cells(kind)):
                reading.things.update({name: (kind, cell) for name, cell in places.items()})
        for type_name, cells in self._cells_by_type().items():
            static = (FLOOR, f"#{FLOOR}", WALLS, TARGETS, " $@", "# $@")
            if options := self._options(reading, cells, static):
                reading.types.append(Family((type_name,), options[:1]))
            else:
                reading.not_understood.append(f"the cells of type {type_name}")
        reading.facts.extend(self._families(reading, self._facts, reading.constant_facts))
        reading = self._with_goal(reading)
        players = {family.pattern for family in reading.facts if family.options[0] == PLAYER}
        if not players:
            reading.not_understood.append("the lack of a fact for the player's cell")
        if not any(family.options[0] in (BOXES, "$", "*") for family in reading.facts):
            reading.not_understood.append("the lack of a fact for each box's cell")
        if any(goal.pattern in players for goal in reading.goals):
            reading.not_understood.append("the goal, which is about the player")
        reading.facts.extend(self._families_without_facts(reading))
        return reading

    def _families(
        self,
        reading: Reading,
        atoms: Iterable[tuple[Atom, Atom, Cell | None]],
        constant: list[Atom],
    ) -> Iterator[Family]:
        """Yield the families of some atoms. Those about no cell are added to `constant`."""
        members: dict[tuple[Atom, str], dict[Cell, Atom]] = defaultdict(dict)
        for atom, pattern, cell in atoms:
            names = [word for word in pattern[1:] if word in reading.things]
            kind, place = reading.things[names[0]] if names else ("", cell)
            if not place:
                constant.append(atom)
            elif names[1:] or cell not in (None, place):
                reading.not_understood.append(self._with_line(atom))
            else:
                general = pattern[0], *(THING if word in names else word for word in pattern[1:])
                members[general, kind][place] = atom
        for (pattern, kind), own in members.items():
            allowed = [each for each in CELL_SETS if not kind or set(each) <= set(kind)]
            if options := self._options(reading, own.keys(), allowed):
                yield Family(pattern, options, kind)
            else:
                reading.not_understood.extend(self._misfits(reading, own, pattern))

    def _options(
        self, reading: Reading, cells: Collection[Cell], sets: Iterable[str]
    ) -> tuple[str, ...]:
        present, absent = {reading.symbols[cell] for cell in cells}, set[str]()
        absent.update(reading.symbols[cell] for cell in self._grid.difference(cells))
        # Where walls are no objects of the example, they are none in the template either.
        can_wall = self._layout.chains or WALLS in present | absent
        usable = (each for each in sets if can_wall or WALLS not in each)
        return tuple(each for each in usable if present <= set(each) and absent.isdisjoint(each))

    def _misfits(self, reading: Reading, own: dict[Cell, Atom], pattern: Atom) -> list[str]:
        """Name the facts by which a family differs from the set that it is nearest to."""
        nearest = min(map(reading.cells, CELL_SETS), key=lambda cells: len(cells ^ own.keys()))
        keys = {cell: key for key, cell in self._layout.cells.items()}
        missing = (filled(pattern, keys[cell]) for cell in sorted(nearest - own.keys()))
        extra = [self._with_line(own[cell]) for cell in sorted(own.keys() - nearest)]
        return extra + [f"the lack of {atom_text(atom)}" for atom in missing] or [pattern[0]]

    def _with_line(self, atom: Atom) -> str:
        line = self._problem.facts.get(atom)
        return f"{atom_text(atom)} on line {line}" if line else f"the goal {atom_text(atom)}"

    def _with_goal(self, reading: Reading) -> Reading:
        """Read the goal: as families of literals, as any box on each target, or as it stands."""
        literals, about_boxes = [], []
        particular = self._layout.objects | self._layout.off_board | reading.things.keys()
        for part in self._problem.goal.conjuncts():
            atom = part.children()[0] if part.head == "not" and part.children() else part
            words = {
                word
                for each in (atom, *atom.descendants())
                for word in each[1:]
                if isinstance(word, str)
            }
            split = None if atom.children() else self._split(tuple(map(str, atom)))
            if particular.isdisjoint(words):
                reading.constant_goals.append(part)
            elif split and not (split[1] and words & reading.things.keys()):
                sign = "" if atom is part else "not "
                literals.append(
                    (tuple(map(str, atom)), (sign + split[0][0], *split[0][1:]), split[1])
                )
            else:
                about_boxes.append(part)
        for family in self._families(reading, literals, []):
            if options := tuple(
                o for o in family.options if o in (TARGETS, " $@", "$", family.kind)
            ):
                reading.goals.append(family._replace(options=options[:1]))
            else:
                reading.not_understood.append(f"the goal's {family.pattern[0]} atoms")
        return self._with_box_goal(reading, about_boxes) if about_boxes else reading

    def _with_box_goal(self, reading: Reading, parts: list[Expression]) -> Reading:
        """Accept goals about named boxes if they hold exactly when every target has any box."""
        places = (f.pattern for f in reading.facts if f.options[0] == f.kind == BOXES)
        pattern = next((each for each in places if CELL in each), None)
        names = [name for name, (kind, _) in reading.things.items() if kind == BOXES]
        keys = {cell: key for key, cell in self._layout.cells.items()}
        task = Task(self._domain, self._problem)

        def holds(cells: Sequence[Cell]) -> bool:
            boxes = zip(names, cells, strict=True)
            atoms = task.static | {filled(pattern or (), keys[cell], name) for name, cell in boxes}
            return all(task.holds(part, {}, atoms) for part in parts)

        targets, (player,) = sorted(reading.cells(TARGETS)), reading.cells(PLAYER)
        elsewhere = min(reading.cells(" $@"), default=player)
        orders = list(islice(permutations(targets), 120))
        orders += (tuple(targets[n:] + targets[:n]) for n in range(len(targets)))
        misses = ([elsewhere if cell == gap else cell for cell in targets] for gap in targets)
        if pattern and all(map(holds, orders)) and not any(map(holds, misses)):
            return replace(reading, box_on_each_target=pattern)
        if pattern and len(names) > 1 and all(not part.children() for part in parts):
            reading.not_understood.append(OWN_TARGETS)
        else:
            reading.not_understood.append(f"the goal {one_line(str(parts[0]), 80)}")
        return reading

    def _families_without_facts(self, reading: Reading) -> Iterator[Family]:
        """Yield a family for each predicate that only other boards may have, as `at-goal`."""
        domain, types = self._domain, self._domain.constants | self._problem.objects
        in_use = {fact[0] for fact, *_ in self._facts} | self._layout.chain_predicates
        in_use |= {axiom.children()[0].head for axiom in domain.derived}
        key = next(iter(self._layout.cells))
        choices = {CELL: types.get(key[0], "object"), SECOND: types.get(key[-1], "object")}
        boxes = [name for name, (kind, _) in reading.things.items() if kind == BOXES]
        if boxes:
            choices[THING] = types[boxes[0]]
        choices |= {n: types[n] for kind in self._kinds for n in kind if n not in reading.things}
        place = (CELL, SECOND)[: len(key)]
        for name in (name for name in domain.predicates if name not in in_use):
            wanted = domain.argument_types(name)
            for arguments in permutations(choices, len(wanted)) if len(wanted) <= 3 else ():
                fits = all(map(domain.accepts, wanted, map(choices.__getitem__, arguments)))
                if fits and tuple(a for a in arguments if a in (CELL, SECOND)) in (place, ()):
                    pattern, kind = (name, *arguments), BOXES if THING in arguments else ""
                    sets = ("*", "+") if name in domain.fluents else (WALLS,)
                    options = [o for o in self._options(reading, (), sets) if not kind or o == "*"]
                    is_goal = any(goal.pattern == pattern for goal in reading.goals)
                    if options:
                        yield Family(pattern, (*options, "") if is_goal else ("", *options), kind)


def filled(pattern: Atom, key: Key, thing: str = "") -> Atom:
    """Return the atom that a pattern stands for, given a cell's objects and a thing's name."""
    values = {CELL: key[0], SECOND: key[-1], THING: thing}
    return tuple(values.get(word, word) for word in pattern)


def _symbol(cell: Cell, *roles: frozenset[Cell]) -> str:
    player, boxes, targets, walls = (cell in each for each in roles)
    return WALLS if walls else ("@+" if player else "$*" if boxes else " .")[targets]
