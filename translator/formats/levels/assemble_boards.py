"""Assembles boards from groups of rows, and leaves out drawings that are only ornament."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...errors import LevelError
from ...game.level import MAX_SIDE, Cell, connected
from ..lines import IGNORED_LINE
from .board import PLAYERS, grid_of, outside_of
from .rows import RowGroup, row_groups

# An empty row, or one of only boxes on targets. By itself, such a line is a rule in the text.
_WALL_LESS = re.compile(r"\s*[-_*][-_*.\s]*")


def boards(lines: Sequence[str]) -> Iterator[RowGroup]:
    """Yield the rows of each board in a text."""
    completed = (
        _with_box_rows(group, lines)
        for group in _joined_over_wall_less_rows(row_groups(lines), lines)
    )
    return filter(_is_meant_as_level, _rejoined(completed, lines))


def _between(upper: RowGroup, lower: RowGroup, lines: Sequence[str]) -> dict[int, str]:
    return {number: lines[number - 1] for number in range(upper.lines[-1] + 1, lower.lines[0])}


def _join(upper: RowGroup, lower: RowGroup, lines: Sequence[str]) -> RowGroup:
    between = {
        n: row for n, row in _between(upper, lower, lines).items() if row not in ("", IGNORED_LINE)
    }
    upper.rows += [*between.values(), *lower.rows]
    upper.lines += [*between, *lower.lines]
    upper.error = upper.error or lower.error
    return upper


def _joined_over_wall_less_rows(
    found: Iterable[RowGroup], lines: Sequence[str]
) -> Iterator[RowGroup]:
    """Join groups that are parted only by rows without a wall, unless both are boards."""
    held = None
    for group in found:
        between = _between(held, group, lines).values() if held else ()
        if held and between and all(map(_WALL_LESS.fullmatch, between)):
            pieces = PLAYERS if "*" in "".join(between) else PLAYERS + "$b"
            if len(held.rows) > MAX_SIDE or not (held.has(pieces) and group.has(pieces)):
                _join(held, group, lines)
                continue
        if held:
            yield held
        held = group
    if held:
        yield held


def _with_box_rows(group: RowGroup, lines: Sequence[str]) -> RowGroup:
    """Add the rows of boxes above or below a board, where they serve as its wall."""
    for step in (-1, 1):
        numbers, number = [], group.lines[-1 if step > 0 else 0] + step
        while 0 < number <= len(lines) and "*" in (row := lines[number - 1]):
            if not _WALL_LESS.fullmatch(row):
                break
            numbers.append(number)
            number += step
        if numbers and _is_open(group, downwards=step > 0):
            at = len(group.rows) if step > 0 else 0
            group.rows[at:at] = [lines[number - 1] for number in sorted(numbers)]
            group.lines[at:at] = sorted(numbers)
    return group


def _rejoined(found: Iterable[RowGroup], lines: Sequence[str]) -> Iterator[RowGroup]:
    """Join the parts of a board that a blank or mistyped line has cut apart."""
    held: list[RowGroup] = []
    has_player = False
    for group in found:
        if not group.has(PLAYERS):
            if has_player and len(held) == 1 and _is_open(held[0], downwards=True):
                _join(held[0], group, lines)
            else:
                held.append(group)
            continue
        while len(held) > has_player and _is_open(group, downwards=False):
            group = _join(held.pop(), group, lines)
        yield from held
        held, has_player = [group], True
    yield from held


def _grid(group: RowGroup) -> dict[Cell, str]:
    try:
        return {} if group.error else grid_of(group.rows)
    except LevelError:
        return {}


def _is_open(group: RowGroup, *, downwards: bool) -> bool:
    """Return whether the player can walk out through the last row, or through the first."""
    grid = _grid(group)
    players = [cell for cell, symbol in grid.items() if symbol in PLAYERS]
    reach = connected(players, {cell for cell, symbol in grid.items() if symbol not in "#*"})
    edge = len(group.rows) - 1 if downwards else 0
    return any(row == edge for row, _ in reach)


def _is_meant_as_level(group: RowGroup) -> bool:
    """Return False for a line or a banner of `#`, which holds nothing and is no room."""
    if group.error or len(group.rows) > MAX_SIDE or group.has("$.b" + PLAYERS):
        return True
    grid = _grid(group) if len(group.rows) > 2 and not re.search(r"\w", "".join(group.rows)) else {}
    walls = sorted(cell for cell, symbol in grid.items() if symbol == "#")
    is_one_outline = 2 * len(connected(walls[:1], set(walls))) > len(walls)
    return is_one_outline and len(walls) + len(outside_of(grid, "#")) < len(grid)
