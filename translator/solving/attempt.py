"""Runs one stage on one level. Everything else in this package is built on `attempt`."""

from dataclasses import dataclass
from pathlib import Path

from ..config.domains import require_readable
from ..config.model import Stage
from ..errors import ConfigError
from ..formulations.domain import Domain
from ..game.level import Level
from ..game.pushes import Push, pushes_of
from ..game.rules import Measure, replay
from ..planner import log as logs
from ..planner.engine import PlanningTask
from ..planner.limits import Limits
from ..planner.process.run import Watcher
from ..planner.result import PlannerResult, Termination
from ..support.disk import new_folder
from ..support.stopping import StoppedError, stopping_when
from ..support.text import one_line
from .classify import classify
from .progress import Listener, PlanFound, Searching, StageBegan, ignore
from .result import Result


@dataclass(frozen=True)
class LevelContext:
    """A level, and what all the stages that work on it have in common."""

    level: Level
    fast_downward: Path | None = None
    keep: Path | None = None
    listen: Listener = ignore
    best: Result | None = None
    """The solution that is to be shortened."""
    measure: Measure = "moves"
    """What a shorter solution has fewer of."""


def attempt(context: LevelContext, stage: Stage, limits: Limits) -> Result:
    """Write the PDDL problem, run the planner, and check its plan by the rules of the game."""
    context.listen(StageBegan(stage.name))
    try:
        with stopping_when(limits.is_over):
            problem = stage.domain.problem(context.level, stage.pruning, _allowed(context, stage))
    except StoppedError:
        return classify(context.level, stage, limits, "", PlannerResult(Termination.OUT_OF_TIME))
    planned = run_planner(context, stage, limits, problem)
    return classify(context.level, stage, limits, problem, planned)


def run_planner(context: LevelContext, stage: Stage, limits: Limits, problem: str) -> PlannerResult:
    """Run the stage's planner on a problem. Raises `ConfigError` if it refuses."""
    task = planning_task(stage.domain, problem)
    keep = context.keep and new_folder(context.keep, stage.name)
    watch = _watcher(context, stage, problem, limits)
    try:
        return stage.planner.plan(task, limits, context.fast_downward, keep, watch)
    except ConfigError as reason:
        require_readable(stage.domain, problem)  # if the PDDL is fine, the search was refused
        raise ConfigError(f"{stage.engine} refused {stage}: {one_line(str(reason), 800)}") from None


def planning_task(domain: Domain, problem: str) -> PlanningTask:
    """Return what an engine is given for a problem in this domain."""
    return PlanningTask(
        domain.info.standard_text,
        problem,
        has_axioms=domain.info.has_derived_predicates,
        accepts_bound=domain.accepts_bound,
        translate_options=domain.translate_options,
        is_builtin=domain.takes_patches and not domain.is_custom,
    )


def _allowed(context: LevelContext, stage: Stage) -> set[Push] | None:
    """Return the pushes to which the stage is restricted, or None if it may make any."""
    if not (stage.known_pushes_only and context.best and context.best.solution):
        return None
    return {push for push, _ in pushes_of(replay(context.level, context.best.actions))}


def _watcher(context: LevelContext, stage: Stage, problem: str, limits: Limits) -> Watcher:
    """Return a function that turns the planner's growing log into events."""
    boxes, plans_seen = len(context.level.boxes), 0

    def watch(log: str) -> None:
        nonlocal plans_seen
        states, goal_count = logs.states_evaluated(log), logs.lowest_goal_count(log)
        left = None if goal_count is None else stage.domain.boxes_left(goal_count)
        context.listen(Searching(stage.name, states, boxes, None if left is None else boxes - left))
        for plan in logs.plans(log, plans_seen) if stage.planner.is_anytime else ():
            plans_seen += 1
            so_far = PlannerResult(Termination.OUT_OF_TIME, plan)
            context.listen(PlanFound(classify(context.level, stage, limits, problem, so_far)))

    return watch
