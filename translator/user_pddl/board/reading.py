"""Reads the board that a problem describes. This is the one way from a problem to a level."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from ...errors import LevelError
from ...formats.levels.drawn import drawn_level
from ...game.level import Cell, Level, cell_name, check_size, connected
from ...pddl.domain_info import DomainInfo
from ..bisimulation import trial
from ..interpreter import Task
from ..problem_info import Atom
from ..simulation import Simulation, position_rank
from .cell_sets import Cells
from .encoding import CELL, OWN_TARGETS, Encoding, filled
from .explaining import encodings
from .fitting import grids, likeliest, why_no_board
from .layout import CellName, Symmetry
from .orientation import best_symmetry

_MOST_ENCODINGS = 50
_OFF_THE_DRAWING = (-1, -1)
_STATES_COMPARED = 60
_NO_MOVES = "the first actions, which are no moves"


@dataclass(frozen=True)
class Board:
    """A level, with the names that a problem has for its parts."""

    level: Level
    cells: Mapping[Cell, CellName]
    boxes: Mapping[Cell, str]
    """The name of the box that starts on each cell, if boxes are objects."""
    player_patterns: tuple[Atom, ...]
    """The atom that places the player, if any does. A second is for when it is on a target."""

    @classmethod
    def of(cls, domain: DomainInfo, encoding: Encoding) -> "Board":
        """Return an encoding's board, without any floor that lies outside its walls."""
        (player,) = encoding.cells(Cells.PLAYER)
        boxes, targets = encoding.cells(Cells.BOXES), encoding.cells(Cells.TARGETS)
        floor = connected([player], encoding.cells(Cells.FLOOR)) | boxes | targets
        top, left = (min(axis) - 1 for axis in zip(*floor, strict=True))

        def moved(cell: Cell) -> Cell:
            return cell[0] - top, cell[1] - left

        around = product(floor, (-1, 0, 1), (-1, 0, 1))
        walls = {(row + down, column + right) for (row, column), down, right in around} - floor
        level = Level(
            walls=frozenset(map(moved, walls)),
            floor=frozenset(map(moved, floor)),
            targets=frozenset(map(moved, targets)),
            boxes=frozenset(map(moved, boxes)),
            player=moved(player),
        )
        check_size(*level.shape)
        return cls(
            level,
            {moved(cell): name for cell, name in encoding.layout.names.items()},
            {moved(encoding.pieces[name].cell): name for name in encoding.names_of(Cells.BOXES)},
            player_patterns(domain, encoding),
        )


class BoardSimulation(Simulation):
    """A simulation that knows the player and the cells by a board's names."""

    def __init__(self, board: Board, task: Task) -> None:
        names, patterns = board.cells, board.player_patterns

        def player_atoms(cell: Cell) -> frozenset[Atom]:
            own = patterns[-1:] if cell in board.level.targets else patterns[:1]
            return frozenset(filled(each, names[cell]) for each in own if cell in names)

        super().__init__(board.level, task, player_atoms)
        self.board = board
        self._cells = {name: cell for cell, name in names.items()}
        self._objects = set().union(*self._cells)

    def objects_of(self, cell: Cell) -> CellName:
        """Return the objects by which the problem names a cell, if it has the cell."""
        return self.board.cells.get(cell, ())

    def cells_named(self, atoms: Iterable[Sequence[str]]) -> list[Cell]:
        """Return the cells of those atoms that name exactly one."""
        named = {tuple(word for word in atom[1:] if word in self._objects) for atom in atoms}
        return sorted(self._cells[name] for name in named if name in self._cells)


def read_board(task: Task) -> Board:
    """Return the board of a task. Raises `LevelError` with the facts that fit no board."""
    if drawn := _drawn_board(task):
        return drawn
    faults = []
    for seen in grids(task.domain, task.problem):
        found = likeliest(seen, [OWN_TARGETS])  # such a goal hides no board
        usable = [each for each in found if set(each.not_understood) <= {OWN_TARGETS}]
        if best := _best_played(usable[:_MOST_ENCODINGS], task):
            return Board.of(task.domain, best.turned(symmetry_of(best, task)))
        faults += [each.faults or [_NO_MOVES] for each in encodings(seen)]
    nearest = min(faults, key=len, default=None)
    raise LevelError(why_no_board(nearest, task.domain, task.problem))


def _best_played(found: Iterable[Encoding], task: Task) -> Encoding | None:
    """Return the encoding under which the task follows the rules of the game the furthest."""
    best, furthest = None, -1
    for encoding in found:
        comparison = trial(BoardSimulation(Board.of(task.domain, encoding), task), _STATES_COMPARED)
        if not comparison.counterexample:
            return encoding
        # With no move in common, nothing shows that this is the board, unless no action applies.
        is_stuck = not any(task.applicable(task.init))
        if (comparison.has_moved or is_stuck) and comparison.moves > furthest:
            best, furthest = encoding, comparison.moves
    return best


def symmetry_of(encoding: Encoding, task: Task) -> Symmetry:
    """Return the symmetry that puts an encoding's board the right way up."""
    simulation = BoardSimulation(Board.of(task.domain, encoding), task)
    return best_symmetry(simulation, encoding.layout, task.problem.objects)


def player_patterns(domain: DomainInfo, encoding: Encoding) -> tuple[Atom, ...]:
    """Return the pattern of the atom that places the player, or the two that share that job."""
    if encoding.split_player:
        return encoding.split_player
    patterns = (facts.pattern for facts in encoding.facts if facts.cells == Cells.PLAYER)
    return (max(patterns, key=lambda pattern: position_rank(domain, pattern[0])),)


def _drawn_board(task: Task) -> Board | None:
    """Return the level in the opening comment of one of our exports, if the facts still fit it.

    The drawing has the level as it was before pruning, and the facts of `pack` show no grid.
    """
    if not (level := drawn_level(task.problem.text)):
        return None
    problem, cells = task.problem, {cell_name(cell): cell for cell in level.floor | level.walls}
    goal = [tuple(map(str, part)) for part in problem.goal.conjuncts()]

    def named_by(predicate: str, atoms: Iterable[Atom]) -> frozenset[Cell]:
        names = (atom[-1] for atom in atoms if atom[:1] == (predicate,))
        return frozenset(cells.get(name, _OFF_THE_DRAWING) for name in names)

    floor = {cells[name] for name in problem.objects if name in cells}
    boxes = named_by("box-at", problem.facts)
    targets = named_by("box-at", goal) or named_by("target", problem.facts)
    drawn = level.boxes & floor, level.targets & floor
    if players := named_by("player-at", problem.facts):
        has_floor = connected([level.player], level.floor) <= floor <= level.floor
        fits = has_floor and drawn == (boxes, targets) and players == {level.player}
    else:
        # The pull domain starts from the won level, and to pack a wall is a box that never moves.
        loose = boxes - level.walls - {_OFF_THE_DRAWING}
        fits = "box-at" in task.domain.predicates and drawn in ((loose, targets), (targets, loose))
    names = {cell: (name,) for name, cell in cells.items()}
    return Board(level, names, {}, (("player-at", CELL),) if players else ()) if fits else None
