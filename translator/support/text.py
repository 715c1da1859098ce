"""Bytes to text, and text that is fit to print."""

import json
import re
from collections.abc import Iterable
from itertools import groupby


def decode(data: bytes) -> str:
    """Boards and settings are ASCII, so a title in an old encoding may lose its accents."""
    # json.detect_encoding is the standard library's reader of byte-order marks.
    return data.decode(json.detect_encoding(data), errors="replace")


def decode_exactly(data: bytes) -> tuple[str, str]:
    """The text, with any byte-order mark, and the codec for `encode_exactly` to restore it."""
    codec = json.detect_encoding(data).removesuffix("-sig")
    codec += "" if codec not in ("utf-16", "utf-32") else "-le" if data[0] == 0xFF else "-be"
    return data.decode(codec, "surrogateescape" if codec == "utf-8" else "replace"), codec


def encode_exactly(text: str, codec: str) -> bytes:
    return text.encode(codec, "surrogateescape" if codec == "utf-8" else "replace")


def one_line(text: str, limit: int = 200) -> str:
    """Without line breaks or the control characters that would command a terminal."""
    text = re.sub(r"[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text[:limit])
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def count_of(number: int, noun: str) -> str:
    """As in "1 box" and "2 boxes"."""
    ending = "" if number == 1 else "es" if noun.endswith(("x", "sh", "ss")) else "s"
    return f"{number} {noun}{ending}"


def spans(numbers: Iterable[int]) -> str:
    """As in 3,7,10-12, which is what --level takes."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    found = ([number for _, number in run] for _, run in runs)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in found)


def level_name(number: int, title: str) -> str:
    """A title that only repeats the number is left out."""
    is_new = title.strip("#. ").lower().removeprefix("level").strip("# ") not in ("", str(number))
    return f"Level {number}" + (f" ({title})" if is_new else "")
