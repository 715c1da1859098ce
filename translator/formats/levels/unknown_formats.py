"""Says why a file has no level, and advises --symbols only where that can help."""

import re

from ...errors import Advice, FileError
from ...support.text import decode
from . import literals

_KNOWN = "XSB or .sok text, SLC, JSON rows, JSON Lines, observations, and PDDL problems"
_FEWEST_ROWS, _MOST_SYMBOLS, _MOST_BYTES = 3, 9, 200_000


def why_no_level(data: bytes) -> FileError:
    """Return the error for a file in which no board was found."""
    text = decode(data.lstrip(b"\r\n ")[:_MOST_BYTES]).strip()
    if text.startswith("<"):
        cause = "it is XML, but not an SLC collection, with <Level> and <L> elements"
    elif any(map(_has_grid, [text, *(board for _, board in literals.boards(text))])):
        cause = "no level found; a board is rows of # @ $ . * + and spaces"
        return FileError(cause, advice=Advice.SYMBOLS)
    else:
        cause = f"it is {'in an unknown format' if text else 'empty'}. Known are {_KNOWN}"
    return FileError(f"no level found: {cause}")


def _has_grid(text: str) -> bool:
    """Return whether some lines in a row are made of as few characters as a board is."""
    lines = [re.sub(r"[\s,]", "", line) for line in text.splitlines()]
    runs = zip(*(lines[start:] for start in range(_FEWEST_ROWS)), strict=False)
    return any(all(run) and 1 < len(set("".join(run))) <= _MOST_SYMBOLS for run in runs)
