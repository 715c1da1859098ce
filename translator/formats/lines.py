"""The lines of a text collection."""

import re
from collections.abc import Sequence

MASK = "::"
"""The .sok format's mark for a line that programs pass over."""

_END = r"\r{0,3}\n|\r"
_COMMENT_MARK = re.compile(r"[ \t]*(?:(comment[-_ ]?end)\b|comment:|title:)", re.IGNORECASE)


def split(text: str) -> list[str]:
    return re.split(_END, text.removeprefix("\N{BYTE ORDER MARK}"))


def split_keeping_ends(text: str) -> list[str]:
    parts = [*re.split(f"({_END})", text), ""]
    return [line + end for line, end in zip(parts[::2], parts[1::2], strict=True)]


def cleaned(lines: Sequence[str]) -> list[str]:
    """A .sok comment, from `Comment:` to `Comment-End:`, may hold anything, even a diagram."""
    clean = [line.replace("\N{NO-BREAK SPACE}", " ").rstrip() for line in lines]
    begun = None
    for at, line in enumerate(clean):
        if mark := line and line[0] != "#" and _COMMENT_MARK.match(line):
            if mark[1] and begun is not None:
                clean[begun + 1 : at + 1] = [MASK] * (at - begun)
            # A `Comment:` with no end of its own must not swallow the levels after it.
            begun = at if mark[0].lower().endswith("comment:") else None
    return clean
