"""Seeded sets of levels, by size, box count and fewest moves."""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from ..config.load import load_preset
from ..errors import UsageError
from ..game.generator import generate
from ..game.level import Level
from ..solving.solver import solve
from ..support.text import count_of

# A request counts as impossible after this many candidates in a row, or this long.
_MOST_REJECTIONS = 400
_PATIENCE_SECONDS = 15


@dataclass(frozen=True)
class Request:
    shape: tuple[int, int]
    boxes: int
    moves: range | None
    seed: int

    def levels(self) -> Iterator[tuple[Level, int | None]]:
        """Without end: each level, with its fewest moves if a range of them was asked for."""
        if self.moves and self.moves[-1] < self.boxes:
            raise UsageError(f"{count_of(self.boxes, 'box')} take at least {self.boxes} moves")
        for index in count():
            rng = random.Random(f"{self.seed} {self.shape} {self.boxes} {index}")
            if self.moves:
                yield self._within(rng, self.moves)
            else:
                yield generate(rng, self.shape, self.boxes), None

    def _within(self, rng: random.Random, moves: range) -> tuple[Level, int]:
        optimal = replace(load_preset("optimal"), max_moves=moves[-1])
        deadline = time.monotonic() + _PATIENCE_SECONDS
        for tried in range(1, _MOST_REJECTIONS + 1):
            # How far the boxes are pulled varies, so that easy levels come up as well as hard.
            level = generate(rng, self.shape, self.boxes, thoroughness=2 ** rng.uniform(-5, 3))
            result = solve(level, optimal, time_limit=_PATIENCE_SECONDS)
            if result.optimal and result.moves in moves:
                return level, len(result.actions)
            if time.monotonic() > deadline or tried == _MOST_REJECTIONS:
                break
        raise UsageError(
            f"none of {tried} levels of {self.shape[0]}x{self.shape[1]} with "
            f"{count_of(self.boxes, 'box')} takes {moves[0]} to {moves[-1]} moves at the fewest; "
            "widen the range, or change the size or the boxes"
        )
