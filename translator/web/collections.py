"""Lists a collection's levels for the page, broken ones too."""

from collections.abc import Sequence
from typing import Any

from ..errors import LevelError
from ..formats.levels import xsb
from ..formats.levels.entry import Entry
from ..formats.solutions.snapshots import snapshots
from .wording import for_the_page


def listed(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    """Return each entry's name, board and notes."""
    return [
        {"name": each.name, "title": each.title} | _board(each) | _notes(each) for each in entries
    ]


def _board(entry: Entry) -> dict[str, Any]:
    """Return the `rows` of a level, or else its `error`, with any `drawing` that can be mended."""
    try:
        return {"rows": [row.replace("-", " ") for row in xsb.rows_of(entry.level())]}
    except LevelError as error:
        return {"error": for_the_page(str(error)), "drawing": error.rows or None}


def _notes(entry: Entry) -> dict[str, Any]:
    """Return the credits apart from the stored moves, which an edit of the level spoils."""
    lines = [*entry.credits, *entry.notes]
    first = next((each.lines.start for each in snapshots(lines)), len(lines))
    return {"notes": "\n".join(lines[:first]).strip(), "stored": "\n".join(lines[first:]).strip()}
