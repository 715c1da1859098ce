"""Explains each fact and each goal of a problem, given a guess at what is on its cells.

The guess is good if every predicate then covers a set of cells that has a plain meaning.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, permutations, product

from ...game.level import Cell
from ...pddl.domain_info import DomainInfo
from ...pddl.parser import Expression
from ...support.text import one_line
from ..interpreter import Task
from ..model import Model
from ..problem_info import Atom, atom_text
from .cell_sets import CELL_SETS, STATIC_SETS, Cells
from .encoding import (
    CELL,
    PIECE,
    ROLE_NAMES,
    SECOND,
    CellFacts,
    Encoding,
    Piece,
    filled,
)
from .lines import line_facts
from .roles import Located, ProblemOnGrid

_SETS_OF_A_GOAL = (Cells.TARGETS, Cells.NON_TARGETS, Cells.BOXES_OFF_TARGET)
_SETS_THAT_FOLLOW_THE_PLAYER = (
    Cells.PLAYER,
    Cells.PLAYER_OFF_TARGET,
    Cells.PLAYER_ON_TARGET,
    Cells.WITHOUT_PLAYER,
    Cells.WALLS | Cells.WITHOUT_PLAYER,
)
_SETS_OF_A_FLUENT = [each for each in CELL_SETS if each not in STATIC_SETS]
_MOST_ORDERS_OF_THE_BOXES = 120


def encodings(seen: ProblemOnGrid) -> Iterator[Encoding]:
    """Yield an encoding for each guess at the board, with whatever it leaves unexplained."""
    for contents in seen.boards():
        encoding = _Explainer(seen, Encoding(seen.layout, contents)).explained(ROLE_NAMES)
        yield encoding
        yield from _with_a_split_player(seen.domain, encoding)
        # An object on the only target may be the player, and not a named target.
        if encoding.names_of(Cells.TARGETS) and encoding.cells(Cells.TARGETS) == encoding.cells(
            Cells.PLAYER
        ):
            roles = [role for role in ROLE_NAMES if role != Cells.TARGETS]
            yield _Explainer(seen, Encoding(seen.layout, contents)).explained(roles)


def _with_a_split_player(domain: DomainInfo, encoding: Encoding) -> Iterator[Encoding]:
    """Yield the encodings in which the player on a target has a predicate of its own, as in XSB."""
    halves = Cells.PLAYER_OFF_TARGET, Cells.PLAYER_ON_TARGET
    placing = [facts for facts in encoding.facts if CELL in facts.pattern]
    for pair in permutations(placing, 2) if not encoding.not_understood else ():
        if not all(half in facts.candidates for facts, half in zip(pair, halves, strict=True)):
            continue
        names = {facts.pattern[0] for facts in pair}
        needs = [names.intersection(s.field(":precondition").tokens()) for s in domain.schemas]
        if all({name} in needs for name in names) and len(names) == 2:
            new = {
                f.pattern: f._replace(candidates=(h,)) for f, h in zip(pair, halves, strict=True)
            }
            facts = [new.get(each.pattern, each) for each in encoding.facts]
            yield replace(encoding, facts=facts, split_player=tuple(new))


def with_supposed_walls(seen: ProblemOnGrid, encoding: Encoding) -> Encoding:
    """Explain a board that has no wall again, as if its author would link walls like any cell."""
    roles = [role for role in ROLE_NAMES if encoding.names_of(role)]
    again = Encoding(seen.layout, encoding.contents, supposes_walls=True)
    return _Explainer(seen, again).explained(roles)


class _Explainer:
    def __init__(self, seen: ProblemOnGrid, encoding: Encoding) -> None:
        self._seen, self._encoding = seen, encoding
        self._domain, self._problem, self._layout = seen.domain, seen.problem, seen.layout
        self._unexplained = encoding.not_understood

    def explained(self, roles: Iterable[Cells]) -> Encoding:
        """Fill the encoding in, and return it. Objects on the cells may take these roles."""
        encoding = self._encoding
        for role, group in product(roles, self._seen.piece_groups):
            is_on_its_cells = sorted(group.values()) == sorted(encoding.cells(role))
            if is_on_its_cells and not (encoding.names_of(role) or group.keys() & encoding.pieces):
                encoding.pieces |= {name: Piece(role, cell) for name, cell in group.items()}
        for kind, cells in self._seen.cells_by_type.items():
            if fitting := self._fitting(cells, STATIC_SETS):
                if encoding.supposes_walls:
                    fitting = (*(each for each in fitting if Cells.WALLS in each), *fitting)
                encoding.types.append(CellFacts((kind,), fitting[:1]))
            else:
                self._unexplained.append(f"the cells of type {kind}")
        for pattern, objects in line_facts(self._seen):
            if fitting := self._fitting(objects, (Cells.FLOOR, Cells.WALLS | Cells.FLOOR)):
                encoding.facts.append(CellFacts(pattern, fitting))
                encoding.lines[pattern] = {self._layout.names[c]: o for c, o in objects.items()}
        lined = {pattern[0] for pattern in encoding.lines}
        others = (fact for fact in self._seen.facts if fact.atom[0] not in lined)
        encoding.facts += self._grouped(others, encoding.constant_facts, self._note_fact)
        encoding.facts = [each for each in encoding.facts if each.pattern[0] not in encoding.unread]
        self._explain_goal()
        players = {facts.pattern for facts in encoding.facts if facts.cells == Cells.PLAYER}
        if not players:
            self._unexplained.append("the lack of a fact for the player's cell")
        if not any(facts.cells in Cells.BOXES for facts in encoding.facts):
            self._unexplained.append("the lack of a fact for each box's cell")
        if any(goal.pattern in players for goal in encoding.goals):
            self._unexplained.append("the goal, which is about the player")
        encoding.facts += self._predicates_without_facts()
        return encoding

    def _note_fact(self, predicate: str, faults: list[str]) -> None:
        """Note odd facts. They leave the board in doubt if actions both change and test them."""
        if predicate in self._domain.fluents and predicate in self._seen.tested:
            self._unexplained += faults
        else:
            self._encoding.unread.setdefault(predicate, []).extend(faults)

    def _grouped(
        self, atoms: Iterable[Located], constant: list[Atom], note: Callable[[str, list[str]], None]
    ) -> Iterator[CellFacts]:
        """Yield the atoms, grouped by pattern. Those about no cell are added to `constant`."""
        pieces = self._encoding.pieces
        groups: dict[tuple[Atom, Cells], dict[Cell, Atom]] = defaultdict(dict)
        for atom, pattern, cell in atoms:
            names = [word for word in pattern[1:] if word in pieces]
            role, place = pieces[names[0]] if names else (Cells.NONE, cell)
            if not place:
                constant.append(atom)
            elif names[1:] or cell not in (None, place):
                note(pattern[0], [self._with_line(atom)])
            else:
                general = pattern[0], *(PIECE if word in names else word for word in pattern[1:])
                groups[general, role][place] = atom
        for (pattern, role), group in groups.items():
            allowed = [each for each in CELL_SETS if not role or each in role]
            if pattern[0].removeprefix("not ") not in self._domain.fluents:
                allowed = [each for each in allowed if each not in _SETS_THAT_FOLLOW_THE_PLAYER]
            if fitting := self._fitting(group.keys(), allowed):
                yield CellFacts(pattern, fitting, role)
            else:
                note(pattern[0], self._misfits(group, pattern))

    def _fitting(self, cells: Collection[Cell], sets: Iterable[Cells]) -> tuple[Cells, ...]:
        """Return those of the sets that have exactly these cells on this board."""
        contents = self._encoding.contents
        inside = {contents[cell] for cell in cells}
        outside = {contents[cell] for cell in self._seen.grid.difference(cells)}
        # Where walls are no objects of the problem, they are none on another board either.
        has_walls = bool(self._layout.axes) or Cells.WALLS in inside | outside
        has_walls |= self._encoding.supposes_walls
        return tuple(
            each
            for each in sets
            if (has_walls or Cells.WALLS not in each)
            and all(content in each for content in inside)
            and not any(content in each for content in outside)
        )

    def _misfits(self, group: dict[Cell, Atom], pattern: Atom) -> list[str]:
        """Name the facts by which a group differs from the set that it is nearest to."""
        nearest = min(self._plain_sets, key=lambda cells: len(cells.symmetric_difference(group)))
        piece_on = {piece.cell: name for name, piece in self._encoding.pieces.items()}
        missing = (
            filled(pattern, self._layout.names[cell], piece_on.get(cell, "..."))
            for cell in sorted(nearest - group.keys())
        )
        extra = [self._with_line(group[cell]) for cell in sorted(group.keys() - nearest)]
        return extra + [f"the lack of {atom_text(atom)}" for atom in missing] or [pattern[0]]

    @cached_property
    def _plain_sets(self) -> list[frozenset[Cell]]:
        return list(map(self._encoding.cells, CELL_SETS))

    def _with_line(self, atom: Atom) -> str:
        line = self._problem.facts.get(atom)
        return f"{atom_text(atom)} on line {line}" if line else f"the goal {atom_text(atom)}"

    def _explain_goal(self) -> None:
        """Read the goal: as literals for a set of cells, as any box on each target, or as it is."""
        encoding, literals, about_boxes = self._encoding, [], []
        board_objects = encoding.board_objects
        for part in self._problem.goal.conjuncts():
            atom = part.children()[0] if part.head == "not" and part.children() else part
            inner = (atom, *atom.descendants())
            words = {word for each in inner for word in each[1:] if isinstance(word, str)}
            found = None if atom.children() else self._seen.located(tuple(map(str, atom)))
            if board_objects.isdisjoint(words):
                encoding.constant_goals.append(part)
            elif found and not (found.cell and words & encoding.pieces.keys()):
                predicate = atom.head if atom is part else f"not {atom.head}"
                literals.append(found._replace(pattern=(predicate, *found.pattern[1:])))
            else:
                about_boxes.append(part)
        for fact, pattern, _ in literals:
            is_true = (fact in self._problem.facts) != pattern[0].startswith("not ")
            if not is_true and not self._layout.off_board.isdisjoint(fact):
                self._unexplained.append(f"the goal {atom_text(fact)}, which is off the board")
        for goal in self._grouped(literals, [], lambda _, faults: self._unexplained.extend(faults)):
            if fitting := [
                each for each in goal.candidates if each in (*_SETS_OF_A_GOAL, goal.role)
            ]:
                encoding.goals.append(goal._replace(candidates=(fitting[0],)))
            else:
                self._unexplained.append(f"the goal's {goal.pattern[0]} atoms")
        if about_boxes:
            self._explain_box_goal(about_boxes)

    def _explain_box_goal(self, parts: list[Expression]) -> None:
        """Accept goals about named boxes if they ask for any box, or its own, on every target."""
        encoding, task = self._encoding, Task(self._domain, self._problem)
        places = (f.pattern for f in encoding.facts if f.cells == f.role == Cells.BOXES)
        pattern, names = next((p for p in places if CELL in p), ()), encoding.names_of(Cells.BOXES)

        def holds(cells: Sequence[Cell]) -> bool:
            boxes = zip(names, cells, strict=True)
            state = frozenset(filled(pattern, self._layout.names[c], name) for name, c in boxes)
            return all(Model(task, state).holds(part, {}) for part in parts)

        targets, (player,) = sorted(encoding.cells(Cells.TARGETS)), encoding.cells(Cells.PLAYER)
        elsewhere = min(encoding.cells(Cells.NON_TARGETS), default=player)
        orders = list(islice(permutations(targets), _MOST_ORDERS_OF_THE_BOXES))
        orders += (tuple(targets[n:] + targets[:n]) for n in range(len(targets)))
        misses = ([elsewhere if cell == gap else cell for cell in targets] for gap in targets)
        wanted = {tuple(map(str, part)) for part in parts}
        pairs = product(names, targets)
        own = {b: t for b, t in pairs if filled(pattern, self._layout.names[t], b) in wanted}
        if pattern and all(map(holds, orders)) and not any(map(holds, misses)):
            encoding.box_on_each_target = pattern
        elif len(own) == len(parts) == len(names) and sorted(own.values()) == targets:
            encoding.box_on_each_target, encoding.own_targets = pattern, own
        else:
            self._unexplained.append(f"the goal {one_line(str(parts[0]), 80)}")

    def _predicates_without_facts(self) -> Iterator[CellFacts]:
        """Yield the patterns of the predicates that only other boards may have, as `at-goal`."""
        domain, encoding = self._domain, self._encoding
        facts = (
            fact for fact in self._problem.facts if self._layout.off_board.isdisjoint(fact[1:])
        )
        in_use = {fact[0] for fact in facts}
        for predicate in domain.predicates:
            if predicate in in_use | domain.derived_predicates:
                continue
            for pattern in self._patterns_of(predicate):
                role = Cells.BOXES if PIECE in pattern else Cells.NONE
                sets = _SETS_OF_A_FLUENT if predicate in domain.fluents else (Cells.WALLS,)
                fitting = [each for each in self._fitting((), sets) if not role or each in role]
                is_goal = any(goal.pattern == pattern for goal in encoding.goals)
                is_wall = (
                    Cells.WALLS in fitting and predicate in self._seen.tested and CELL in pattern
                )
                order = (*fitting, Cells.NONE) if is_goal or is_wall else (Cells.NONE, *fitting)
                yield CellFacts(pattern, order, role)

    def _patterns_of(self, predicate: str) -> Iterator[Atom]:
        """Yield the well-typed ways to give a predicate a cell, a box or another piece."""
        types, cell = self._domain.constants | self._problem.objects, next(iter(self._layout.cells))
        choices = {CELL: types.get(cell[0], "object"), SECOND: types.get(cell[-1], "object")}
        if boxes := self._encoding.names_of(Cells.BOXES):
            choices[PIECE] = types[boxes[0]]
        board_objects = self._encoding.board_objects
        for group in self._seen.piece_groups:
            choices |= {name: types[name] for name in group if name not in board_objects}
        wanted, place = self._domain.argument_types(predicate), (CELL, SECOND)[: len(cell)]
        for arguments in permutations(choices, len(wanted)) if len(wanted) <= 3 else ():
            fits = all(map(self._domain.accepts, wanted, map(choices.__getitem__, arguments)))
            if fits and tuple(each for each in arguments if each in (CELL, SECOND)) in (place, ()):
                yield predicate, *arguments
