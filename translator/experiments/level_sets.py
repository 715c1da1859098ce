"""Generates seeded sets of levels: like the course's evaluation, or by size, boxes and moves."""

import itertools
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ..config.load import optimal_preset
from ..errors import UsageError
from ..formats.levels.entry import Entry
from ..game.generator import generate
from ..game.level import Level
from ..solving.api import solve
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
# A request counts as impossible after this many candidates in a row, or this long.
_MOST_REJECTIONS = 400
_MOST_SECONDS = 15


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


@dataclass(frozen=True)
class LevelRequest:
    """The size and the boxes of the levels to generate, and the range of their fewest moves."""

    shape: tuple[int, int]
    boxes: int
    moves: range | None
    seed: int

    def levels(self) -> Iterator[tuple[Level, int | None]]:
        """Yield levels without end, each with its fewest moves if a range was asked for."""
        if self.moves and self.moves[-1] < self.boxes:
            raise UsageError(f"{count_of(self.boxes, 'box')} take at least {self.boxes} moves")
        for index in itertools.count():
            rng = random.Random(f"{self.seed} {self.shape} {self.boxes} {index}")
            if self.moves:
                yield self._within(rng, self.moves)
            else:
                yield generate(rng, self.shape, self.boxes), None

    def _within(self, rng: random.Random, moves: range) -> tuple[Level, int]:
        optimal = replace(optimal_preset(), max_moves=moves[-1])
        deadline = time.monotonic() + _MOST_SECONDS
        for tried in range(1, _MOST_REJECTIONS + 1):
            # How far the boxes are pulled varies, so that easy levels come up as well as hard.
            level = generate(rng, self.shape, self.boxes, thoroughness=2 ** rng.uniform(-5, 3))
            result = solve(level, optimal, time_limit=_MOST_SECONDS)
            if result.optimal and result.moves in moves:
                return level, len(result.actions)
            if time.monotonic() > deadline or tried == _MOST_REJECTIONS:
                break
        raise UsageError(
            f"none of {tried} levels of {self.shape[0]}x{self.shape[1]} with "
            f"{count_of(self.boxes, 'box')} takes {moves[0]} to {moves[-1]} moves at the fewest; "
            "widen the range, or change the size or the boxes"
        )
