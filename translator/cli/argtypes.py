"""Parses the values of options, for argparse."""

import math
import re
import shlex
from argparse import ArgumentTypeError

from ..config.keys import LARGEST_NUMBER


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def share(text: str) -> float:
    """Parse a number between 0 and 1."""
    if not 0 < (number := _number(text)) < 1:
        raise ArgumentTypeError(f"must be a number between 0 and 1, not {text!r}")
    return number


def seconds(text: str) -> float:
    """Parse a number of seconds above 0."""
    if not 0 < (number := _number(text)) <= LARGEST_NUMBER:
        raise ArgumentTypeError(f"must be a number of seconds above 0, not {text!r}")
    return number


def whole(text: str) -> int:
    """Parse a whole number, which may be 0."""
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        raise ArgumentTypeError(f"must be a whole number, not {text!r}")
    return int(text)


def count(text: str) -> int:
    """Parse a whole number above 0."""
    if (number := whole(text)) < 1:
        raise ArgumentTypeError("must be 1 or more")
    return number


def moves(text: str) -> int | None:
    """Parse a limit on moves, or `none`."""
    return None if text.lower() == "none" else whole(text)


def span(text: str) -> range:
    """Parse `N` or `A-B`, with both ends included."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", text)
    numbers = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not numbers:
        raise ArgumentTypeError(f"must be a number, or a rising range such as 3-7, not {text!r}")
    return numbers


def levels(text: str) -> list[range]:
    """Parse numbers and ranges with commas between them."""
    return [span(part) for part in text.strip(", ").split(",")]


def shape(text: str) -> tuple[int, int]:
    """Parse `N` or `ROWSxCOLUMNS`."""
    rows, _, columns = text.lower().partition("x")
    return count(rows), count(columns or rows)


def command(text: str) -> list[str]:
    """Split a command into words, with quotes as in a shell. A backslash is no escape."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        if found := list(words):
            return found
    except ValueError as error:
        raise ArgumentTypeError(str(error).lower()) from None
    raise ArgumentTypeError("the command is empty")
