"""Expands run-length codes, such as `3#` and `2(#-)`, in boards and in solutions."""

import re

from ..errors import LevelError, LevelTooLargeError

_TOKEN = re.compile(r"([0-9]*)([^0-9]|$)", re.DOTALL)


def expand(text: str, limit: int) -> str:
    """Return the text written out. It is refused before more than `limit` symbols are built."""
    groups: list[tuple[int, list[str]]] = [(1, [])]
    held = 0
    for match in _TOKEN.finditer(text):
        digits, symbol = match.groups()
        if digits and symbol in ("", ")"):
            raise LevelError(f"the count {digits[:9]} has nothing to repeat")
        count = int(digits.lstrip("0")[:9] or (0 if digits else 1))
        if symbol == "(":
            groups.append((count, []))
            held += 1
            symbol, count = "", 0
        elif symbol == ")":
            if len(groups) == 1:
                raise LevelError("a ')' has no '('")
            count, parts = groups.pop()
            symbol = "".join(parts)
            held -= len(symbol) + 1
        held += count * len(symbol)
        if held > limit:
            raise LevelTooLargeError(f"run-length codes expand past the limit of {limit:,} symbols")
        groups[-1][1].append(symbol * count)
    if len(groups) > 1:
        raise LevelError("a '(' has no ')'")
    return "".join(groups[0][1])
