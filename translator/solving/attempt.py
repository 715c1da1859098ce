"""One stage at work on one level. Everything else in this package is built on `attempt`."""

from dataclasses import dataclass
from pathlib import Path

from ..config.domains import require_readable
from ..config.model import Stage
from ..errors import ConfigError
from ..formats.lurd import Measure
from ..game.level import Level
from ..planner import log as logs
from ..planner.engines import Job
from ..planner.limits import Limits
from ..planner.outcome import Ending, Outcome
from ..support.stopping import StoppedError, stopping_when
from ..support.text import one_line
from .events import Listener, PlanFound, Searching, StageBegan, ignore
from .keep import new_folder
from .result import Result
from .verdict import judged


@dataclass(frozen=True)
class Task:
    """A level, and what its stages have in common."""

    level: Level
    fast_downward: Path | None = None
    keep: Path | None = None
    listen: Listener = ignore
    best: Result | None = None
    """The solution to improve on."""
    measure: Measure = "moves"
    """What counts as better."""


def attempt(task: Task, stage: Stage, limits: Limits) -> Result:
    """Write the problem, plan, and judge what comes back by the rules of the game."""
    task.listen(StageBegan(stage.name))
    try:
        with stopping_when(limits.is_over):
            problem = stage.problem(task.level, task.best.actions if task.best else None)
    except StoppedError:
        return judged(task.level, stage, limits, "", Outcome(Ending.OUT_OF_TIME))
    try:
        outcome = stage.engine.plan(_job(task, stage, problem, limits), limits)
    except ConfigError as reason:
        require_readable(stage.domain, problem)  # or else it is the search that is refused
        raise ConfigError(
            f"{stage.engine.name} refused {stage.request}: {one_line(str(reason), 800)}"
        ) from None
    return judged(task.level, stage, limits, problem, outcome)


def _job(task: Task, stage: Stage, problem: str, limits: Limits) -> Job:
    formulation, boxes = stage.domain.formulation, len(task.level.boxes)
    heard: list[list[str]] = []

    def watch(log: str) -> None:
        states, goal_count = logs.progress(log)
        left = None if goal_count is None else formulation.boxes_left(problem, goal_count)
        task.listen(Searching(stage.name, states, boxes, None if left is None else boxes - left))
        for plan in logs.plans(log, len(heard)) if stage.engine.is_anytime else ():
            heard.append(plan)
            result = judged(task.level, stage, limits, problem, Outcome(Ending.OUT_OF_TIME, plan))
            task.listen(PlanFound(result))

    return Job(
        stage.domain.text,
        problem,
        stage.domain.outline.has_derived_predicates,
        stage.domain.takes_bound,
        formulation.translate_options,
        task.fast_downward,
        task.keep and new_folder(task.keep, stage.name),
        watch,
        use_patches=not stage.domain.is_edited,
    )
