"""Reads a user's file for the page: a part of their PDDL, or a collection of levels."""

import re
from collections.abc import Sequence
from typing import Any

from ..errors import FileError, LevelError
from ..formats.levels import xsb
from ..formats.levels.entry import Entry
from ..formats.solutions.snapshots import snapshots
from ..pddl.parser import is_pddl
from ..support.disk import MAX_SMALL_FILE_BYTES
from ..support.text import decode, with_plain_spacing
from .wording import message_of


def pddl_in(name: str, data: bytes) -> dict[str, str] | None:
    """Return the text of a domain, a problem or a template, even a broken one, with its kind."""
    text = with_plain_spacing(decode(data))
    if not (is_pddl(text) or name.lower().endswith((".pddl", ".jinja", ".j2"))):
        return None
    if len(text) > MAX_SMALL_FILE_BYTES:
        raise FileError(f"{name} is past the limit of {MAX_SMALL_FILE_BYTES:,} characters here")
    code = re.sub(";.*", "", text).lower()
    if re.search(r"\(\s*(domain\s|:predicates|:action\s)", code):
        return {"kind": "domain", "text": text}
    if re.search(r"\(\s*(problem\s|:init)", code):
        return {"kind": "problem", "text": text}
    raise FileError(f"{name} is neither a PDDL domain nor a problem")


def collection(name: str, entries: Sequence[Entry]) -> dict[str, Any]:
    """Return a collection's levels, broken ones too, with all the text that stood around them."""
    span = entries[0].source_span
    header = "\n".join(span.text[: span.header.stop]).strip("\n") if span else ""
    levels = [
        {"name": each.name, "title": each.title} | _board(each) | _notes(each) for each in entries
    ]
    return {"name": name, "header": header, "levels": levels}


def _board(entry: Entry) -> dict[str, Any]:
    """Return the `rows` of a level, or else its `error`, with any `drawing` that can be mended."""
    span = entry.source_span
    above = "\n".join(span.text[span.whole.start : span.board.start]).strip("\n") if span else ""
    try:
        rows = [row.replace("-", " ") for row in xsb.rows_of(entry.level())]
    except LevelError as error:
        unread = "\n".join(span.text[span.board.start : span.board.stop]) if span else ""
        broken = {"error": message_of(error), "drawing": error.rows or None}
        return broken | {"source": {"above": above, "board": unread}}
    return {"rows": rows, "source": {"above": above}}


def _notes(entry: Entry) -> dict[str, Any]:
    """Return the credits apart from the stored moves, which an edit of the level spoils."""
    lines = [*entry.credits, *entry.notes]
    first = next((each.lines.start for each in snapshots(lines)), len(lines))
    return {"notes": "\n".join(lines[:first]).strip(), "stored": "\n".join(lines[first:]).strip()}
