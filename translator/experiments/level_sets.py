"""Generates seeded sets of levels like those of the course's evaluation."""

import random
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ..errors import UsageError
from ..formats.levels.entry import Entry
from ..game.generator import generate
from ..game.level import Level
from ..support.text import count_of


class Column(NamedTuple):
    """One column of the course's table: how many levels it has of one size and box count."""

    size: int
    boxes: int
    levels: int


COURSE_TABLE = (
    Column(5, 1, 50),
    Column(5, 2, 50),
    Column(6, 1, 50),
    Column(6, 2, 50),
    Column(6, 3, 40),
    Column(7, 2, 40),
    Column(7, 3, 30),
    Column(8, 3, 20),
    Column(8, 4, 20),
    Column(9, 4, 20),
    Column(10, 4, 20),
    Column(10, 5, 10),
)
COURSE_LEVELS = sum(column.levels for column in COURSE_TABLE)
MAX_COUNT = 1_000_000


def course_entries(seed: int, count: int = COURSE_LEVELS) -> list[Entry]:
    """Return levels in the proportions of the course's table. Each is made on demand."""

    def build(column: Column, index: int) -> Level:
        rng = random.Random(f"{seed} {column.size} {column.boxes} {index}")
        return generate(rng, (column.size, column.size), column.boxes)

    if count > MAX_COUNT:
        raise UsageError(f"{count:,} levels are past the limit of {MAX_COUNT:,}")
    entries: list[Entry] = []
    ends = accumulate(column.levels for column in COURSE_TABLE)
    for column, end in zip(COURSE_TABLE, ends, strict=True):
        title = f"{column.size}x{column.size}, {count_of(column.boxes, 'box')}"
        for index in range(end * count // COURSE_LEVELS - len(entries)):
            make = partial(build, column, index)
            entries.append(Entry(f"seed {seed}", len(entries) + 1, title, make, size=column.size))
    return entries
