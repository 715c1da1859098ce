"""Reads and writes text collections: XSB, .sok, Boxoban, and boards pasted among prose."""

from collections.abc import Callable, Sequence
from functools import partial

from ...errors import LevelError
from ...game.level import Level, neighbours
from ...support.text import one_line
from .. import lines as text_lines
from ..solutions.snapshots import require_few_moves, winning_snapshots
from . import assemble_boards, margins, titles
from .board import read_board
from .entry import LazyLevel, SourceSpan, error_at_line, invalid_level
from .rows import RowGroup
from .symbols import Symbols


def read(text: str, symbols: Symbols | None = None) -> list[LazyLevel]:
    """Return the text's boards. One that is commented out counts only if there is no other."""
    if not text.strip():
        return []
    raw = text_lines.split(text)
    require_few_moves(raw)
    found = _read(raw, symbols, from_comments=False)
    has_comments = ";" in text or text_lines.IGNORED_LINE in text
    return found or (_read(raw, symbols, from_comments=True) if has_comments else [])


def write(level: Level, title: str) -> str:
    """Return one level of a .sok file, with its title."""
    # A title made of board symbols would be read back as a row.
    return "\n".join([*rows_of(level), f"Title: {one_line(title)}"]) + "\n\n"


def rows_of(level: Level) -> list[str]:
    """Return the level's rows, with a wall around a board whose floor reaches its edge."""
    rows, (height, width) = level.rows(), level.shape
    edge = (near for cell in level.floor - level.boxes for near in neighbours(cell))
    if any(not (0 <= row < height and 0 <= column < width) for row, column in edge):
        return ["#" * (width + 2), *(f"#{row:{width}}#" for row in rows), "#" * (width + 2)]
    return [row or "-" for row in rows]


def _read(raw: list[str], symbols: Symbols | None, *, from_comments: bool) -> list[LazyLevel]:
    notes = text_lines.cleaned(raw)
    lines = list(map(symbols.row, notes)) if symbols else notes
    ambiguities = margins.remove(lines, from_comments=from_comments)
    row_groups = list(assemble_boards.boards(lines))
    builds = [_builder(group, lines, ambiguities) for group in row_groups]

    def is_solution(index: int, text: str) -> bool:
        try:
            return index >= 0 and any(winning_snapshots(builds[index](), [text]))
        except LevelError:
            return False

    boards = [range(group.lines[0] - 1, group.lines[-1]) for group in row_groups]
    headings = list(titles.find_titles(notes, boards, is_solution))
    starts = [*(heading.start for heading in headings), len(raw)]
    found = []
    for at, (title, start) in enumerate(headings):
        whole = range(start, starts[at + 1])
        source_span = SourceSpan(raw, range(starts[0]), whole, boards[at], row_groups[at].rows)
        found.append(LazyLevel(one_line(title), builds[at], source_span))
    return found


def _builder(
    group: RowGroup, lines: Sequence[str], ambiguities: dict[int, margins.Ambiguity]
) -> Callable[[], Level]:
    usual = partial(read_board, "\n".join(group.rows), _span(group.lines))
    build = invalid_level("", group.error).build if group.error else usual
    numbers = sorted(set(group.lines)) if ambiguities else []
    ambiguity = next(
        (ambiguities[number - 1] for number in numbers if number - 1 in ambiguities), None
    )
    if not ambiguity:
        return build
    rows = [ambiguities[n - 1].other if n - 1 in ambiguities else lines[n - 1] for n in numbers]
    other = partial(read_board, "\n".join(rows), numbers)
    return partial(_either, {ambiguity.usual_name: build, ambiguity.other_name: other}, numbers[0])


def _either(readings: dict[str, Callable[[], Level]], line: int) -> Level:
    """Return the level of the one reading that is valid. Two different levels are an error."""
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
        raise error_at_line(line, f"the board can be read {both}; write it without the numbers")
    return next(iter(levels.values()))


def _span(lines: list[int]) -> Sequence[int]:
    consecutive = range(lines[0], lines[-1] + 1)
    return consecutive if list(consecutive) == lines else lines
