"""Text collections: XSB, .sok, Boxoban, and boards pasted among prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from ..errors import LevelError
from ..game.level import Level, connected
from ..support.text import one_line
from . import titles
from .board import PLAYERS, grid_of, read_board
from .entry import Unread, broken
from .rows import Block, blocks


def read(text: str) -> list[Unread]:
    notes: list[str] = []
    boards: list[Unread] = []
    for block in _without_decoration(_mended(blocks(text))):
        notes.append("\n".join(line for _, line in block.notes))
        if block.error:
            boards.append(broken("", block.error))
        elif block.rows:
            boards.append(
                Unread("", partial(read_board, "\n".join(block.rows), _span(block.lines)))
            )
    titles_after = titles.come_after(notes[0].split("\n"), notes[-1].split("\n"))
    return [
        Unread(titles.title(above.split("\n"), below.split("\n"), titles_after=titles_after), build)
        for (_, build), (above, below) in zip(boards, pairwise(notes), strict=True)
    ]


def write(level: Level, title: str, solution: str | None = None) -> str:
    """One level of a .sok file."""
    # A title made of board symbols would be read back as a row.
    lines = [str(level), f"Title: {one_line(title)}"]
    if solution:
        lines += ["", "Solution", solution]
    return "\n".join(lines) + "\n\n"


def _span(lines: list[int]) -> Sequence[int]:
    consecutive = range(lines[0], lines[-1] + 1)
    return consecutive if list(consecutive) == lines else lines


def _has(block: Block, symbols: str) -> bool:
    text = "".join(block.rows)
    return any(symbol in text for symbol in symbols)


def _mended(found: Iterable[Block]) -> Iterator[Block]:
    """Join again the parts of a board that a blank or mistyped line has cut apart."""
    held: list[Block] = []
    has_player = False
    for block in found:
        if block.rows and not _has(block, PLAYERS):
            if has_player and len(held) == 1 and _leaks(held[0], downwards=True):
                _join(held[0], block)
            else:
                held.append(block)
            continue
        while block.rows and len(held) > has_player and _leaks(block, downwards=False):
            block = _join(held.pop(), block)
        yield from held
        held, has_player = [block], True
    yield from held


def _leaks(block: Block, *, downwards: bool) -> bool:
    """Whether the player can walk out through the last row, or the first."""
    try:
        grid = grid_of(block.rows)
    except LevelError:
        return False
    players = [cell for cell, symbol in grid.items() if symbol in PLAYERS]
    reach = connected(players, {cell for cell, symbol in grid.items() if symbol != "#"})
    edge = len(block.rows) - 1 if downwards else 0
    return not block.error and any(row == edge for row, _ in reach)


def _join(upper: Block, lower: Block) -> Block:
    between = [(number, line) for number, line in lower.notes if line.strip()]
    upper.rows += [line for _, line in between] + lower.rows
    upper.lines += [number for number, _ in between] + lower.lines
    upper.error = upper.error or lower.error
    return upper


def _without_decoration(found: Iterable[Block]) -> Iterator[Block]:
    """A rule or a banner drawn with `#` has nothing in it, and is not a broken level."""
    notes: list[tuple[int, str]] = []
    for block in found:
        is_room = len(block.rows) > 2 and not re.search(r"\w", "".join(block.rows))
        if not block.rows or block.error or is_room or _has(block, "$.b" + PLAYERS):
            block.notes, notes = notes + block.notes, []
            yield block
        else:
            notes += block.notes
