"""Decides a status, from how the planner ended, what the stage guarantees, and the rules."""

from dataclasses import replace

from ..analysis.hopeless import why_hopeless
from ..config.model import Stage
from ..errors import IllegalStepError
from ..formats import lurd
from ..formats.lurd import Measure
from ..game.level import Level
from ..game.rules import Move, boxes_left, replay
from ..planner import log as logs
from ..planner.limits import Limits
from ..planner.outcome import Ending, Outcome
from ..support.text import count_of
from .result import Origin, Result
from .status import Status

# When no stage decides, the user hears of the ending that most needs their attention.
_MOST_PRESSING = (Status.ERROR, Status.OUT_OF_MEMORY, Status.TIMEOUT, Status.GAVE_UP)
_MOST_CELLS_AFTER_DEADLINE = 2500


def judged(level: Level, stage: Stage, limits: Limits, problem: str, outcome: Outcome) -> Result:
    moves, fewest = None, None
    if outcome.plan is None:
        status, message = _without_plan(stage, limits, outcome)
    else:
        # A planner that wrote a plan and then crashed is not to be trusted with "optimal".
        fewest = stage.proves_fewest if outcome.ending is Ending.FINISHED else None
        try:
            moves = _winning_moves(level, stage, outcome.plan)
            status, message = _by_length(len(moves), limits.max_cost, fewest == "moves")
        except IllegalStepError as error:
            status, message = Status.ERROR, f"the planner's plan is wrong: {error}"
            if stage.domain.is_edited:
                message += ". The command check-domain shows where a domain breaks the rules"
    if status is Status.ERROR and outcome.log:
        message += f"; its log ends:\n{logs.ending(outcome.log)}"
    solved = status is Status.SOLVED
    return Result(
        status,
        lurd.write(moves) if solved and moves is not None else None,
        optimal=solved and fewest == "moves",
        fewest_pushes=solved and fewest == "pushes",
        message=message,
        stage=stage.name,
        domain=stage.domain.formulation.name,
        statistics=outcome.statistics,
        cost=_cost(stage, outcome) if solved else None,
        origin=Origin(stage, problem, outcome.plan, outcome.log),
    )


def overall(results: list[Result], limits: Limits, time_limit: float, how_far: str) -> Result:
    """Of all the attempts at a first plan, in the order that they ended."""
    if results and results[-1].decides:
        return results[-1]
    failures = reversed(results or [Result(Status.TIMEOUT)])
    result = min(failures, key=lambda failure: _MOST_PRESSING.index(failure.status))
    is_spent = not limits.seconds_left()
    if (is_spent and result.status is Status.GAVE_UP) or not result.message:
        what = f"the time limit of {time_limit:g} s" if is_spent else "a stage's share of the time"
        message = f"no plan within {what}" + (f" ({how_far})" if how_far else "")
        return replace(result, status=Status.TIMEOUT, message=message)
    return result


def explained(level: Level, result: Result) -> Result:
    """Adds the reason that the board shows for there being no solution, if it shows one."""
    is_cut_off = result.status in (Status.TIMEOUT, Status.OUT_OF_MEMORY)
    has_time = is_cut_off and len(level.floor) <= _MOST_CELLS_AFTER_DEADLINE
    if (result.status is Status.UNSOLVABLE or has_time) and (reason := why_hopeless(level)):
        message = f"there is no solution: {reason.text}"
        return replace(result, status=Status.UNSOLVABLE, message=message, marked=reason.cells)
    return result


def better_of(best: Result, result: Result, measure: Measure) -> Result:
    """`result` comes from looking for a shorter solution than the best."""
    if not result.solution:
        is_proof = measure == "moves" and result.status is Status.NO_PLAN_WITHIN_BOUND
        return replace(best, optimal=best.optimal or is_proof)
    better, other = sorted((best, result), key=lambda r: lurd.score(r.solution or "", measure))
    return replace(
        better,
        optimal=better.optimal or (other.optimal and other.moves == better.moves),
        fewest_pushes=better.fewest_pushes
        or (other.fewest_pushes and other.pushes == better.pushes),
    )


def _winning_moves(level: Level, stage: Stage, plan: list[str]) -> list[Move]:
    moves = list(replay(level, stage.domain.actions(level, plan)))
    if left := boxes_left(level, moves):
        raise IllegalStepError(len(plan), f"it ends with {count_of(left, 'box')} off target")
    return moves


def _cost(stage: Stage, outcome: Outcome) -> int | None:
    return logs.cost(outcome.log) if stage.domain.outline.has_costs else len(outcome.plan or ())


def _by_length(moves: int, limit: int | None, is_fewest: bool) -> tuple[Status, str]:
    if limit is None or moves <= limit:
        return Status.SOLVED, ""
    too_many = f"has {moves} moves, and the limit is {limit}"
    if is_fewest:
        return Status.NO_PLAN_WITHIN_BOUND, f"the shortest solution {too_many}"
    return Status.GAVE_UP, f"the plan that was found {too_many}"


def _without_plan(stage: Stage, limits: Limits, outcome: Outcome) -> tuple[Status, str]:
    match outcome.ending:
        case Ending.UNREACHABLE | Ending.OUT_OF_STATES:
            return _disproof(stage, outcome)
        case Ending.OUT_OF_TIME:
            return Status.TIMEOUT, outcome.message
        case Ending.OUT_OF_MEMORY:
            memory = limits.memory_mb
            limit = f"its limit of {memory} MB" if memory else "the machine's memory"
            return Status.OUT_OF_MEMORY, f"the planner reached {limit}"
        case Ending.GAVE_UP:
            return Status.GAVE_UP, "the search ended without a plan or a proof"
    return Status.ERROR, outcome.message


def _disproof(stage: Stage, outcome: Outcome) -> tuple[Status, str]:
    if not stage.is_sound:
        return (
            Status.GAVE_UP,
            "this stage's problem has no plan, which proves nothing for the level",
        )
    limit, is_bounded = outcome.bound, outcome.bound is not None
    if outcome.ending is Ending.UNREACHABLE or (stage.guarantees.complete and not is_bounded):
        return Status.UNSOLVABLE, "the planner proved that there is no solution"
    if stage.guarantees.exhaustive and is_bounded:
        # Pushes are moves too, so this holds whichever of them the domain counts.
        return (
            Status.NO_PLAN_WITHIN_BOUND,
            f"there is no solution of {limit} moves or fewer",
        )
    return Status.GAVE_UP, "the search ran out of states, which is no proof for it"
