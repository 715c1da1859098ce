"""Reads from a planner's log how a search got on."""

import re
from typing import NamedTuple

_BOUND = re.compile(r"\] f = (\d+), (\d+) evaluated")
_ESTIMATE = re.compile(r"New best heuristic value for (\S+): (\d+)\n[^\n]*?(\d+) evaluated")


class SearchCurve(NamedTuple):
    """How a search's f or h value changed as it ran."""

    is_bound: bool
    """Whether the value is f, by which A* bounds the cost."""
    points: list[tuple[int, int]]
    """Each point is the number of states evaluated, and the value at that time."""

    @property
    def measure(self) -> str:
        """The value's name, for a plot."""
        return "Bound on the cost, f" if self.is_bound else "Best estimate so far, h"


def search_curve(log: str) -> SearchCurve:
    """Return A*'s rising f value, or another search's falling best h value."""
    if bounds := _BOUND.findall(log):
        return SearchCurve(True, [(int(states), int(f)) for f, states in bounds])
    found = _ESTIMATE.findall(log)
    points = [(int(states), int(h)) for name, h, states in found if name == found[0][0]]
    return SearchCurve(False, points)
