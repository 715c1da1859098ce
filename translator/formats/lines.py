"""Splits a text collection into lines, and hides the comments of the .sok format."""

import re
from collections.abc import Sequence

IGNORED_LINE = "::"
"""The .sok format's mark for a line that programs ignore."""

_END = r"\r{0,3}\n|\r"
_COMMENT_MARK = re.compile(r"[ \t]*(?:(comment[-_ ]?end)\b|comment:|title:)", re.IGNORECASE)


def split(text: str) -> list[str]:
    """Return the lines of a text, whatever its line ends."""
    return re.split(_END, text.removeprefix("\N{BYTE ORDER MARK}"))


def split_keeping_ends(text: str) -> list[str]:
    """Return the lines of a text with their ends, so that joining them restores it."""
    parts = [*re.split(f"({_END})", text), ""]
    return [line + end for line, end in zip(parts[::2], parts[1::2], strict=True)]


def cleaned(lines: Sequence[str]) -> list[str]:
    """Strip the lines, and hide those from `Comment:` to `Comment-End:`, which may be a diagram."""
    clean = [line.replace("\N{NO-BREAK SPACE}", " ").rstrip() for line in lines]
    begun = None
    for at, line in enumerate(clean):
        if mark := line and line[0] != "#" and _COMMENT_MARK.match(line):
            if mark[1] and begun is not None:
                clean[begun + 1 : at + 1] = [IGNORED_LINE] * (at - begun)
            # A `Comment:` with no end of its own must not swallow the levels after it.
            begun = at if mark[0].lower().endswith("comment:") else None
    return clean
