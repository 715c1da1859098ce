"""Adds up the work of all the searches of one run, under Downward Lab's names."""

from collections.abc import Collection

from ..planner import log as logs
from ..planner.result import PlannerResult

Figures = dict[str, float]
_SUMMED = (
    "expansions",
    "evaluated",
    "evaluations",
    "generated",
    "search_time",
    "interrupted_searches",
)


def effort_of(planned: PlannerResult, seconds: float) -> Figures:
    """Return a search's figures. One that was interrupted counts up to its last report."""
    known = planned.statistics
    if "expansions" in known or "translator_time" not in known:
        return known
    return {
        "expansions": logs.states_expanded(planned.log),
        "evaluated": logs.states_evaluated(planned.log),
        "search_time": max(0.0, seconds - known["translator_time"]),
        "interrupted_searches": 1,
    }


def total_effort(searches: Collection[Figures]) -> Figures:
    """Return the sum of each figure that any of the searches has."""
    names = (name for name in _SUMMED if any(name in each for each in searches))
    return {name: round(sum(each.get(name, 0) for each in searches), 6) for name in names}
