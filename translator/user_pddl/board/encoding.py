"""How a problem encodes a board: the set of cells that each of its predicates stands for."""

from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from ...game.level import Cell, Level
from ...pddl.parser import Expression
from ..problem_info import Atom
from .cell_sets import Cells
from .layout import CellName, Layout, Symmetry

CELL, SECOND, PIECE = "{cell}", "{second}", "{piece}"
"""In a pattern: the cell or its two coordinates, and the piece that is on the cell."""
LINES = ("{row}", "{column}")
"""In a pattern: an object that stands for the cell's row, or for its column."""
ROLE_NAMES = {Cells.BOXES: "box", Cells.TARGETS: "target", Cells.WALLS: "wall"}


class Piece(NamedTuple):
    """A box, a target or a wall that is an object of the problem."""

    role: Cells
    cell: Cell


class CellFacts(NamedTuple):
    """A fact, or a goal literal, for each cell of a set, such as `(clear CELL)`."""

    pattern: Atom
    candidates: tuple[Cells, ...]
    """The sets that fit the problem, the likeliest first."""
    role: Cells = Cells.NONE
    """The role of the piece in the pattern, if it has one."""

    @property
    def cells(self) -> Cells:
        """The set that is in use."""
        return self.candidates[0]


@dataclass
class Encoding:
    """One way to understand a problem as a board."""

    layout: Layout
    contents: dict[Cell, Cells]
    """What is on each of the problem's cells."""
    pieces: dict[str, Piece] = field(default_factory=dict)
    types: list[CellFacts] = field(default_factory=list)
    """Each pattern is the type of some cells."""
    facts: list[CellFacts] = field(default_factory=list)
    constant_facts: list[Atom] = field(default_factory=list)
    """The facts that are the same on every board."""
    goals: list[CellFacts] = field(default_factory=list)
    constant_goals: list[Expression] = field(default_factory=list)
    box_on_each_target: Atom = ()
    """If the goal asks for a named box on each target: the pattern of a box's place."""
    own_targets: dict[str, Cell] = field(default_factory=dict)
    """The target of each named box, if the goal does not let any box fill any target."""
    lines: dict[Atom, dict[CellName, str]] = field(default_factory=dict)
    """For each pattern with a row or a column: the object that it gives to each cell."""
    split_player: tuple[Atom, ...] = ()
    """If no one pattern places the player: the one for plain floor, and the one for targets."""
    not_understood: list[str] = field(default_factory=list)
    unread: dict[str, list[str]] = field(default_factory=dict)
    """The predicates that stand for no plain set and hide no board, each with its odd facts."""
    supposes_walls: bool = False
    """Whether walls are taken to be linked like any other cell, though the problem has none."""
    may_hide_walls: bool = False
    """Whether an unread predicate could also be read as marking walls."""

    @property
    def faults(self) -> list[str]:
        """Everything in the problem that this encoding does not account for."""
        return [*self.not_understood, *(fault for odd in self.unread.values() for fault in odd)]

    @property
    def board_objects(self) -> set[str]:
        """The objects that belong to this board, and would be others on another."""
        lines = {name for objects in self.lines.values() for name in objects.values()}
        return self.layout.objects | self.layout.off_board | self.pieces.keys() | lines

    @property
    def whole_level(self) -> Level:
        """The problem's whole grid as a level, inside a ring of walls."""
        rows, columns = (max(axis) + 2 for axis in zip(*self.contents, strict=True))
        floor, grid = self.cells(Cells.FLOOR), frozenset(product(range(rows), range(columns)))
        targets, boxes = self.cells(Cells.TARGETS), self.cells(Cells.BOXES)
        return Level(grid - floor, floor, targets, boxes, min(self.cells(Cells.PLAYER)))

    def cells(self, wanted: Cells) -> frozenset[Cell]:
        """Return the problem's cells that are in a set."""
        return frozenset(cell for cell, content in self.contents.items() if content in wanted)

    def names_of(self, role: Cells) -> list[str]:
        """Return the names of the pieces that have a role."""
        return [name for name, piece in self.pieces.items() if piece.role == role]

    def turned(self, symmetry: Symmetry) -> "Encoding":
        """Return the same encoding, with the board turned or mirrored."""
        layout = self.layout.turned(symmetry)
        moved = {cell: layout.cells[name] for name, cell in self.layout.cells.items()}
        marks = dict(zip(LINES, LINES[:: -1 if symmetry.swaps_axes else 1], strict=True))

        def remarked(pattern: Atom) -> Atom:
            return tuple(map(marks.get, pattern, pattern))

        return replace(
            self,
            layout=layout,
            facts=[each._replace(pattern=remarked(each.pattern)) for each in self.facts],
            lines={remarked(pattern): objects for pattern, objects in self.lines.items()},
            contents={moved[cell]: content for cell, content in self.contents.items()},
            pieces={name: Piece(role, moved[cell]) for name, (role, cell) in self.pieces.items()},
            own_targets={name: moved[cell] for name, cell in self.own_targets.items()},
        )


def filled(pattern: Atom, cell: CellName, piece: str = "") -> Atom:
    """Return the atom that a pattern stands for, given the names of a cell and of a piece."""
    values = {CELL: cell[0], SECOND: cell[-1], PIECE: piece}
    return tuple(values.get(word, word) for word in pattern)
