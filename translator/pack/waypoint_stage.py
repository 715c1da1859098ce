"""Runs a stage of the pack domain in two parts, which meet at a waypoint.

A short backward search finds a position in which the boxes have room to move. The stage's own
search then runs forwards to that position. docs/packing.md says why this helps.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..config.model import Stage
from ..config.stage_kind import StageKind
from ..deadlocks.pruning import prune
from ..errors import ConfigError
from ..formulations.domain import Domain
from ..game.level import Level
from ..planner import log as logs
from ..planner.installation import BUILD_IN_USE
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
from ..solving.attempt import run_planner
from ..solving.classify import classify
from ..solving.context import LevelContext
from ..solving.progress import StageBegan
from ..solving.result import PlannerRun, Result
from ..support.stopping import StoppedError, setting, stopping_when
from .domain import options_of
from .features import PackOptions
from .macro_moves import is_stopped, macro_moves_of, plan_of
from .packing_order import packing_order
from .problem import PackProblem, Variant
from .waypoint import stopping_search, waypoint_before

_SHARE_OF_THE_TIME = 0.1
"""The search for the waypoint gets this much of the stage's time."""


@dataclass(frozen=True)
class ViaWaypoint(StageKind):
    """A stage with the key `waypoint`, whose value is the guidance of the backward search."""

    scouting: PackOptions

    remark = (
        "This stage searched backwards to a waypoint, and then forwards. The sections above are "
        "about the whole level's problem, and the figures here about the last search."
    )

    @classmethod
    def of(cls, value: Mapping[str, Any]) -> "ViaWaypoint":
        """Return the kind for the guidance of the backward search."""
        return cls(PackOptions(**value))

    def settings(self) -> dict[str, Any]:
        """Return the key `waypoint`."""
        return {"waypoint": asdict(self.scouting)}

    def check(self, domain: Domain) -> None:
        """Require the pack domain, with a search that runs forwards."""
        if domain.name != "pack":
            raise ConfigError(f"waypoint is for the pack domain, not for {domain.name}")
        if "stopped" not in domain.info.predicates:
            raise ConfigError(f"{domain.source} has no action stop, which a waypoint needs")
        if options_of(domain).backwards:
            raise ConfigError("the search for a waypoint runs backwards, so its stage must not")

    def run(self, context: LevelContext, stage: Stage, limits: Limits) -> Result:
        """Plan from both ends to a waypoint, and check the joined plan by the rules."""
        context.listen(StageBegan(stage.name))
        try:
            with stopping_when(limits.is_over), setting(BUILD_IN_USE, context.fast_downward):
                planned = _joined_plan(context, stage, limits, self.scouting)
        except StoppedError:
            planned = PlannerResult(Termination.OUT_OF_TIME)
        result = classify(context, stage, limits, "", planned)
        # The joined plan is no plan of any one problem.
        return replace(
            result, cost=None, plan=None, origin=PlannerRun(stage, "", None, planned.log)
        )


def _joined_plan(
    context: LevelContext, stage: Stage, limits: Limits, scouting: PackOptions
) -> PlannerResult:
    domain, rules = stage.domain, stage.pruning & stage.domain.pruning_rules
    scouting = replace(scouting, backwards=True)

    def written(level: Level, options: PackOptions, variant: Variant) -> str:
        pruned = prune(level, rules)
        order = packing_order(pruned, options)
        return PackProblem(pruned, options, order, variant).text(domain.info)

    problem = written(context.level, scouting, Variant(may_stop=True))
    backward = _plan_to_the_best_state(context, stage, limits, problem)
    if not backward.plan or not is_stopped(backward.plan):
        return backward
    last_moves = macro_moves_of(backward.plan)
    rest, finish = waypoint_before(context.level, last_moves)
    problem = written(rest, options_of(domain), Variant(finish=finish))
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
        # The action `pay` costs more than any limit on moves, so this search takes no bound.
        return run_planner(context, scout, replace(limits, max_cost=None), problem)

    probed = run("probe", stopping_search(-1, round(_SHARE_OF_THE_TIME * limits.seconds_left(), 3)))
    best = logs.lowest_goal_count(probed.log)
    if probed.plan is not None or best is None or limits.is_over():
        return probed
    return run("waypoint", stopping_search(best))
