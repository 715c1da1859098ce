"""Turns the encoding of an example into a Jinja template that a person can read and mend."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ...pddl.domain_info import DomainInfo
from ..board.cell_sets import Cells
from ..board.encoding import LINES, PIECE, ROLE_NAMES, CellFacts, Encoding, filled
from ..board.layout import Layout, relations
from ..problem_info import Atom, ProblemInfo, atom_text
from .adjacency import Adjacency, AdjacencyRule
from .domain import Coordinate

_NOT_BOX, _NOT_PLAYER, _NOT_TARGET = "cell not in boxes", "cell != player", "cell not in targets"
_FLOOR_CONDITIONS: dict[Cells, tuple[str, ...]] = {
    Cells.FLOOR: (),
    Cells.CLEAR: (_NOT_BOX, _NOT_PLAYER),
    Cells.WITHOUT_BOX: (_NOT_BOX,),
    Cells.WITHOUT_PLAYER: (_NOT_PLAYER,),
    Cells.NON_TARGETS: (_NOT_TARGET,),
    Cells.EMPTY_FLOOR: (_NOT_BOX, _NOT_PLAYER, _NOT_TARGET),
    Cells.NON_TARGETS_WITHOUT_BOX: (_NOT_BOX, _NOT_TARGET),
}
# For each set of cells: the list to loop over, and then the conditions on its members.
_LOOPS: dict[Cells, tuple[str, ...]] = {
    Cells.PLAYER: ("[player]",),
    Cells.BOXES: ("boxes",),
    Cells.TARGETS: ("targets",),
    Cells.WALLS: ("walls",),
    Cells.OCCUPIED: ("boxes + [player]",),
    Cells.WALLS | Cells.BOXES: ("walls + boxes",),
    Cells.WALLS | Cells.OCCUPIED: ("walls + boxes + [player]",),
    Cells.BOXES_ON_TARGET: ("boxes", "cell in targets"),
    Cells.BOXES_OFF_TARGET: ("boxes", _NOT_TARGET),
    Cells.PLAYER_ON_TARGET: ("[player]", "cell in targets"),
    Cells.PLAYER_OFF_TARGET: ("[player]", _NOT_TARGET),
    Cells.TARGETS_WITHOUT_BOX: ("targets", _NOT_BOX),
    Cells.EMPTY_TARGETS: ("targets", _NOT_BOX, _NOT_PLAYER),
    **{cells: ("cells", *tests) for cells, tests in _FLOOR_CONDITIONS.items()},
    **{
        Cells.WALLS | cells: ("cells + walls", *tests) for cells, tests in _FLOOR_CONDITIONS.items()
    },
}
_HEADER = (
    '{# Learned from an example problem. "Your own domain" in the docs lists the variables. -#}'
)


def write_template(
    domain: DomainInfo, problem: ProblemInfo, encoding: Encoding, adjacency: Adjacency
) -> tuple[str, ...]:
    """Return the lines of a template that writes any level in the encoding of the example."""
    writer = _Writer(domain, problem, encoding)
    init = [
        *map(atom_text, encoding.constant_facts),
        *map(atom_text, adjacency.made_up(encoding.constant_facts)),
        *(
            str(each)
            for each in problem.assignments
            if encoding.board_objects.isdisjoint(each.tokens())
        ),
        *filter(None, map(writer.loop_for, encoding.facts)),
        *(line for rule in adjacency.rules for line in _adjacency_lines(rule)),
        *writer.number_facts(),
    ]
    goal = [
        *map(str, encoding.constant_goals),
        *map(writer.loop_for, encoding.goals),
        *filter(None, ["\n    ".join(writer.box_goal())]),
    ]
    return (
        _HEADER,
        "(define (problem level)",
        "  (:domain {{ domain }})",
        *_section("(:objects", writer.objects(adjacency.counterparts), ")"),
        *_section("(:init", init, ")"),
        *_section("(:goal (and", goal, "))"),
        *([f"  {problem.metric}"] if problem.metric else []),
        ")\n",
    )


def coordinates_of(layout: Layout) -> tuple[Coordinate, ...]:
    """Return how a template writes the two coordinates of a cell, if a cell has any."""
    axes = (1, 0) if layout.symmetry.swaps_axes else (0, 1)
    return tuple(
        Coordinate(("row", "column")[axis] if layout.axes[1:] else "n", axis, sign < 0)
        for axis, sign in zip(axes, layout.symmetry[:2], strict=True)
        if layout.axes
    )


def _section(opening: str, lines: Iterable[str], closing: str) -> list[str]:
    return [f"  {opening}", *(f"    {line}" for line in lines), f"  {closing}"]


def _loop(variables: str, items: str, body: str, conditions: Sequence[str] = ()) -> str:
    condition = f" if {' and '.join(conditions)}" if conditions else ""
    return f"{{% for {variables} in {items}{condition} %}}{body} {{% endfor %}}"


def _adjacency_lines(rule: AdjacencyRule) -> Iterator[str]:
    names = "abc"[: max(rule.places) + 1]
    arguments = (f"{{{{ {names[place]} }}}}" for place in rule.places)
    fact = atom_text(next(arguments) if word == "{}" else word for word in rule.pattern)
    is_on_floor = len(rule.on_floor) == len(names)
    conditions = [] if is_on_floor else [f"{names[place]} in cells" for place in rule.on_floor]
    for direction in sorted(rule.directions):
        arguments_of_lines = f'"{direction.name.lower()}", {len(names)}'
        lines = f"lines({'cells' if is_on_floor else 'cells + walls'}, {arguments_of_lines})"
        yield _loop(", ".join(names), lines, fact, conditions)


class _Writer:
    def __init__(self, domain: DomainInfo, problem: ProblemInfo, encoding: Encoding) -> None:
        self._domain, self._problem, self._encoding = domain, problem, encoding
        self._layout = layout = encoding.layout
        self._axes = ["column", "row"] if layout.symmetry.swaps_axes else ["row", "column"]
        self._is_square = len(layout.axes) == 1

    def objects(self, counterparts: dict[str, str]) -> Iterator[str]:
        """Yield the declarations. Those without a type come last, where they stay without one."""
        types, encoding = self._problem.objects, self._encoding
        lines, board_objects = defaultdict(list), encoding.board_objects
        for facts in encoding.types:
            items, *conditions = _LOOPS[facts.cells]
            lines[facts.pattern[0]].append(_loop("cell", items, "{{ cell }}", conditions))
        for in_order, (prefix, numbers) in zip(self._layout.axes, self._numbers(), strict=False):
            lines[types.get(in_order[0], "object")].append(
                _loop("i", numbers, f"{prefix}{{{{ i }}}}")
            )
        line_types = {
            m: types[min(o.values())] for p, o in encoding.lines.items() for m in p if m in LINES
        }
        for mark, type_name in line_types.items():
            axis = mark.strip("{}")
            lines[type_name].append(_loop("i", f"{axis}s", f"{axis}{{{{ i }}}}"))
        type_of_role = {piece.role: types[name] for name, piece in encoding.pieces.items()}
        for role, type_name in type_of_role.items():
            lines[type_name].append(_loop("cell", _LOOPS[role][0], _piece(role)))
        for name in types:
            if name not in board_objects:
                lines[types[name]].append(f"{name} ")
        for own, other in counterparts.items():
            if other not in types and other not in self._domain.constants:
                lines[(self._domain.constants | types)[own]].append(f"{other} ")
        for type_name in sorted(lines, key=lambda each: each == "object"):
            yield (
                "".join(lines[type_name]) + ("" if type_name == "object" else f"- {type_name}")
            ).strip()

    def loop_for(self, facts: CellFacts) -> str:
        """Return the loop that writes the facts for a set of cells, or nothing for an empty set."""
        if not (cells := facts.cells):
            return ""
        if cells == Cells.PLAYER:
            return self._atom(facts.pattern, "player")
        items, *conditions = _LOOPS[cells]
        if not facts.role:
            # With one list of numbers for both axes, a teleport could reach all of their square.
            items = items.replace("walls", "square_walls") if self._is_square else items
            return _loop("cell", items, self._atom(facts.pattern), conditions)
        body = self._atom(facts.pattern, piece=_piece(facts.role))
        if cells != facts.role:  # the condition stands inside, so that the numbering stays
            test = " and ".join([f"cell in {items}", *conditions])
            body = f"{{% if {test} %}}{body}{{% endif %}}"
        return _loop("cell", _LOOPS[facts.role][0], body)

    def box_goal(self) -> Iterator[str]:
        """Yield the goal that every named box is on some target, or on its own."""
        if not (pattern := self._encoding.box_on_each_target):
            return
        if self._encoding.own_targets:
            yield _loop("cell", "own_targets", self._atom(pattern, piece=_piece(Cells.BOXES)))
            return
        types = self._domain.constants | self._problem.objects
        boxes = self._encoding.names_of(Cells.BOXES)
        kind = types[boxes[0]]
        marks = [
            f.pattern
            for f in self._encoding.facts
            if f.role == Cells.BOXES and f.pattern[1:] == (PIECE,)
        ]
        marks = [mark for mark in marks if mark[0] not in self._domain.fluents]
        yield "{%- if boxes | length == 1 %}"
        yield _loop("cell", "targets", self._atom(pattern, piece="box1"))
        yield "{%- else %}"
        if marks or all(name in boxes for name in types if self._domain.accepts(kind, types[name])):
            # Fast Downward would multiply out a conjunction of disjunctions, but not this.
            others = f"(not ({marks[0][0]} ?box)) " if marks else ""
            places = _loop("cell", "targets", self._atom(pattern, piece="?box"))
            yield f"(forall (?box{'' if kind == 'object' else f' - {kind}'}) (or {others}{places}))"
        else:
            any_box = _loop("box", "boxes", self._atom(pattern, piece=_piece(Cells.BOXES)))
            yield _loop("cell", "targets", f"(or {any_box})")
        yield "{%- endif %}"

    def number_facts(self) -> Iterator[str]:
        """For coordinates, yield the loops for the facts about numbers, such as successors."""
        for in_order, (prefix, numbers) in zip(self._layout.axes, self._numbers(), strict=False):
            index = {name: position for position, name in enumerate(in_order)}
            facts = (fact for fact in self._problem.facts if index.keys() & fact[1:])
            for pattern, keys in relations(facts, index).items():
                is_about_numbers = len(pattern) == 2 or pattern[0] in self._layout.axis_predicates
                gaps = {index[key[-1]] - index[key[0]] for key in keys} if is_about_numbers else ()
                for gap in sorted(gaps):
                    other = f"i {'-' if gap < 0 else '+'} {abs(gap)}"
                    words = (f"{prefix}{{{{ {each} }}}}" for each in ("i", other))
                    fact = atom_text(next(words) if word == "{}" else word for word in pattern)
                    yield _loop("i", numbers, fact, [f"{other} in {numbers}"] if gap else [])

    def _numbers(self) -> list[tuple[str, str]]:
        """Return, for each axis, the start of its numbers' names, and their values."""
        if self._is_square:
            return [("n", "range([rows | length, columns | length] | max)")]
        return [(axis, f"{axis}s") for axis in self._axes]

    def _atom(self, pattern: Atom, cell: str = "cell", piece: str = "") -> str:
        key = [f"{{{{ {cell} }}}}"]
        if self._layout.axes:
            last = "(rows + columns) | max - " if self._is_square else "{}s[-1] - "
            key = [
                f"{prefix}{{{{ {last.format(axis) if is_reversed else ''}{cell} | {axis} }}}}"
                for (prefix, _, is_reversed), axis in zip(
                    coordinates_of(self._layout), self._axes, strict=True
                )
            ]
        predicate = pattern[0].removeprefix("not ")
        lines = {mark: "{0}{{{{ {1} | {0} }}}}".format(mark.strip("{}"), cell) for mark in LINES}
        words = (lines.get(word, word) for word in pattern[1:])
        atom = atom_text(filled((predicate, *words), tuple(key), piece))
        return atom if predicate == pattern[0] else f"(not {atom})"


def _piece(role: Cells) -> str:
    return f"{ROLE_NAMES[role]}{{{{ loop.index }}}}"
