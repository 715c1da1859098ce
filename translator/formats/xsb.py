"""Text collections: XSB, .sok, Boxoban, and boards pasted among prose."""

from collections.abc import Callable, Sequence
from functools import partial

from ..errors import LevelError
from ..game.level import Level, neighbours
from ..support.text import one_line
from . import lines as text_lines
from . import margins, pieces, titles
from .board import read_board
from .entry import Passage, Unread, at_line, broken
from .rows import Block
from .snapshots import wins
from .symbols import Symbols


def read(text: str, symbols: Symbols | None = None) -> list[Unread]:
    """A board that is commented out counts only where the text has no other."""
    raw = text_lines.split(text)
    return _read(raw, symbols, from_comments=False) or _read(raw, symbols, from_comments=True)


def write(level: Level, title: str, solution: str | None = None) -> str:
    """One level of a .sok file."""
    # A title made of board symbols would be read back as a row.
    lines = [*rows_of(level), f"Title: {one_line(title)}"]
    if solution:
        lines += ["", "Solution", solution]
    return "\n".join(lines) + "\n\n"


def rows_of(level: Level) -> list[str]:
    """An observation's edge blocks like a wall, which a text must show."""
    rows, (height, width) = level.rows(), level.shape
    edge = (near for cell in level.floor - level.boxes for near in neighbours(cell))
    if any(not (0 <= row < height and 0 <= column < width) for row, column in edge):
        return ["#" * (width + 2), *(f"#{row:{width}}#" for row in rows), "#" * (width + 2)]
    return [row or "-" for row in rows]


def _read(raw: list[str], symbols: Symbols | None, *, from_comments: bool) -> list[Unread]:
    notes = text_lines.cleaned(raw)
    lines = list(map(symbols.row, notes)) if symbols else notes
    doubts = margins.remove(lines, from_comments=from_comments)
    blocks = list(pieces.boards(lines))
    builds = [_builder(block, lines, doubts) for block in blocks]

    def is_solution(index: int, text: str) -> bool:
        try:
            return index >= 0 and bool(wins(builds[index](), [text]))
        except LevelError:
            return False

    boards = [range(block.lines[0] - 1, block.lines[-1]) for block in blocks]
    headings = list(titles.headings(notes, boards, is_solution))
    starts = [*(heading.start for heading in headings), len(raw)]
    found = []
    for at, (title, start, is_bare) in enumerate(headings):
        whole = range(start, starts[at + 1])
        passage = Passage(raw, range(starts[0]), whole, boards[at], blocks[at].rows, is_bare)
        found.append(Unread(one_line(title), builds[at], passage))
    return found


def _builder(
    block: Block, lines: Sequence[str], doubts: dict[int, margins.Doubt]
) -> Callable[[], Level]:
    usual = partial(read_board, "\n".join(block.rows), _span(block.lines))
    build = broken("", block.error).build if block.error else usual
    numbers = sorted(set(block.lines)) if doubts else []
    doubt = next((doubts[number - 1] for number in numbers if number - 1 in doubts), None)
    if not doubt:
        return build
    rows = [doubts[n - 1].other if n - 1 in doubts else lines[n - 1] for n in numbers]
    other = partial(read_board, "\n".join(rows), numbers)
    return partial(_either, {doubt.usual_name: build, doubt.other_name: other}, numbers[0])


def _either(readings: dict[str, Callable[[], Level]], line: int) -> Level:
    """The one reading that gives a level."""
    levels, errors = {}, []
    for name, build in readings.items():
        try:
            levels[name] = build()
        except LevelError as error:
            errors.append(error)
    if not levels:
        raise errors[0]
    if len(set(levels.values())) > 1:
        both = " or ".join(f"{name} as {'|'.join(level.rows())}" for name, level in levels.items())
        raise at_line(line, f"the board can be read {both}; write it without the numbers")
    return next(iter(levels.values()))


def _span(lines: list[int]) -> Sequence[int]:
    consecutive = range(lines[0], lines[-1] + 1)
    return consecutive if list(consecutive) == lines else lines
