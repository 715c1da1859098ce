"""Turns bytes into text, and values into text that is fit to print."""

import json
import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import groupby


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32. A letter in any other encoding is replaced."""
    # json.detect_encoding is the standard library's reader of byte-order marks.
    return data.decode(json.detect_encoding(data), errors="replace")


def decode_exactly(data: bytes) -> tuple[str, str]:
    """Return the text, and the codec with which `encode_exactly` restores the same bytes."""
    codec = json.detect_encoding(data).removesuffix("-sig")
    codec += "" if codec not in ("utf-16", "utf-32") else "-le" if data[0] == 0xFF else "-be"
    return data.decode(codec, "surrogateescape" if codec == "utf-8" else "replace"), codec


def encode_exactly(text: str, codec: str) -> bytes:
    """Undo `decode_exactly`."""
    return text.encode(codec, "surrogateescape" if codec == "utf-8" else "replace")


def one_line(text: str, limit: int = 200) -> str:
    """Shorten the text, and remove line breaks and the control characters of terminals."""
    text = re.sub(r"[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text[:limit])
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def count_of(number: int, noun: str) -> str:
    """Return a number with its noun, as in "1 box" and "2 boxes"."""
    ending = "" if number == 1 else "es" if noun.endswith(("x", "sh", "ss")) else "s"
    return f"{number} {noun}{ending}"


def number_ranges(numbers: Iterable[int]) -> str:
    """Return the numbers as in 3,7,10-12, which is the form that --level takes."""
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    found = ([number for _, number in run] for _, run in runs)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in found)


def suggest(name: object, known: Collection[str]) -> str:
    """Return the end of a message about an unknown name: the nearest match, and all the choices."""
    choices = f"choices are: {', '.join(known)}"
    near = get_close_matches(str(name).lower(), known, 1, cutoff=0.5)
    return f"did you mean {near[0]!r}? The {choices}" if near else f"the {choices}"


def with_plain_spacing(text: str) -> str:
    """Return the text with Unix line ends, and with spaces for no-break spaces."""
    return re.sub(r"\r+\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
