"""Builds a race from timed stages, as Fast Downward Stone Soup builds a portfolio."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Times = Mapping[int, float]
"""The seconds that a stage took for each level that it solved, by the level's index."""

# A stage gets a little more time than it needed for the slowest of its levels.
_SPARE_FACTOR, _SPARE_SECONDS = 1.25, 0.1


class Racer(NamedTuple):
    """A stage that has been chosen, by its index among those that were timed."""

    number: int
    seconds: float
    further_levels: int


def choose_racers(stages: Sequence[Times], core_seconds: float) -> list[Racer]:
    """Add the stage that solves the most further levels, until none does or the time is spent.

    Of stages that solve as many, the fastest is taken.
    """
    racers: list[Racer] = []
    solved: set[int] = set()
    while stages and sum(racer.seconds for racer in racers) < core_seconds:
        further = [[times[level] for level in times.keys() - solved] for times in stages]
        best = max(range(len(stages)), key=lambda n: (len(further[n]), -sum(further[n])))
        if not further[best]:
            break
        seconds = round(_SPARE_FACTOR * max(further[best]) + _SPARE_SECONDS, 1)
        racers.append(Racer(best, seconds, len(further[best])))
        solved |= stages[best].keys()
    return racers
