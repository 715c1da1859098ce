"""Runs a preset on a PDDL problem: on the task as it was given, or on the level that it is."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..config.model import Preset, Round, Stage
from ..config.stage_kind import plain_kind
from ..errors import ConfigError, InvalidSolutionError, LevelError
from ..formats.solutions import lurd
from ..game.level import Level
from ..game.rules import require_win
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
from ..solving.attempt import attempt
from ..solving.context import Context
from ..solving.portfolio import Run, RunOptions, run_preset, writing_files
from ..solving.result import Result, Status
from ..support.stopping import stopping_when
from .board.reading import BoardSimulation
from .given_task import GivenTask
from .loading import warn
from .problem_file import ProblemFile

_NO_PLAN = "the task as given has no plan, which proves nothing about any Sokoban level"
_SECONDS_OF_GRACE = 0.25  # enough to read most boards, for a plan that comes at the deadline
_NEEDS_AXIOMS = {"or", "imply", "exists", "forall", ":derived"}
_ANY_TASK_SEARCH = "astar(blind())"


def solve_problem(problem: ProblemFile, preset: Preset, options: RunOptions) -> Result:
    """Solve a problem. The result's plan and cost are those of the problem itself."""
    task = problem.task
    if problem.is_level:
        return with_own_plan(problem, run_preset(task.board.level, preset, options))
    if problem.builtin:
        cause = "".join(f" ({text})" for _, text in problem.differences[:1])
        warn(
            [
                f"{task.problem_file.source} is not just what we would write for a level{cause}, "
                f"so it is planned as it stands, in the {problem.builtin.name} domain"
            ]
        )
    return run_task(task, preset, options)


def with_own_plan(problem: ProblemFile, result: Result) -> Result:
    """Return the result of a problem's level, with a plan in the problem's own names."""
    if result.solution is None:
        return replace(result, plan=None)
    task = problem.task
    moves = list(lurd.play(task.board.level, result.solution))
    plan = BoardSimulation(task.board, task.task).plan_for(moves)
    return replace(result, plan=plan, cost=task.validated_cost(task.problem(), plan))


def run_task(task: GivenTask, preset: Preset, options: RunOptions) -> Result:
    """Run the preset's searches on the task, under the preset's limits."""
    run = Run(preset, options)
    context = TaskContext(task, may_simplify=preset.name != "custom", **run.shared)
    with writing_files():
        return run.finish(run.search(context, on_task(preset, task).rounds), context.level())


def on_task(preset: Preset, task: GivenTask) -> Preset:
    """Return the preset with each different search once, and the task in place of its domains."""
    rounds: list[Round] = []
    seen = set()
    for round_ in preset.rounds:
        stages = []
        for stage in round_.stages:
            # The short turns of a restarting race suit our domains. A large task would never get
            # past its translation in them.
            seconds = None if round_.restart else stage.max_seconds
            if (search := (stage.planner, seconds, round_.max_seconds)) not in seen:
                seen.add(search)
                plain = replace(stage, kind=plain_kind(), min_boxes=None, max_boxes=None)
                stages.append(replace(plain, domain=task, max_seconds=seconds))
        if stages:
            rounds.append(replace(round_, stages=tuple(stages)))
    return replace(preset, rounds=tuple(rounds), shorten=())


@dataclass(frozen=True)
class TaskContext(Context):
    """A task, which every stage gets as it was given."""

    task: GivenTask
    may_simplify: bool
    """Whether blind search may stand in for a preset's heuristic that refuses the task."""

    def level(self) -> Level | None:
        """Return the task's board. It is read after the search, in the time that is left."""
        deadline = max(self.limits.deadline, time.monotonic() + _SECONDS_OF_GRACE)
        with stopping_when(replace(self.limits, deadline=deadline).is_over):
            return self.task.level

    def run(self, stage: Stage, limits: Limits) -> Result:
        """Make one attempt. A preset's search was chosen for our domains, so it may not suit."""
        try:
            return attempt(self, stage, limits)
        except ConfigError as refusal:
            is_unsupported = "does not support" in str(refusal) and stage.search
            if not (self.may_simplify and is_unsupported) or stage.search == _ANY_TASK_SEARCH:
                raise
            warn([f"{stage.search} does not support this task, so {_ANY_TASK_SEARCH} runs instead"])
        return attempt(self, replace(stage, name="blind", search=_ANY_TASK_SEARCH), limits)

    def problem(self, stage: Stage) -> str:  # noqa: ARG002
        """Return the problem that was given."""
        return self.task.problem()

    def judge(self, stage: Stage, problem: str, plan: Sequence[str]) -> Result:  # noqa: ARG002
        """Validate the plan in the PDDL, and then replay it on the board, if there is one."""
        cost = self.task.validated_cost(problem, plan)
        try:
            level = self.level() or self.task.board.level  # which raises with the reason
            moves = require_win(level, self.task.play(level, plan))
        except (LevelError, InvalidSolutionError) as reason:
            return Result.planned(plan, cost, str(reason))
        return Result(Status.SOLVED, lurd.write(moves), cost=cost, plan=list(plan))

    def conclude(self, stage: Stage, planned: PlannerResult) -> Result:
        """Say that the task has no plan, if the search was complete."""
        words = {*self.task.info.definition.tokens(), *self.task.problem_info.goal.tokens()}
        search = stage.planner.search_properties(has_axioms=bool(words & _NEEDS_AXIOMS))
        if planned.termination is Termination.UNREACHABLE or (
            search.complete and planned.bound is None
        ):
            return Result(Status.GAVE_UP, message=_NO_PLAN)
        if planned.bound is not None:
            return Result(Status.GAVE_UP, message=f"no plan found within {planned.bound} actions")
        return Result(Status.GAVE_UP, message="no plan found; this search is incomplete")

    def is_settled_by(self, result: Result) -> bool:
        """Return whether the task has a plan, or is known to have none."""
        return result.plan is not None or result.message == _NO_PLAN
