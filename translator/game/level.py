"""A Sokoban level: its walls and targets, and where the boxes and the player stand."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from ..errors import LevelError, LevelTooLargeError
from ..support.text import count_of
from . import drawing

Cell = tuple[int, int]
"""A row and a column, counted from 0 at the top left, as in the course's observation."""

MAX_SIDE = 128
COURSE_SHAPE = (10, 10)
"""The rows and columns to which the course pads its boards."""


@cache
def cell_name(cell: Cell) -> str:
    """Return the cell's name in PDDL and in messages, such as r2c5."""
    return f"r{cell[0]}c{cell[1]}"


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """Return the cells above, below, left and right, which is the order of the action IDs."""
    row, column = cell
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


def connected(
    starts: Iterable[Cell],
    passable: Container[Cell],
    steps: Callable[[Cell], Iterable[Cell]] = neighbours,
) -> set[Cell]:
    """Return the starting cells, and all the passable cells that are connected to them."""
    frontier = list(starts)
    seen = set(frontier)
    for cell in frontier:
        for near in steps(cell):
            if near in passable and near not in seen:
                seen.add(near)
                frontier.append(near)
    return seen


def check_size(height: int, width: int) -> None:
    """Raise `LevelTooLargeError` if a board of this size is past the limit."""
    if max(height, width) > MAX_SIDE:
        raise LevelTooLargeError(
            f"the board is {height}x{width}, and the limit is {MAX_SIDE}x{MAX_SIDE}"
        )


@dataclass(frozen=True)
class Level:
    """A Sokoban puzzle.

    Cells that are neither wall nor floor lie outside it, and block like walls.
    """

    walls: frozenset[Cell]
    floor: frozenset[Cell]
    targets: frozenset[Cell]
    boxes: frozenset[Cell]
    player: Cell

    def __post_init__(self) -> None:
        if len(self.boxes) != len(self.targets):
            boxes, targets = count_of(len(self.boxes), "box"), count_of(len(self.targets), "target")
            raise LevelError(f"there must be as many boxes as targets, not {boxes} and {targets}")
        if not self.boxes:
            raise LevelError("there is no box and no target")
        if not self.floor >= {self.player, *self.boxes, *self.targets}:
            raise LevelError("the player, the boxes and the targets must stand on the floor")
        if self.player in self.boxes:
            raise LevelError("the player stands on a box")

    @cached_property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        rows, columns = zip(*self.walls, *self.floor, strict=True)
        return max(rows) + 1, max(columns) + 1

    @property
    def size(self) -> int:
        """The longer side, without any walls that pad the board below and to the right."""
        return min(max(map(max, self.floor)) + 2, max(self.shape))

    @property
    def is_won(self) -> bool:
        """Whether every box is on a target."""
        return self.boxes == self.targets

    def with_position(self, player: Cell, boxes: frozenset[Cell]) -> "Level":
        """Return the same walls and targets, with the player and the boxes on other cells."""
        return Level(self.walls, self.floor, self.targets, boxes, player)

    def rows(self) -> list[str]:
        """Return the board in XSB characters."""
        height, width = self.shape
        grid = [[" "] * width for _ in range(height)]
        for cells, symbol in (
            (self.walls, "#"),
            (self.targets, "."),
            (self.boxes, "$"),
            (self.boxes & self.targets, "*"),
            ({self.player}, "+" if self.player in self.targets else "@"),
        ):
            for row, column in cells:
                grid[row][column] = symbol
        return ["".join(row).rstrip() for row in grid]

    def __str__(self) -> str:
        return "\n".join(self.rows())

    def _repr_html_(self) -> str:
        return drawing.svg(self.rows())
