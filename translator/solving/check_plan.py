"""Checks one plan of a planner, within the run's time, and says what may be claimed for it."""

from dataclasses import replace

from ..config.model import Stage
from ..errors import InvalidSolutionError
from ..planner import log as logs
from ..planner.limits import Limits
from ..planner.result import PlannerResult
from ..support.by_name import find
from ..support.stopping import StoppedError, stopping_when
from .context import Context
from .result import Result, Status

# A plan of up to so many actions is quick to check, and is checked however late it comes.
SHORT_PLAN = 2000
TOO_LATE = Result(Status.TIMEOUT, message="the planner's plan is too long to check in the time")


def check_plan(
    context: Context, stage: Stage, limits: Limits, problem: str, planned: PlannerResult
) -> Result:
    """Return the result for the plan of a planner's run."""
    plan = planned.plan or []
    try:
        with stopping_when(lambda: len(plan) > SHORT_PLAN and context.is_overdue()):
            result = context.judge(stage, problem, plan)
            if result.cost is None and problem:
                result = replace(result, cost=_cost(stage, problem, plan, planned.log))
    except InvalidSolutionError as error:
        return wrong_plan(error)
    except StoppedError:
        return TOO_LATE
    return context.with_claims(result, stage, limits, planned)


def wrong_plan(error: Exception) -> Result:
    """Return the result for a plan that cannot be read, or that does not win."""
    return Result(Status.ERROR, message=f"the planner's plan is wrong: {error}")


def _cost(stage: Stage, problem: str, plan: list[str], log: str) -> float:
    """Return the cost that the log gives for this very plan, or else work it out in the PDDL."""
    if not stage.domain.info.has_costs:
        return len(plan)
    if (costs := logs.action_costs(log, plan)) is not None:
        return sum(costs)
    domain = find("user_pddl.edited_copy:as_user_domain")(stage.domain)
    cost: float = domain.validated_cost(problem, plan)
    return cost
