"""Reads several level files as collections, each under a name of its own."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from .entry import Entry


def named(collections: Iterable[tuple[str, Sequence[Entry]]]) -> dict[str, Sequence[Entry]]:
    """Name each file's entries after it, in a way that suits a folder and a PDDL name."""
    found: dict[str, Sequence[Entry]] = {}
    for file, entries in collections:
        stem = re.sub(r"[^a-z0-9_]+", "-", Path(file).resolve().stem.lower()).strip("-")
        stem = stem if stem[:1].isalpha() else f"levels-{stem}".strip("-")
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        found[next(name for name in names if name not in found)] = entries
    return found
