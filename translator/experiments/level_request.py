"""Generates a seeded set of different levels by their size, boxes and fewest moves."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from math import ceil

from ..config.load import optimal_preset
from ..errors import UsageError
from ..game.distinct import SeenLevels
from ..game.generator import generate
from ..game.level import Level, connected
from ..solving.api import solve
from ..support.text import count_of

# A request counts as impossible after this many useless candidates in a row, or this long.
_MOST_REJECTIONS, _MOST_SECONDS = 400, 15
# Rare lengths are waited for through this many candidates in a row, and this many for each level.
_PATIENCE, _CANDIDATES_PER_LEVEL = 150, 10


@dataclass(frozen=True)
class LevelRequest:
    """How many levels to generate, their size and boxes, and the range of their fewest moves."""

    count: int
    shape: tuple[int, int]
    boxes: int
    moves: range | None
    seed: int

    def levels(self, on_progress: Callable[[], object]) -> Iterator[tuple[Level, int | None]]:
        """Yield the levels, each with its fewest moves if a range was asked for."""
        if self.moves:
            yield from self._spread_over(self.moves, on_progress)
            return
        total = 0
        for found in islice(filter(None, self._candidates()), self.count):
            total += 1
            on_progress()
            yield found
        if total < self.count:
            raise self._too_few(total)

    def _spread_over(
        self, moves: range, on_progress: Callable[[], object]
    ) -> list[tuple[Level, int | None]]:
        """Return as many levels of each length as of any other, as far as they can be found."""
        if moves[-1] < self.boxes:
            raise UsageError(f"{count_of(self.boxes, 'box')} take at least {self.boxes} moves")
        by_length = defaultdict[int | None, list[Level]](list)
        quota, within_quota, total, last_needed = ceil(self.count / len(moves)), 0, 0, 0
        for tried, found in enumerate(self._candidates(), 1):
            if found:
                by_length[found[1]].append(found[0])
                total += 1
                if len(by_length[found[1]]) <= quota:
                    within_quota, last_needed = within_quota + 1, tried
                    on_progress()
            is_tired = tried - last_needed > _PATIENCE or tried > _CANDIDATES_PER_LEVEL * self.count
            if within_quota == self.count or (total >= self.count and is_tired):
                break
        if total < self.count:
            raise self._too_few(total)
        # The first level of each length comes before the second of any.
        rng = random.Random(self.seed)
        ranked = (
            (place, rng.random(), level, length)
            for length, levels in by_length.items()
            for place, level in enumerate(levels)
        )
        chosen = [(level, length) for _, _, level, length in islice(sorted(ranked), self.count)]
        return rng.sample(chosen, len(chosen))

    def _candidates(self) -> Iterator[tuple[Level, int | None] | None]:
        """Yield each new level that fits, and None for any other, until no more seem to come."""
        seen, last_index, last_time = SeenLevels(), 0, time.monotonic()
        optimal = self.moves and replace(optimal_preset(), max_moves=self.moves[-1])
        for index in count():
            if (
                index - last_index > _MOST_REJECTIONS
                or time.monotonic() - last_time > _MOST_SECONDS
            ):
                return
            level = self._draw(random.Random(f"{self.seed} {self.shape} {self.boxes} {index}"))
            fits, fewest = seen.add(level), None
            if fits and optimal and self.moves:
                result = solve(level, optimal, time_limit=_MOST_SECONDS)
                fits, fewest = result.optimal and result.moves in self.moves, result.moves
            yield (level, fewest) if fits else None
            if fits:
                last_index, last_time = index, time.monotonic()

    def _draw(self, rng: random.Random) -> Level:
        if not self.moves:
            return generate(rng, self.shape, self.boxes)
        # How far the boxes are pulled varies, and so does the walk to them, so all lengths come up.
        level = generate(rng, self.shape, self.boxes, thoroughness=2 ** rng.uniform(-5, 3))
        region = connected([level.player], level.floor - level.boxes)
        return replace(level, player=rng.choice(sorted(region - level.targets)))

    def _too_few(self, found: int) -> UsageError:
        kind = f"of {self.shape[0]}x{self.shape[1]} with {count_of(self.boxes, 'box')}"
        advice = "ask for fewer, " if found else ""
        if self.moves:
            kind += f" and {self.moves[0]} to {self.moves[-1]} moves at the fewest"
            advice += "widen the range, "
        return UsageError(
            f"found {count_of(found, 'different level')} {kind}, and not {self.count}; "
            f"{advice}or change the size or the boxes"
        )
