"""What heuristics make of a problem's first state, and how a search went, from planners' logs."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import ConfigError
from ..planner import log as logs
from ..planner.engines import Job, engine_named
from ..planner.limits import Limits
from ..planner.outcome import Ending, Outcome
from ..solving.result import Origin

TEXTBOOK = {
    "goalcount": "goal atoms that are false",
    "hmax": "the hardest goal, without deletes",
    "lmcut": "a lower bound, without deletes",
    "ff": "a whole plan, without deletes",
    "add": "each goal by itself, without deletes",
}

_SECONDS_TO_ESTIMATE, _SECONDS_TO_PROVE, _MEMORY_MB = 3, 4, 2000
_INITIAL = re.compile(r"Initial heuristic value for (\S+): (\d+|infinity)")
_BOUND = re.compile(r"\] f = (\d+), (\d+) evaluated")
_ESTIMATE = re.compile(r"New best heuristic value for (\S+): (\d+)\n[^\n]*?(\d+) evaluated")


class Progress(NamedTuple):
    measure: str
    points: list[tuple[int, int]]
    """The states evaluated, and the measure then."""


def first_estimates(log: str) -> dict[str, str]:
    return dict(reversed(_INITIAL.findall(log)))


def textbook_estimates(origin: Origin, program: Path | None) -> dict[str, str]:
    """Those that take the domain, and are quick enough."""
    names = [name for name in TEXTBOOK if name != "lmcut" or origin.domain.outline.is_strips]
    search = f"eager_greedy([{', '.join(f'{name}()' for name in names)}], bound=0)"
    found = first_estimates(_run(origin, search, _SECONDS_TO_ESTIMATE, program).log)
    return {name: found[name] for name in names if name in found}


def cheapest_cost(origin: Origin, program: Path | None) -> int | None:
    """Proved by the run itself, or else by a short search of its own."""
    derived = origin.domain.outline.has_derived_predicates
    if origin.plan is not None and origin.stage.engine.guarantees(derived=derived).cheapest:
        return logs.cost(origin.log) if origin.domain.outline.has_costs else len(origin.plan)
    outcome = _run(origin, "astar(blind())", _SECONDS_TO_PROVE, program)
    return logs.cost(outcome.log) if outcome.ending is Ending.FINISHED else None


def progress(log: str) -> Progress:
    """A* raises a bound on the cost. Other searches lower their estimate of what is left."""
    if bounds := _BOUND.findall(log):
        return Progress("Bound on the cost, f", [(int(states), int(f)) for f, states in bounds])
    found = _ESTIMATE.findall(log)
    points = [(int(states), int(h)) for name, h, states in found if name == found[0][0]]
    return Progress("Best estimate so far, h", points)


def _run(origin: Origin, search: str, seconds: float, program: Path | None) -> Outcome:
    domain = origin.domain
    job = Job(
        domain.text,
        origin.problem,
        translate_options=domain.formulation.translate_options,
        program=program,
    )
    with suppress(ConfigError):
        return engine_named(search=search).plan(job, Limits(time.monotonic() + seconds, _MEMORY_MB))
    return Outcome(Ending.FAILED)
