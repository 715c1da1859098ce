"""A level with the names that a problem has for its parts, and the position in each state."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice, product
from typing import cast

from ...game.level import Cell, Level, check_size, connected
from ...game.rules import State
from ...pddl.domain_info import DomainInfo
from ..interpreter import Atoms, Operator, Task
from ..problem_info import Atom
from ..simulation import Simulation, position_rank
from .cell_sets import Cells
from .encoding import CELL, PIECE, Encoding, filled
from .layout import SYMMETRIES, CellName, Symmetry

NOWHERE, ON_SEVERAL_CELLS = (-1, -1), (-2, -2)
"""The places of a player who is not on one cell of the board."""
MOST_SUCCESSORS = 5000


@dataclass(frozen=True)
class Board:
    """A level, with the names that a problem has for its parts."""

    level: Level
    cells: Mapping[Cell, CellName]
    player_patterns: tuple[Atom, ...]
    """The atom that places the player, if any does. A second is for when it is on a target."""
    box_patterns: tuple[Atom, ...] = ()
    """The atoms that may place a box, the likeliest first."""
    boxes: Mapping[Cell, str] = field(default_factory=dict)
    """The name of the box that starts on each cell, if boxes are objects."""
    own_targets: Mapping[Cell, Cell] = field(default_factory=dict)
    """The target of the box that starts on each cell, if the goal gives each box its own."""
    drawn: frozenset[str] = frozenset()
    """The predicates whose facts a picture of the board shows."""
    cell_patterns: tuple[Atom, ...] = ()
    """The patterns of all the facts and goal literals that are about one cell."""

    @classmethod
    def of(cls, domain: DomainInfo, encoding: Encoding) -> "Board":
        """Return an encoding's board, without any floor that lies outside its walls."""
        level = _walled_rooms(encoding.whole_level)
        pieces = {name: encoding.pieces[name].cell for name in encoding.names_of(Cells.BOXES)}
        placing = [
            facts
            for facts in encoding.facts
            if CELL in facts.pattern
            and facts.pattern[0] in domain.fluents
            and any(cells and cells in Cells.BOXES for cells in facts.candidates)
        ]
        placing.sort(
            key=lambda f: (f.cells == Cells.BOXES, f.role == Cells.BOXES, _rank(domain, f.pattern)),
            reverse=True,
        )
        board = cls(
            level,
            encoding.layout.names,
            player_patterns(domain, encoding),
            tuple(facts.pattern for facts in placing),
            {cell: name for name, cell in pieces.items()},
            {pieces[name]: target for name, target in encoding.own_targets.items()},
            frozenset(facts.pattern[0] for facts in encoding.facts if facts.cells),
            tuple(f.pattern for f in (*encoding.facts, *encoding.goals) if CELL in f.pattern),
        )
        board = board._moved(partial(_image, SYMMETRIES[0], _corner(level.floor), (1, 1)))
        check_size(*board.level.shape)
        return board

    def laid_over(self, level: Level) -> Iterator["Board"]:
        """Yield each image of the board, with its player or its corner on those of a level."""
        floor, corner = _rooms(self.level), _corner(_rooms(level))
        for symmetry in SYMMETRIES:
            own = symmetry.apply(self.level.player), _corner(map(symmetry.apply, floor))
            images = (
                partial(_image, symmetry, *p) for p in zip(own, (level.player, corner), strict=True)
            )
            for image in {each((0, 0)): each for each in images}.values():
                yield self._moved(image)

    def placed_on(self, level: Level) -> Iterator["Board"]:
        """Yield the board in each way in which it is that very level."""
        fitting = (each for each in self.laid_over(level) if not unlike_cells(each.level, level))
        return (replace(each, level=level) for each in fitting)

    def _moved(self, image: Callable[[Cell], Cell]) -> "Board":
        level = self.level
        sets = level.walls, level.floor, level.targets, level.boxes
        walls, floor, targets, boxes = (frozenset(map(image, cells)) for cells in sets)
        return replace(
            self,
            level=Level(walls, floor, targets, boxes, image(level.player)),
            cells={image(cell): name for cell, name in self.cells.items()},
            boxes={image(cell): name for cell, name in self.boxes.items()},
            own_targets={image(box): image(target) for box, target in self.own_targets.items()},
        )


class BoardSimulation(Simulation):
    """A simulation that knows the pieces and the cells by a board's names."""

    def __init__(self, board: Board, task: Task) -> None:
        names, patterns = board.cells, board.player_patterns

        def player_atoms(cell: Cell) -> frozenset[Atom]:
            own = patterns[-1:] if cell in board.level.targets else patterns[:1]
            return frozenset(filled(each, names[cell]) for each in own if cell in names)

        super().__init__(board.level, task, player_atoms)
        self.board, self.has_own_targets = board, bool(board.own_targets)
        self._cells = {name: cell for cell, name in names.items()}
        self._positions: dict[Atoms, tuple[Atoms, State]] = {}
        self._objects = set().union(*self._cells)

    def objects_of(self, cell: Cell) -> CellName:
        """Return the objects by which the problem names a cell, if it has the cell."""
        return self.board.cells.get(cell, ())

    def cells_named(self, atoms: Iterable[Sequence[str]]) -> list[Cell]:
        """Return the cells of those atoms that name exactly one."""
        named = {tuple(word for word in atom[1:] if word in self._objects) for atom in atoms}
        return sorted(self._cells[name] for name in named if name in self._cells)

    def position(self, state: Atoms) -> State:
        """Return where a state has the player and the boxes, whatever actions led to it."""
        players = self._placed(self.board.player_patterns, state, 1)
        player = ON_SEVERAL_CELLS if len(players) > 1 else next(iter(players), NOWHERE)
        return State(player, frozenset(self.boxes(state)))

    def successors(self, state: Atoms) -> list[tuple[Operator, Atoms, State]]:
        """Return the first operators that apply in a state, each with its state and position."""
        if state not in self.trials:
            found = []
            for operator in islice(self.task.applicable(state), MOST_SUCCESSORS):
                if (after := operator.applied(state)) not in self._positions:
                    self._positions[after] = after, self.position(after)
                found.append((operator, *self._positions[after]))
            self.trials[state] = found
        return cast("list[tuple[Operator, Atoms, State]]", self.trials[state])

    def boxes(self, state: Atoms) -> dict[Cell, str]:
        """Return the cells on which a state has a box, each with any name that the box has."""
        return self._placed(self.board.box_patterns, state, len(self.level.boxes))

    def board_at(self, state: Atoms) -> Board:
        """Return the board with its pieces where a state has them. Raises `LevelError`."""
        board, boxes = self.board, self.boxes(state)
        target_of = {board.boxes[cell]: target for cell, target in board.own_targets.items()}
        return replace(
            board,
            level=self.level.with_position(*self.position(state)),
            boxes=boxes if board.boxes else {},
            own_targets={cell: target_of[box] for cell, box in boxes.items() if box in target_of},
        )

    def _placed(self, patterns: Iterable[Atom], state: Atoms, count: int) -> dict[Cell, str]:
        """Read pieces by one pattern after another. A piece on a target may have its own."""
        found: dict[Cell, str] = {}
        for pattern in patterns:
            atoms, places = self._places[pattern]
            found = dict(map(places.__getitem__, atoms & state)) | found
            if len(found) >= count:
                break
        return found

    @cached_property
    def _places(self) -> dict[Atom, tuple[Atoms, dict[Atom, tuple[Cell, str]]]]:
        """For each pattern: all its atoms, and the cell and the box that each of those is about."""
        board, found = self.board, {}
        for pattern in (*board.player_patterns, *board.box_patterns):
            pairs = product(board.cells, board.boxes.values() if PIECE in pattern else [""])
            places = {filled(pattern, board.cells[cell], box): (cell, box) for cell, box in pairs}
            found[pattern] = frozenset(places), places
        return found


def player_patterns(domain: DomainInfo, encoding: Encoding) -> tuple[Atom, ...]:
    """Return the pattern of the atom that places the player, or the two that share that job."""
    patterns = (facts.pattern for facts in encoding.facts if facts.cells == Cells.PLAYER)
    return encoding.split_player or (max(patterns, key=partial(_rank, domain)),)


def unlike_cells(one: Level, other: Level) -> set[Cell]:
    """Return the cells in which two levels differ, apart from any floor that no piece can reach."""
    ours, theirs = ((_rooms(x), x.targets, x.boxes, {x.player}) for x in (one, other))
    return {cell for a, b in zip(ours, theirs, strict=True) for cell in {*a} ^ {*b}}


def _rank(domain: DomainInfo, pattern: Atom) -> tuple[bool, bool]:
    return position_rank(domain, pattern[0])


def _rooms(level: Level) -> frozenset[Cell]:
    return frozenset(connected([level.player, *level.boxes, *level.targets], level.floor))


def _walled_rooms(level: Level) -> Level:
    floor = _rooms(level)
    around = product(floor, (-1, 0, 1), (-1, 0, 1))
    walls = {(row + down, column + right) for (row, column), down, right in around} - floor
    return replace(level, walls=frozenset(walls), floor=floor)


def _corner(cells: Iterable[Cell]) -> Cell:
    rows, columns = zip(*cells, strict=True)
    return min(rows), min(columns)


def _image(symmetry: Symmetry, origin: Cell, to: Cell, cell: Cell) -> Cell:
    row, column = symmetry.apply(cell)
    return row - origin[0] + to[0], column - origin[1] + to[1]
