"""Runs a stage of the pack domain in two parts, which meet at a waypoint.

A short backward search finds a position in which the boxes have room to move. The stage's own
search then runs forwards to that position. docs/packing.md says why this helps.
"""

from dataclasses import replace

from ..config.model import Stage
from ..deadlocks.pruning import prune
from ..formulations.pack.domain import PackDomain
from ..formulations.pack.features import PackOptions
from ..formulations.pack.macro_moves import is_stopped, macro_moves_of, plan_of
from ..formulations.pack.problem import PackProblem
from ..formulations.pack.waypoint import stopping_search, waypoint_before
from ..planner import log as logs
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
from ..support.stopping import StoppedError, stopping_when
from .attempt import LevelContext, run_planner
from .classify import classify
from .progress import StageBegan
from .result import PlannerRun, Result

_SHARE_OF_THE_TIME = 0.1
"""The search for the waypoint gets this much of the stage's time."""


def attempt_via_waypoint(context: LevelContext, stage: Stage, limits: Limits) -> Result:
    """Plan from both ends to a waypoint, and check the joined plan by the rules of the game."""
    context.listen(StageBegan(stage.name))
    try:
        with stopping_when(limits.is_over):
            planned = _joined_plan(context, stage, limits)
    except StoppedError:
        planned = PlannerResult(Termination.OUT_OF_TIME)
    result = classify(context.level, stage, limits, "", planned)
    # The joined plan is no plan of any one problem.
    return replace(result, cost=None, origin=PlannerRun(stage, "", None, planned.log))


def _joined_plan(context: LevelContext, stage: Stage, limits: Limits) -> PlannerResult:
    domain, rules = stage.domain, stage.pruning & stage.domain.pruning_rules
    assert isinstance(domain, PackDomain)
    scouting = replace(domain.waypoint or PackOptions(), backwards=True)
    problem = PackProblem(prune(context.level, rules), scouting, may_stop=True).text(domain.info)
    backward = _plan_to_the_best_state(context, stage, limits, problem)
    if not backward.plan or not is_stopped(backward.plan):
        return backward
    last_moves = macro_moves_of(backward.plan)
    rest, finish = waypoint_before(context.level, last_moves)
    guidance = domain.guidance or PackOptions()
    problem = PackProblem(prune(rest, rules), guidance, finish=finish).text(domain.info)
    forward = run_planner(context, stage, limits, problem)
    if forward.plan is None:
        return forward
    return replace(forward, plan=plan_of([*macro_moves_of(forward.plan), *last_moves]))


def _plan_to_the_best_state(
    context: LevelContext, stage: Stage, limits: Limits, problem: str
) -> PlannerResult:
    """Search for a while, and then again up to the best state that was seen.

    Fast Downward logs its best value, but prints a plan only for a goal state.
    """

    def run(name: str, search: str) -> PlannerResult:
        scout = replace(stage, name=f"{stage.name}-{name}", search=search)
        return run_planner(context, scout, limits, problem)

    probed = run("probe", stopping_search(-1, round(_SHARE_OF_THE_TIME * limits.seconds_left(), 3)))
    best = logs.lowest_goal_count(probed.log)
    if probed.plan is not None or best is None or limits.is_over():
        return probed
    return run("waypoint", stopping_search(best))
