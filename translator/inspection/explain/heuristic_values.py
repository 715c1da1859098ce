"""Gets heuristic values, the optimal cost and a search's progress from planners' logs."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...errors import ConfigError
from ...planner import log as logs
from ...planner.backends import engine_named
from ...planner.limits import Limits
from ...planner.result import PlannerResult, Termination
from ...solving.attempt import planning_task
from ...solving.result import PlannerRun

TEXTBOOK = {
    "goalcount": "the goal atoms that are false",
    "hmax": "the costliest goal atom, relaxed",
    "lmcut": "disjunctive action landmarks",
    "ff": "a relaxed plan",
    "add": "the sum over the goal atoms, relaxed",
}

_SECONDS_TO_ESTIMATE, _SECONDS_TO_PROVE, _MEMORY_MB = 3, 4, 2000
_INITIAL = re.compile(r"Initial heuristic value for (\S+): (\d+|infinity)")
_BOUND = re.compile(r"\] f = (\d+), (\d+) evaluated")
_ESTIMATE = re.compile(r"New best heuristic value for (\S+): (\d+)\n[^\n]*?(\d+) evaluated")


class SearchCurve(NamedTuple):
    """How a search's f or h value changed as it ran."""

    measure: str
    points: list[tuple[int, int]]
    """Each point is the number of states evaluated, and the value at that time."""


def initial_values(log: str) -> dict[str, str]:
    """Return each heuristic's value for the initial state, as a log reports it."""
    return dict(reversed(_INITIAL.findall(log)))


def textbook_values(run: PlannerRun, own_build: Path | None) -> dict[str, str]:
    """Return the initial values of the textbook heuristics that accept the domain in time."""
    names = [name for name in TEXTBOOK if name != "lmcut" or run.domain.info.is_strips]
    search = f"eager_greedy([{', '.join(f'{name}()' for name in names)}], bound=0)"
    found = initial_values(_search(run, search, _SECONDS_TO_ESTIMATE, own_build).log)
    return {name: found[name] for name in names if name in found}


def optimal_cost(run: PlannerRun, own_build: Path | None) -> int | None:
    """Return the optimal cost, if the run itself or a short blind A* search proves it."""
    search = run.stage.planner.search_properties(has_axioms=run.domain.info.has_derived_predicates)
    if run.plan is not None and search.optimal:
        return logs.cost(run.log) if run.domain.info.has_costs else len(run.plan)
    outcome = _search(run, "astar(blind())", _SECONDS_TO_PROVE, own_build)
    return logs.cost(outcome.log) if outcome.termination is Termination.FINISHED else None


def search_curve(log: str) -> SearchCurve:
    """Return A*'s rising f value, or another search's falling best h value."""
    if bounds := _BOUND.findall(log):
        return SearchCurve("Bound on the cost, f", [(int(states), int(f)) for f, states in bounds])
    found = _ESTIMATE.findall(log)
    points = [(int(states), int(h)) for name, h, states in found if name == found[0][0]]
    return SearchCurve("Best estimate so far, h", points)


def _search(run: PlannerRun, search: str, seconds: float, own_build: Path | None) -> PlannerResult:
    limits = Limits(time.monotonic() + seconds, _MEMORY_MB)
    with suppress(ConfigError):
        task = planning_task(run.domain, run.problem)
        return engine_named(search=search).plan(task, limits, own_build)
    return PlannerResult(Termination.FAILED)
