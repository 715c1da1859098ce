"""Decides a level's status from how the planner ended, what its search proves, and the rules."""

from dataclasses import replace

from ..config.model import Stage
from ..deadlocks.detection import find_deadlock
from ..game.level import Level
from ..planner import log as logs
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
from ..support.by_name import find
from .check_plan import TOO_LATE, check_plan
from .context import Context
from .result import PlannerRun, Result, Status

# If no stage is conclusive, the user is told of the failure that comes first here.
_MOST_SERIOUS_FIRST = (
    Status.PLANNED,
    Status.ERROR,
    Status.OUT_OF_MEMORY,
    Status.TIMEOUT,
    Status.GAVE_UP,
)
_MOST_CELLS_AFTER_DEADLINE = 2500


def classify(
    context: Context, stage: Stage, limits: Limits, problem: str, planned: PlannerResult
) -> Result:
    """Return one stage's result. A plan counts only once it has been checked."""
    result: Result
    # Only a program has plan files, so their reader stays out of the agent's bundle.
    read = find("solving.plan_files:best_of_files") if planned.plan_texts else None
    if read and (best := read(context, stage, limits, problem, planned)):
        result, plan = best
    elif (plan := planned.plan) is None:
        result = _result_without_plan(context, stage, limits, planned)
    else:
        result = check_plan(context, stage, limits, problem, planned)
    if result.status is Status.ERROR and planned.log:
        result = replace(result, message=logs.with_tail(result.message, planned.log))
    return replace(
        result,
        stage=stage.name,
        domain=stage.domain.name,
        statistics=planned.statistics,
        origin=PlannerRun(stage, problem, plan, planned.log),
    )


def is_decided(context: Context, results: list[Result]) -> bool:
    """Return whether the stage that ended last has settled the matter."""
    return bool(results) and context.is_settled_by(results[-1])


def closest_failure(results: list[Result], limits: Limits, seconds: float, effort: str) -> Result:
    """Return the result of a portfolio in which no stage settled the matter."""
    failures = reversed(results or [Result(Status.TIMEOUT)])
    result = min(failures, key=lambda failure: _MOST_SERIOUS_FIRST.index(failure.status))
    is_out_of_time = not limits.seconds_left()
    # The run's limit is the cause, and not that of one search. A plan that came is still mentioned.
    is_cut_short = is_out_of_time and result.status in (Status.GAVE_UP, Status.TIMEOUT)
    if (is_cut_short and result.message != TOO_LATE.message) or not result.message:
        what = (
            f"the time limit of {seconds:g} s" if is_out_of_time else "a stage's share of the time"
        )
        message = f"no plan within {what}" + (f" ({effort})" if effort else "")
        result = replace(result, status=Status.TIMEOUT, message=message)
    gave_up = (each for each in results if each.status is Status.GAVE_UP)
    too_long = [each.message for each in gave_up if each.origin and each.origin.plan is not None]
    if too_long and result.message not in too_long:
        return replace(result, message=f"{result.message}; {too_long[-1]}")
    return result


def add_deadlock_reason(level: Level, result: Result) -> Result:
    """If the board shows a deadlock, name it as the reason why no plan was found."""
    is_cut_short = result.status in (Status.TIMEOUT, Status.OUT_OF_MEMORY)
    is_quick_to_check = is_cut_short and len(level.floor) <= _MOST_CELLS_AFTER_DEADLINE
    if (result.status is Status.UNSOLVABLE or is_quick_to_check) and (
        found := find_deadlock(level)
    ):
        return replace(result, status=Status.UNSOLVABLE, message=found.text, marked=found.cells)
    return result


def _result_without_plan(
    context: Context, stage: Stage, limits: Limits, planned: PlannerResult
) -> Result:
    match planned.termination:
        case Termination.UNREACHABLE | Termination.EXHAUSTED:
            return context.conclude(stage, planned)
        case Termination.OUT_OF_TIME:
            return Result(Status.TIMEOUT, message=planned.message)
        case Termination.OUT_OF_MEMORY:
            memory = limits.memory_mb
            limit = f"its limit of {memory} MB" if memory else "the machine's memory"
            return Result(Status.OUT_OF_MEMORY, message=f"the planner reached {limit}")
        case Termination.GAVE_UP:
            message = planned.message or "the search ended without a plan or a proof"
            return Result(Status.GAVE_UP, message=message)
    return Result(Status.ERROR, message=planned.message)
