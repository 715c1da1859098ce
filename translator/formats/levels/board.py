"""Reads one board in XSB characters."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from ...errors import Advice, LevelError
from ...game.level import MAX_SIDE, Cell, Level, check_size, connected, neighbours
from ...support.stopping import checkpoint
from .entry import error_at_line
from .symbols import original_character

SYMBOLS = "# -_@+$*.pPbB"
PLAYERS = "@+pP"
_CLASSIC = str.maketrans("-_pPbB", "  @+$*")
_STRAY = re.compile(f"[^{re.escape(SYMBOLS)}]")


def grid_of(rows: Sequence[str]) -> dict[Cell, str]:
    """Return the symbol in each cell of the rows, without their common indentation."""
    checkpoint()
    check_size(len(rows), len(rows[0]) if len(rows) > MAX_SIDE else 0)  # before any long work
    rows = [row.translate(_CLASSIC).rstrip() for row in rows]
    indents = [row[: len(row) - len(row.lstrip())] for row in rows if row]
    margin = len(os.path.commonprefix(indents))  # noqa: RUF071 - these are not paths
    rows = [row[margin:].expandtabs() for row in rows]
    width = max(map(len, rows))
    check_size(len(rows), width)
    return {
        (r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row.ljust(width))
    }


def read_board(board: str, lines: Sequence[int]) -> Level:
    """Return the level that the rows show. `lines` has each row's line number, for errors."""
    rows = board.split("\n")
    try:
        grid = grid_of(rows)
    except LevelError as error:
        raise error_at_line(lines[0], error) from None
    for row, line in zip(rows, lines, strict=True):
        if stray := _STRAY.search(row.replace("\t", " ")):
            where = f"{original_character(stray[0])!r} in column {stray.start() + 1}"
            cause = f"{where} is not a board symbol"
            raise error_at_line(line, LevelError(cause, advice=Advice.SYMBOLS))

    def cells(symbols: str) -> frozenset[Cell]:
        return frozenset(cell for cell, symbol in grid.items() if symbol in symbols)

    def fault(row: int, cause: str, where: Iterable[Cell], *, is_foreign: bool) -> LevelError:
        error = error_at_line(lines[row], cause)
        error.advice = Advice.SYMBOLS if is_foreign else None
        by_row = groupby(grid, key=lambda cell: cell[0])
        error.rows = tuple("".join(map(grid.__getitem__, row)) for _, row in by_row)
        error.cells = tuple(sorted(where))
        return error

    players = sorted(cells("@+"))
    if not players:
        raise fault(0, "there is no player (@ or +)", (), is_foreign=True)
    if len(players) > 1:
        cause = f"there are {len(players)} players, and there must be exactly one"
        raise fault(players[1][0], cause, players, is_foreign=False)

    walls, boxes, targets = cells("#"), cells("$*"), cells(".*+")
    open_cells = grid.keys() - walls
    outside = outside_of(grid, "#")
    if players[0] in outside:
        outside = outside_of(grid, "#*")  # boxes on targets can serve as a wall
    if players[0] in outside:
        gap = _gap_in_wall(players[0], open_cells, set(_rim(grid)))
        is_spaced = not any(column % 2 for _, column in walls | boxes)
        cause = "the wall is open: the player can walk off the board"
        raise fault(gap[0], cause, [gap], is_foreign=is_spaced)
    try:
        floor = frozenset(open_cells - outside) | boxes | targets
        return Level(walls, floor, targets, boxes, players[0])
    except LevelError as error:
        has_letters = bool(re.search("[pPbB]", board))
        surplus = cells("$") if len(boxes) > len(targets) else cells(".+")
        raise fault(0, str(error), surplus, is_foreign=has_letters) from None


def outside_of(grid: dict[Cell, str], solid: str) -> set[Cell]:
    """Return the cells that can be reached from the grid's edge without crossing `solid` ones."""
    passable = {cell for cell, symbol in grid.items() if symbol not in solid}
    return connected(passable.intersection(_rim(grid)), passable)


def _rim(grid: dict[Cell, str]) -> list[Cell]:
    bottom, right = next(reversed(grid))
    return [(r, c) for r, c in grid if r in (0, bottom) or c in (0, right)]


def _gap_in_wall(player: Cell, open_cells: set[Cell], rim: set[Cell]) -> Cell:
    """Return the last cell between two walls on the player's shortest way off the grid."""
    frontier = [player]
    last_gap: dict[Cell, Cell | None] = {player: None}
    for cell in frontier:
        up, down, left, right = (near not in open_cells for near in neighbours(cell))
        gap = cell if (up and down) or (left and right) else last_gap[cell]
        if cell in rim:
            break
        new = [near for near in neighbours(cell) if near in open_cells and near not in last_gap]
        frontier += new
        last_gap |= dict.fromkeys(new, gap)
    return gap or cell
