"""Cuts the text of a store into a section for each level, so that one can change on its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..errors import LevelError
from ..game.canonical import canonical_form
from ..game.level import Level
from .levels.entry import LazyLevel, SourceSpan
from .lines import split_keeping_ends

# Each section that is missing costs a search of the whole text.
_MOST_MISSING = 200


@dataclass(frozen=True)
class Section:
    """The text of one level in a store. The sections of a file, joined, are its whole text."""

    key: str
    """What the board is matched by. It is empty for a file that has no board."""
    head: str
    """The lines up to the end of the board."""
    notes: str = ""
    is_commented: bool = False
    """Whether each row of the board stands behind a comment's mark."""


Reader = Callable[[str], Sequence[LazyLevel]]


def board_key(level: Level | None, source_span: SourceSpan | None = None) -> str:
    """Return a text that equal boards share. A broken board is matched by its rows as written."""
    if level:
        return str(canonical_form(level))
    return "\n".join(source_span.rows) if source_span else ""


def key_of(lazy_level: LazyLevel) -> str:
    """Return the `board_key` of a board that was found in a text."""
    try:
        return board_key(lazy_level.build())
    except LevelError:
        return board_key(None, lazy_level.source_span)


def sections_of(text: str, read: Reader) -> list[Section]:
    """Return the sections of a text, in which `read` finds the boards."""
    lines, sections, done = split_keeping_ends(text), [], 0
    for lazy_level in read(text):
        if span := lazy_level.source_span:
            head, notes = lines[done : span.board.stop], lines[span.board.stop : span.whole.stop]
            is_commented = head[-1].lstrip().startswith((";", "::"))
            sections.append(
                Section(key_of(lazy_level), "".join(head), "".join(notes), is_commented)
            )
            done = span.whole.stop
    return sections or [Section("", text)]


def updated(known: Sequence[Section], text: str, read: Reader) -> list[Section]:
    """Return the sections of a text that another run has saved to, reading only what changed."""
    sections: list[Section] = []
    done = missing = 0

    def read_up_to(end: int) -> None:
        if changed := text[done:end]:  # it may go on the notes of the section before it
            before = sections.pop() if sections else Section("", "")
            sections.extend(sections_of(before.head + before.notes + changed, read))

    for section in known:
        whole = section.head + section.notes
        start = text.find(whole, done) if section.key else -1
        if start == done or (start > done and _ends_paragraph(text[done:start])):
            read_up_to(start)
            sections.append(section)
            done = start + len(whole)
        elif (missing := missing + 1) > _MOST_MISSING:
            return sections_of(text, read)
    read_up_to(len(text))
    return sections or [Section("", "")]


def _ends_paragraph(text: str) -> bool:
    """Return whether the text ends with an empty line, so that no board runs on past its end."""
    return text.endswith(("\n\n", "\n\r\n", "\r\r"))
