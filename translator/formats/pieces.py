"""Puts boards together from blocks of rows, and leaves out what is only drawn for show."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..errors import LevelError
from ..game.level import MAX_SIDE, Cell, connected
from .board import PLAYERS, grid_of, outside_of
from .lines import MASK
from .rows import Block, blocks

# An empty row, or one of only boxes on targets. By itself, such a line is a rule in the text.
_WALL_LESS = re.compile(r"\s*[-_*][-_*.\s]*")


def boards(lines: Sequence[str]) -> Iterator[Block]:
    completed = (_completed(block, lines) for block in _bridged(blocks(lines), lines))
    return filter(_is_meant_as_level, _mended(completed, lines))


def _between(upper: Block, lower: Block, lines: Sequence[str]) -> dict[int, str]:
    return {number: lines[number - 1] for number in range(upper.lines[-1] + 1, lower.lines[0])}


def _join(upper: Block, lower: Block, lines: Sequence[str]) -> Block:
    between = {n: row for n, row in _between(upper, lower, lines).items() if row not in ("", MASK)}
    upper.rows += [*between.values(), *lower.rows]
    upper.lines += [*between, *lower.lines]
    upper.error = upper.error or lower.error
    return upper


def _bridged(found: Iterable[Block], lines: Sequence[str]) -> Iterator[Block]:
    """Rows without a wall are part of a board, unless they stand between two boards."""
    held = None
    for block in found:
        between = _between(held, block, lines).values() if held else ()
        if held and between and all(map(_WALL_LESS.fullmatch, between)):
            pieces = PLAYERS if "*" in "".join(between) else PLAYERS + "$b"
            if len(held.rows) > MAX_SIDE or not (held.has(pieces) and block.has(pieces)):
                _join(held, block, lines)
                continue
        if held:
            yield held
        held = block
    if held:
        yield held


def _completed(block: Block, lines: Sequence[str]) -> Block:
    """Rows of boxes above or below a board belong to it where they serve as its wall."""
    for step in (-1, 1):
        numbers, number = [], block.lines[-1 if step > 0 else 0] + step
        while 0 < number <= len(lines) and "*" in (row := lines[number - 1]):
            if not _WALL_LESS.fullmatch(row):
                break
            numbers.append(number)
            number += step
        if numbers and _leaks(block, downwards=step > 0):
            at = len(block.rows) if step > 0 else 0
            block.rows[at:at] = [lines[number - 1] for number in sorted(numbers)]
            block.lines[at:at] = sorted(numbers)
    return block


def _mended(found: Iterable[Block], lines: Sequence[str]) -> Iterator[Block]:
    """Join again the parts of a board that a blank or mistyped line has cut apart."""
    held: list[Block] = []
    has_player = False
    for block in found:
        if not block.has(PLAYERS):
            if has_player and len(held) == 1 and _leaks(held[0], downwards=True):
                _join(held[0], block, lines)
            else:
                held.append(block)
            continue
        while len(held) > has_player and _leaks(block, downwards=False):
            block = _join(held.pop(), block, lines)
        yield from held
        held, has_player = [block], True
    yield from held


def _grid(block: Block) -> dict[Cell, str]:
    try:
        return {} if block.error else grid_of(block.rows)
    except LevelError:
        return {}


def _leaks(block: Block, *, downwards: bool) -> bool:
    """Whether the player can walk out through the last row, or the first."""
    grid = _grid(block)
    players = [cell for cell, symbol in grid.items() if symbol in PLAYERS]
    reach = connected(players, {cell for cell, symbol in grid.items() if symbol not in "#*"})
    edge = len(block.rows) - 1 if downwards else 0
    return any(row == edge for row, _ in reach)


def _is_meant_as_level(block: Block) -> bool:
    """A rule, a banner or letters drawn with `#` have nothing in them, and are not one room."""
    if block.error or len(block.rows) > MAX_SIDE or block.has("$.b" + PLAYERS):
        return True
    grid = _grid(block) if len(block.rows) > 2 and not re.search(r"\w", "".join(block.rows)) else {}
    walls = sorted(cell for cell, symbol in grid.items() if symbol == "#")
    is_one_outline = 2 * len(connected(walls[:1], set(walls))) > len(walls)
    return is_one_outline and len(walls) + len(outside_of(grid, "#")) < len(grid)
