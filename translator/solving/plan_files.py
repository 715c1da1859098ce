"""Chooses among the plan files that a program has written."""

from dataclasses import replace
from typing import NamedTuple

from ..config.model import Stage
from ..errors import UsageError
from ..formats.solutions import lurd, plans
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
from ..support.stopping import StoppedError, stopping_when
from .check_plan import SHORT_PLAN, TOO_LATE, check_plan, wrong_plan
from .context import Context
from .result import Result, Status

_BEST_FIRST = (Status.SOLVED, Status.PLANNED, Status.GAVE_UP, Status.TIMEOUT, Status.ERROR)
_FEWEST_FILES_CHECKED = 5


class Checked(NamedTuple):
    """The result for one plan file, with its plan if that is valid."""

    result: Result
    plan: list[str] | None = None


def best_of_files(
    context: Context, stage: Stage, limits: Limits, problem: str, planned: PlannerResult
) -> Checked | None:
    """Return the best that the plan files give, or None if they tell nothing about the run."""

    def check(text: str) -> Checked:
        is_long = text.count("\n") + text.count("(") > 2 * SHORT_PLAN
        try:
            with stopping_when(lambda: is_long and context.is_overdue()):
                plan = plans.read(text, stage.domain.info.actions)
        except UsageError as error:
            return Checked(wrong_plan(error))
        except StoppedError:
            return Checked(TOO_LATE)
        result = check_plan(context, stage, limits, problem, replace(planned, plan=plan))
        return Checked(result, None if result.status in (Status.ERROR, Status.TIMEOUT) else plan)

    def rank(each: Checked) -> tuple[object, ...]:
        length = lurd.score(each.result.solution or "", stage.domain.cost_unit or "moves")
        return _BEST_FIRST.index(each.result.status), each.result.cost or 0, length

    checked = []
    for text in filter(str.strip, planned.plan_texts):
        checked.append(check(text))
        if context.is_overdue() and len(checked) >= _FEWEST_FILES_CHECKED:
            break
    best = min(checked, key=rank, default=None)
    # If the program was stopped or has crashed, a wrong plan may be only half written.
    is_cut_short = planned.termination is not Termination.GAVE_UP
    return None if best and best.result.status is Status.ERROR and is_cut_short else best
