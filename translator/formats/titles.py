"""Finds a board's title among the lines before and after it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ..support.text import one_line

_KEYED = re.compile(r"[;\s]*(?:title|name)\s*:(.*)", re.IGNORECASE)
_NOT_A_TITLE = re.compile(
    r"""\s*(?: ::.* | ```.* | ~~~.* | [-=*_~;#\s]* | [lurdLURD][lurdLURD0-9()]{7,}
      | [;\s]*(?:solution|snapshot|save\ ?game)\b.*
      | [;\s]*(?:author|collection|comment|copyright|date|e-?mail|homepage|set|url)[\w ]*:.* )""",
    re.IGNORECASE | re.VERBOSE,
)
_SOLUTION = re.compile(r"\s*(?:solution|snapshot|save ?game)\b", re.IGNORECASE)


def come_after(first: Sequence[str], last: Sequence[str]) -> bool:
    """Whether a file puts titles below their boards, from the lines at its two ends."""
    if _keyed(last):
        return True
    return not _keyed(first) and not _above(first) and bool(_below(last))


def title(before: Sequence[str], after: Sequence[str], *, titles_after: bool) -> str:
    if titles_after:
        return one_line(next(iter(_keyed(after)), "") or _below(after))
    return one_line(next(reversed(_keyed(before)), "") or _above(before))


def _keyed(lines: Sequence[str]) -> list[str]:
    return [match[1] for line in lines if (match := _KEYED.match(line))]


def _candidates(lines: Sequence[str]) -> list[str]:
    """The lines that could be a title, with an empty string for each of the others."""
    kept, in_solution = [], False
    for line in lines:
        in_solution = bool(
            _SOLUTION.match(line) or (in_solution and re.fullmatch(r"[lurdLURD0-9() ]+", line))
        )
        is_title = not in_solution and not _NOT_A_TITLE.fullmatch(line)
        kept.append(re.sub(r"^(?:;+|#+\s)", "", line.strip()).strip() if is_title else "")
    return kept


def _above(lines: Sequence[str]) -> str:
    """The last paragraph: a number and a name, or else just its last line."""
    kept = _candidates(lines)
    while kept and not kept[-1]:
        kept.pop()
    paragraph = list(takewhile(bool, reversed(kept)))[::-1]
    return " ".join(paragraph if len(paragraph) <= 2 else paragraph[-1:])


def _below(lines: Sequence[str]) -> str:
    return next(filter(None, _candidates(lines)), "")
