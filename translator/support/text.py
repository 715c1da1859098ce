"""Bytes to text, and text that is fit to print."""

import json
import re


def decode(data: bytes) -> str:
    """Boards and settings are ASCII, so a title in an old encoding may lose its accents."""
    # json.detect_encoding is the standard library's reader of byte-order marks.
    return data.decode(json.detect_encoding(data), errors="replace")


def one_line(text: str, limit: int = 200) -> str:
    """Without line breaks or the control characters that would command a terminal."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text[:limit]).split())


def count_of(number: int, noun: str) -> str:
    """As in "1 box" and "2 boxes"."""
    ending = "" if number == 1 else "es" if noun.endswith(("x", "sh", "ss")) else "s"
    return f"{number} {noun}{ending}"
