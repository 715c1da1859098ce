"""Reads and writes observations: the course's grid, in which targets can be hidden, and planes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from operator import index
from typing import Any, NamedTuple

from ..errors import LevelError, ObservationError
from ..game.level import Cell, Level, check_size
from ..game.rules import State

Grid = list[list[int]]
PLANES = ("wall", "target", "box", "player")
"""The planes of an observation that shows the whole state. Each is a grid of 0 and 1."""

_FLATTENED = ". A wrapper such as FlattenObservation may have flattened it: pass the plain grid"
_BATCHED = (
    ". A vector environment gives a batch, and some wrappers stack frames or add channels: pass "
    "one plain grid, such as observation[0], and use an agent for each environment"
)
_HIDDEN = '. A box or the player hides a target: pass targets=info["target_locations"]'
_SCALED = ". A wrapper may have scaled or normalised it: pass the plain grid"


class Tile(IntEnum):
    """The number that stands for each kind of cell. A box or the player hides a target."""

    FLOOR = 0
    WALL = 1
    BOX = 2
    TARGET = 3
    PLAYER = 4


class View(NamedTuple):
    """The walls, the floor, the visible targets and the position that one observation shows."""

    walls: frozenset[Cell]
    floor: frozenset[Cell]
    visible_targets: frozenset[Cell]
    state: State

    def level(self, targets: Iterable[Cell] = ()) -> Level:
        """Return the level that is shown, given any targets that are hidden."""
        every_target = self.visible_targets.union(targets)
        return Level(self.walls, self.floor, every_target, self.state.boxes, self.state.player)


def as_lists(observation: Any) -> Any:
    """Return a copy of an array as plain lists, without the cost of importing numpy."""
    if hasattr(observation, "tolist"):
        return observation.tolist()
    if isinstance(observation, list | tuple):
        return [
            list(row) if isinstance(row, list | tuple) else as_lists(row) for row in observation
        ]
    return observation


def read(observation: Any) -> View:
    """Read an array or nested lists, leaving out the walls that pad it below and to the right."""
    grid = _without_padding(rectangle(as_lists(observation)))
    check_size(len(grid), len(grid[0]))
    cells: dict[int, list[Cell]] = {tile.value: [] for tile in Tile}
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            try:
                cells[value].append((r, c))
            except (KeyError, TypeError):
                raise ObservationError(
                    f"the observation has the unknown cell value {value!r:.40} at row {r}, column "
                    f"{c}; cells are 0 floor, 1 wall, 2 box, 3 target and 4 player"
                    + (_SCALED if _looks_scaled(grid) else "")
                ) from None
    empty, walls, boxes, targets, players = cells.values()
    if len(players) != 1:
        found = f"{len(players)} players" if players else "no player"
        raise ObservationError(f"the observation has {found}: exactly one cell must be 4")
    floor = frozenset(empty + boxes + targets + players)
    return View(frozenset(walls), floor, frozenset(targets), State(players[0], frozenset(boxes)))


def level_of(observation: Any, targets: Iterable[Sequence[int]] | None = None) -> Level:
    """Return the level that planes show, or that a grid shows together with its targets."""
    grid = as_lists(observation)
    try:
        hidden = [
            (index(row), index(column)) for row, column in (() if targets is None else targets)
        ]
    except (TypeError, ValueError):
        raise ObservationError("targets must be pairs of (row, column)") from None
    if planes := _as_planes(grid):
        grid = [list(map(_tile, *rows)) for rows in zip(*planes, strict=True)]
        marked = planes[PLANES.index("target")]
        hidden += [(r, c) for r, row in enumerate(marked) for c, value in enumerate(row) if value]
    view = read(grid)
    try:
        return view.level(hidden)
    except LevelError as error:
        may_hide = not hidden and len(view.visible_targets) < len(view.state.boxes)
        raise LevelError(f"{error}{_HIDDEN if may_hide else ''}") from None


def write(level: Level, state: State, shape: tuple[int, int]) -> Grid:
    """Return the observation of a position, padded with walls to the shape."""
    grid = [[int(Tile.WALL)] * shape[1] for _ in range(shape[0])]
    paint(grid, level.floor, level.targets, state)
    return grid


def paint(grid: Grid, cells: Iterable[Cell], targets: frozenset[Cell], state: State) -> None:
    """Update some floor cells of an observation in place."""
    for cell in cells:
        if cell == state.player:
            tile = Tile.PLAYER
        elif cell in state.boxes:
            tile = Tile.BOX
        else:
            tile = Tile.TARGET if cell in targets else Tile.FLOOR
        grid[cell[0]][cell[1]] = int(tile)


def rectangle(grid: Any) -> Grid:
    """Return the grid if it has rows of one length, or raise an error with the likely cause."""
    problem = None
    if not isinstance(grid, list):
        problem = f"it is a {type(grid).__name__}"
    elif any(isinstance(part, dict) for part in grid):
        problem = "it is the whole tuple from reset() or step(); pass its first item"
    elif not all(isinstance(row, list) for row in grid):
        problem = f"it has only one dimension{_FLATTENED}"
    elif not grid or not grid[0]:
        problem = "it is empty"
    elif isinstance(grid[0][0], list):
        problem = f"it has more than two dimensions{_BATCHED}"
    elif _looks_flattened(grid):
        problem = f"each of its rows is a whole board{_FLATTENED}{_BATCHED}"
    elif uneven := [r for r, row in enumerate(grid) if len(row) != len(grid[0])]:
        problem = f"row {uneven[0]} has {len(grid[uneven[0]])} cells, and row 0 has {len(grid[0])}"
    if problem:
        raise ObservationError(
            f"the observation must have the shape (rows, columns), but {problem}"
        )
    return list(grid)


def _as_planes(observation: Any) -> list[Grid] | None:
    """Return the observation if it is planes. A batch of grids is not, since a player is a 4."""
    with suppress(ObservationError, TypeError):
        planes = list(map(rectangle, observation))
        values = {value for plane in planes for row in plane for value in row}
        shapes = {(len(plane), len(plane[0])) for plane in planes}
        if len(planes) == len(PLANES) and len(shapes) == 1 and values <= {0, 1}:
            return planes
    return None


def _tile(wall: int, target: int, box: int, player: int) -> Tile:
    if wall + box + player > 1:
        raise ObservationError("the planes have two of a wall, a box and the player on one cell")
    shown = {Tile.WALL: wall, Tile.BOX: box, Tile.PLAYER: player, Tile.TARGET: target}
    return next((tile for tile, is_there in shown.items() if is_there), Tile.FLOOR)


def _looks_flattened(grid: Grid) -> bool:
    """Return whether each row is a whole board: it begins with walls, and has one player."""
    return len(grid[0]) >= 25 and all(row[:5] == [1] * 5 and row.count(4) == 1 for row in grid)


def _looks_scaled(grid: Grid) -> bool:
    """Return whether several values are unknown. A single one is more likely a typing error."""
    numbers = (value for row in grid for value in row if isinstance(value, int | float))
    return sum(value not in range(len(Tile)) for value in numbers) > 1


def _without_padding(grid: Grid) -> Grid:
    def used(lines: list[Any]) -> int:
        count = len(lines)
        while count > 1 and lines[count - 1].count(1) == len(lines[0]):
            count -= 1
        return count + 1

    grid = grid[: used(grid)]
    width = used(list(zip(*grid, strict=True)))
    return [row[:width] for row in grid]
