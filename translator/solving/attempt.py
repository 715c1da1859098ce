"""Runs one stage on one level. Everything else in this package is built on `attempt`."""

import time
from dataclasses import dataclass

from ..config.model import Stage
from ..config.stage_kind import StageKind
from ..errors import ConfigError
from ..formulations.domain import Domain
from ..planner import log as logs
from ..planner.engine import PlanningTask, Watcher
from ..planner.installation import BUILD_IN_USE
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
from ..support.disk import new_folder
from ..support.stopping import StoppedError, setting, stopping_when
from ..support.text import one_line
from .classify import classify
from .context import Context
from .effort import effort_of
from .progress import PlanFound, Searching, StageBegan
from .result import Result


def attempt(context: Context, stage: Stage, limits: Limits) -> Result:
    """Write the PDDL problem, run the planner, and check its plan."""
    context.listen(StageBegan(stage.name))
    try:
        with stopping_when(limits.is_over), setting(BUILD_IN_USE, context.fast_downward):
            problem = context.problem(stage)
    except StoppedError:
        return classify(context, stage, limits, "", PlannerResult(Termination.OUT_OF_TIME))
    planned = run_planner(context, stage, limits, problem)
    return classify(context, stage, limits, problem, planned)


@dataclass(frozen=True)
class OneAttempt(StageKind):
    """The usual kind of stage, which gives its planner the whole level."""

    preserves_solutions = True

    def run(self, context: Context, stage: Stage, limits: Limits) -> Result:
        """Make one attempt."""
        return attempt(context, stage, limits)


def run_planner(context: Context, stage: Stage, limits: Limits, problem: str) -> PlannerResult:
    """Run the stage's planner on a problem. Raises `ConfigError` if it refuses."""
    task = planning_task(stage.domain, problem)
    keep = context.keep and new_folder(context.keep, stage.name)
    watch, started = _watcher(context, stage, problem, limits), time.monotonic()
    try:
        planned = stage.planner.plan(task, limits, context.fast_downward, keep, watch)
    except ConfigError as reason:
        stage.domain.require_readable(problem)  # if the PDDL is fine, the search was refused
        raise ConfigError(f"{stage.engine} refused {stage}: {one_line(str(reason), 800)}") from None
    context.searches.append((stage.name, effort_of(planned, time.monotonic() - started)))
    return planned


def planning_task(domain: Domain, problem: str) -> PlanningTask:
    """Return what an engine is given for a problem in this domain."""
    return PlanningTask(
        domain.info.standard_text,
        problem,
        has_axioms=domain.info.has_derived_predicates,
        accepts_bound=domain.hints.accepts_bound,
        translate_options=domain.hints.translate_options,
        takes_patches=domain.hints.takes_patches,
    )


def _watcher(context: Context, stage: Stage, problem: str, limits: Limits) -> Watcher:
    """Return a function that turns the planner's growing log and its plan files into events."""
    boxes, plans_seen, texts_seen = context.boxes, 0, set[str]()

    def announce(so_far: PlannerResult) -> None:
        context.listen(PlanFound(classify(context, stage, limits, problem, so_far)))

    def watch(log: str, plan_texts: tuple[str, ...]) -> None:
        nonlocal plans_seen
        left = logs.lowest_goal_count(log) if stage.domain.hints.goal_counts_boxes else None
        packed = None if left is None else boxes - left
        context.listen(Searching(stage.name, logs.states_evaluated(log), boxes, packed))
        for plan in logs.plans(log, plans_seen) if stage.planner.is_anytime else ():
            plans_seen += 1
            announce(PlannerResult(Termination.OUT_OF_TIME, plan.actions, log=log))
        if new := tuple(text for text in plan_texts if text not in texts_seen):
            texts_seen.update(new)
            announce(PlannerResult(Termination.OUT_OF_TIME, plan_texts=new))

    return watch
