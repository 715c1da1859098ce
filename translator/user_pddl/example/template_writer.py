"""Turns the reading of an example into a Jinja template that a person can read and mend."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ...pddl.domain_info import DomainInfo
from ..board.encoding import BOXES, PLAYER, THING, Family, Reading, filled, thing_prefix
from ..board.layout import Layout, relations
from ..problem_info import Atom, ProblemInfo, atom_text
from .adjacency import Link

# For each set of cells: the list to loop over, and the condition on its members.
_NOT_BOX, _NOT_PLAYER, _NOT_TARGET = "cell not in boxes", "cell != player", "cell not in targets"
_LOOPS = {
    "@+": ("[player]",),
    "$*": ("boxes",),
    ".*+": ("targets",),
    "#": ("walls",),
    "$*@+": ("boxes + [player]",),
    "#$*": ("walls + boxes",),
    "#$*@+": ("walls + boxes + [player]",),
    "*": ("boxes", "cell in targets"),
    "$": ("boxes", _NOT_TARGET),
    "+": ("[player]", "cell in targets"),
    "@": ("[player]", _NOT_TARGET),
    ".+": ("targets", _NOT_BOX),
    ".": ("targets", _NOT_BOX, _NOT_PLAYER),
}
for _walls, _cells in (("", "cells"), ("#", "cells + walls")):
    _LOOPS |= {
        f"{_walls} .$*@+": (_cells,),
        f"{_walls} .": (_cells, _NOT_BOX, _NOT_PLAYER),
        f"{_walls} .@+": (_cells, _NOT_BOX),
        f"{_walls} .$*": (_cells, _NOT_PLAYER),
        f"{_walls} $@": (_cells, _NOT_TARGET),
        f"{_walls} ": (_cells, _NOT_BOX, _NOT_PLAYER, _NOT_TARGET),
        f"{_walls} @": (_cells, _NOT_BOX, _NOT_TARGET),
    }
_HEADER = (
    '{# Learned from an example problem. "Your own domain" in the docs lists the variables. -#}'
)


def write_template(
    domain: DomainInfo, problem: ProblemInfo, reading: Reading, links: list[Link]
) -> str:
    """Return a template that writes any level in the encoding of the example."""
    writer = _Writer(domain, problem, reading)
    init = [
        *map(atom_text, reading.constant_facts),
        *(str(each) for each in problem.assignments if writer.particular.isdisjoint(each.tokens())),
        *filter(None, map(writer.family, reading.facts)),
        *(line for link in links for line in _link_lines(link)),
        *writer.number_facts(),
    ]
    goal = [
        *map(str, reading.constant_goals),
        *map(writer.family, reading.goals),
        *writer.box_goal(),
    ]
    lines = [
        _HEADER,
        "(define (problem level)",
        "  (:domain {{ domain }})",
        *_section("(:objects", writer.objects(), ")"),
        *_section("(:init", init, ")"),
        *_section("(:goal (and", goal, "))"),
        *([f"  {problem.metric}"] if problem.metric else []),
        ")\n",
    ]
    return "\n".join(lines)


def coordinate_names(layout: Layout) -> list[str]:
    """Return the start of the names that a template gives to the two coordinates of a cell."""
    if len(layout.chains) == 1:
        return ["n", "n"]
    return ["column", "row"] if layout.turn[2] else ["row", "column"]


def _section(opening: str, lines: Iterable[str], closing: str) -> list[str]:
    return [f"  {opening}", *(f"    {line}" for line in lines), f"  {closing}"]


def _loop(variables: str, items: str, body: str, conditions: Sequence[str] = ()) -> str:
    condition = f" if {' and '.join(conditions)}" if conditions else ""
    return f"{{% for {variables} in {items}{condition} %}}{body} {{% endfor %}}"


def _link_lines(link: Link) -> Iterator[str]:
    names = "abc"[: max(link.places) + 1]
    arguments = (f"{{{{ {names[place]} }}}}" for place in link.places)
    fact = atom_text(next(arguments) if word == "{}" else word for word in link.pattern)
    is_on_floor = len(link.on_floor) == len(names)
    conditions = [] if is_on_floor else [f"{names[place]} in cells" for place in link.on_floor]
    for direction in sorted(link.directions):
        arguments_of_lines = f'"{direction.name.lower()}", {len(names)}'
        lines = f"lines({'cells' if is_on_floor else 'cells + walls'}, {arguments_of_lines})"
        yield _loop(", ".join(names), lines, fact, conditions)


class _Writer:
    def __init__(self, domain: DomainInfo, problem: ProblemInfo, reading: Reading) -> None:
        self._domain, self._problem, self._reading = domain, problem, reading
        self._layout = layout = reading.layout
        self.particular = layout.objects | layout.off_board | reading.things.keys()
        """The objects that belong to the example's own board."""
        self._axes = ["column", "row"] if layout.turn[2] else ["row", "column"]

    def objects(self) -> Iterator[str]:
        """Yield the declarations. Those without a type come last, where they stay without one."""
        types, reading = self._problem.objects, self._reading
        lines = defaultdict(list)
        for family in reading.types:
            items, *conditions = _LOOPS[family.options[0]]
            lines[family.pattern[0]].append(_loop("cell", items, "{{ cell }}", conditions))
        for chain_, (prefix, numbers) in zip(self._layout.chains, self._numbers(), strict=False):
            lines[types.get(chain_[0], "object")].append(
                _loop("i", numbers, f"{prefix}{{{{ i }}}}")
            )
        for kind, type_name in {
            kind: types[name] for name, (kind, _) in reading.things.items()
        }.items():
            lines[type_name].append(_loop("cell", _LOOPS[kind][0], _thing(kind)))
        for name in (name for name in types if name not in self.particular):
            lines[types[name]].append(f"{name} ")
        for type_name in sorted(lines, key=lambda each: each == "object"):
            yield (
                "".join(lines[type_name]) + ("" if type_name == "object" else f"- {type_name}")
            ).strip()

    def family(self, family: Family) -> str:
        """Return the loop that writes a family's facts, or nothing if its set is empty."""
        if not (symbols := family.options[0]):
            return ""
        if symbols == PLAYER:
            return self._atom(family.pattern, "player")
        items, *conditions = _LOOPS[symbols]
        if not family.kind:
            return _loop("cell", items, self._atom(family.pattern), conditions)
        body = self._atom(family.pattern, thing=_thing(family.kind))
        if symbols != family.kind:  # the condition stands inside, so that the numbering stays
            body = (
                f"{{% if {' and '.join([f'cell in {items}', *conditions])} %}}{body}{{% endif %}}"
            )
        return _loop("cell", _LOOPS[family.kind][0], body)

    def box_goal(self) -> Iterator[str]:
        """Yield the goal that every named box is on some target."""
        if not (pattern := self._reading.box_on_each_target):
            return
        types, things = self._domain.constants | self._problem.objects, self._reading.things
        boxes = [name for name, (kind, _) in things.items() if kind == BOXES]
        kind = types[boxes[0]]
        marks = [
            f.pattern for f in self._reading.facts if f.kind == BOXES and f.pattern[1:] == (THING,)
        ]
        marks = [mark for mark in marks if mark[0] not in self._domain.fluents]
        yield "{%- if boxes | length == 1 %}"
        yield _loop("cell", "targets", self._atom(pattern, thing="box1"))
        yield "{%- else %}"
        if marks or all(name in boxes for name in types if self._domain.accepts(kind, types[name])):
            # Fast Downward would multiply out a conjunction of disjunctions, but not this.
            others = f"(not ({marks[0][0]} ?box)) " if marks else ""
            places = _loop("cell", "targets", self._atom(pattern, thing="?box"))
            yield f"(forall (?box{'' if kind == 'object' else f' - {kind}'}) (or {others}{places}))"
        else:
            any_box = _loop("box", "boxes", self._atom(pattern, thing=_thing(BOXES)))
            yield _loop("cell", "targets", f"(or {any_box})")
        yield "{%- endif %}"

    def number_facts(self) -> Iterator[str]:
        """For coordinates, yield the loops for the facts about numbers, such as successors."""
        for chain_, (prefix, numbers) in zip(self._layout.chains, self._numbers(), strict=False):
            index = {name: position for position, name in enumerate(chain_)}
            facts = (fact for fact in self._problem.facts if index.keys() & fact[1:])
            for pattern, keys in relations(facts, index).items():
                is_about_numbers = len(pattern) == 2 or pattern[0] in self._layout.chain_predicates
                gaps = {index[key[-1]] - index[key[0]] for key in keys} if is_about_numbers else ()
                for gap in sorted(gaps):
                    other = f"i {'-' if gap < 0 else '+'} {abs(gap)}"
                    words = (f"{prefix}{{{{ {each} }}}}" for each in ("i", other))
                    fact = atom_text(next(words) if word == "{}" else word for word in pattern)
                    yield _loop("i", numbers, fact, [f"{other} in {numbers}"] if gap else [])

    def _numbers(self) -> list[tuple[str, str]]:
        """Return, for each chain of numbers, the start of their names and their values."""
        if len(self._layout.chains) == 1:
            return [("n", "range([rows | length, columns | length] | max)")]
        return [(axis, f"{axis}s") for axis in self._axes]

    def _atom(self, pattern: Atom, cell: str = "cell", thing: str = "") -> str:
        key = [f"{{{{ {cell} }}}}"]
        if self._layout.chains:
            parts = zip(coordinate_names(self._layout), self._axes, self._layout.turn, strict=False)
            key = [
                f"{prefix}{{{{ {'' if sign > 0 else f'{axis}s[-1] - '}{cell} | {axis} }}}}"
                for prefix, axis, sign in parts
            ]
        predicate = pattern[0].removeprefix("not ")
        atom = atom_text(filled((predicate, *pattern[1:]), tuple(key), thing))
        return atom if predicate == pattern[0] else f"(not {atom})"


def _thing(kind: str) -> str:
    return f"{thing_prefix(kind)}{{{{ loop.index }}}}"
