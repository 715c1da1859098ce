"""Decides a level's status from how the planner ended, what its search proves, and the rules."""

from dataclasses import replace

from ..config.model import Stage
from ..deadlocks.detection import find_deadlock
from ..errors import InvalidSolutionError, UsageError
from ..formats.solutions import lurd, plans
from ..game.level import Level
from ..game.rules import Measure
from ..planner import log as logs
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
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
    if planned.plan_texts:
        planned = _with_best_plan(context, stage, problem, planned)
    if planned.plan is None:
        result = _result_without_plan(context, stage, limits, planned)
    else:
        try:
            judged = context.judge(stage, problem, planned.plan)
            result = _with_claims(judged, stage, limits, planned)
        except InvalidSolutionError as error:
            result = Result(Status.ERROR, message=f"the planner's plan is wrong: {error}")
    if result.status is Status.ERROR and planned.log:
        log_tail = logs.log_tail(planned.log)
        result = replace(result, message=f"{result.message}; its log ends:\n{log_tail}")
    return replace(
        result,
        stage=stage.name,
        domain=stage.domain.name,
        statistics=planned.statistics,
        origin=PlannerRun(stage, problem, planned.plan, planned.log),
    )


def is_decided(context: Context, results: list[Result]) -> bool:
    """Return whether the stage that ended last has settled the matter."""
    return bool(results) and context.is_settled_by(results[-1])


def closest_failure(results: list[Result], limits: Limits, seconds: float, effort: str) -> Result:
    """Return the result of a portfolio in which no stage settled the matter."""
    failures = reversed(results or [Result(Status.TIMEOUT)])
    result = min(failures, key=lambda failure: _MOST_SERIOUS_FIRST.index(failure.status))
    is_out_of_time = not limits.seconds_left()
    if (is_out_of_time and result.status is Status.GAVE_UP) or not result.message:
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


def better_of(best: Result, new: Result, measure: Measure) -> Result:
    """Combine the best solution so far with the result of a search for a shorter one."""
    if not new.solution:
        is_proof = measure == "moves" and new.status is Status.NO_PLAN_WITHIN_BOUND
        return replace(best, optimal=best.optimal or is_proof)
    better, other = sorted((best, new), key=lambda r: lurd.score(r.solution or "", measure))
    same_moves, same_pushes = other.moves == better.moves, other.pushes == better.pushes
    return replace(
        better,
        optimal=better.optimal or (other.optimal and same_moves),
        fewest_pushes=better.fewest_pushes or (other.fewest_pushes and same_pushes),
    )


def _with_best_plan(
    context: Context, stage: Stage, problem: str, planned: PlannerResult
) -> PlannerResult:
    """Choose among a program's plan files. If it was stopped, a wrong one may be half written."""

    def rank(result: Result) -> tuple[object, ...]:
        length = lurd.score(result.solution or "", stage.domain.cost_unit or "moves")
        return not result.solved, result.cost or 0, length, result.plan

    judged, failure = [], ""
    for text in planned.plan_texts:
        try:
            judged.append(
                context.judge(stage, problem, plans.read(text, stage.domain.info.actions))
            )
        except UsageError as error:
            failure = f"the planner's plan is wrong: {error}"
    if judged:
        return replace(planned, plan=min(judged, key=rank).plan)
    if planned.termination is Termination.GAVE_UP and "".join(planned.plan_texts).strip():
        return replace(planned, termination=Termination.FAILED, message=failure)
    return planned


def _with_claims(result: Result, stage: Stage, limits: Limits, planned: PlannerResult) -> Result:
    """Hold a solution to the limit on moves, and add its cost and what the search has proved."""
    if result.moves is None:
        return result
    # If the planner crashed or was stopped after writing a plan, that plan is not proved optimal.
    fewest = stage.proves_fewest if planned.termination is Termination.FINISHED else None
    if limits.max_cost is not None and result.moves > limits.max_cost:
        too_many = f"has {result.moves} moves, and the limit is {limits.max_cost}"
        if fewest == "moves":
            return Result(Status.NO_PLAN_WITHIN_BOUND, message=f"the shortest solution {too_many}")
        return Result(Status.GAVE_UP, message=f"the plan that was found {too_many}")
    cost = result.cost
    if cost is None:
        cost = logs.cost(planned.log) if stage.domain.info.has_costs else len(result.plan or ())
    return replace(result, optimal=fewest == "moves", fewest_pushes=fewest == "pushes", cost=cost)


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
