"""Lays out a level that is new to a store, so that other programs give it the right title too.

JSoko reads any line with `Title:` or `Collection:` as the title of the board above it. It takes a
bare title only from a line that stands alone above the board, and shows that line whole.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..game.level import Level
from ..support.text import one_line
from .levels import xsb
from .levels.entry import Entry
from .lines import IGNORED_LINE
from .solutions.snapshots import HEADING
from .store_sections import board_key, key_of

_READ_AS_TITLE = re.compile(r"title:|collection:", re.IGNORECASE)
_PLAIN_ROW = re.compile(r"[-_ #@+$*.]*")
_TITLE_KEY = re.compile(r"[;\s]*title:(.*)", re.IGNORECASE)


class LevelLines(NamedTuple):
    """The lines above a board, its rows, and the lines below it."""

    above: list[str]
    rows: list[str]
    below: list[str]


def header_of(entry: Entry) -> Sequence[str]:
    """Return the notes of the file that an entry is from."""
    if span := entry.source_span:
        return span.text[: span.header.stop]
    notes = [line for line in entry.credits if not line.startswith("Author:")]
    return [*notes, ""] if notes else []


def lines_of(entry: Entry, level: Level | None, *, is_first: bool) -> LevelLines:
    """Return a level's lines as its own file has them, with a `Title:` line where one is needed."""
    above, rows = list[str](), xsb.rows_of(level) if level else []
    below = [line for line in entry.credits if line not in header_of(entry)]
    if span := entry.source_span:
        written = span.rows if level else span.text[span.board.start : span.board.stop]
        if not level or _may_be_copied(written, level):
            rows = list(written)
        above, below = list(span.text[span.whole.start : span.board.start]), list(span.notes)
    title = _as_written(entry.title, [*above, *below]) or str(entry.number)

    def is_its_title(line: str) -> bool:
        return bool((key := _TITLE_KEY.fullmatch(line)) and one_line(key[1]) == one_line(title))

    is_plain = ":" not in title and not HEADING.match(title)
    stands_alone = is_plain and [line.rstrip() for line in above if line.strip()] == [title]
    if not stands_alone and not any(map(is_its_title, below)):
        below.insert(0, f"Title: {title}")
    above = [line if is_first else _harmless(line) for line in above if not is_its_title(line)]
    return LevelLines(above, rows, [x if is_its_title(x) else _harmless(x) for x in below])


def as_comment(line: str) -> str:
    """Return a line that programs ignore. JSoko needs the mark at both of its ends."""
    return f"{IGNORED_LINE} {line.strip(': ')} {IGNORED_LINE}"


def _may_be_copied(rows: Sequence[str], level: Level) -> bool:
    """Return whether the rows show the level, in the symbols that every program reads."""
    # Where a board could be read in two ways, its rows may be those of the wrong one.
    is_plain = all(map(_PLAIN_ROW.fullmatch, rows))
    return is_plain and list(map(key_of, xsb.read("\n".join(rows)))) == [board_key(level)]


def _harmless(line: str) -> str:
    return as_comment(line) if _READ_AS_TITLE.search(line) else line


def _as_written(title: str, lines: Sequence[str]) -> str:
    """Return the title with the bytes that its file has, which may be in an old encoding."""
    ends = (line.rstrip()[-len(title) :] for line in lines if title)
    return next((end for end in ends if one_line(end) == title), one_line(title))
