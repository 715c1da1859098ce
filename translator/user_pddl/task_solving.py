"""Runs a preset on a PDDL problem: on the task as it was given, or on the level that it is."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Event

from ..config.load import optimal_preset
from ..config.model import Preset, Round, Stage
from ..config.overrides import with_single_stage
from ..config.stage_kind import plain_kind
from ..errors import ConfigError, InvalidSolutionError, LevelError
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd
from ..formulations.domain import Domain
from ..game.level import Level
from ..game.rules import require_win
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
from ..planner.search_strings import SearchProperties
from ..solving.attempt import attempt
from ..solving.context import Context
from ..solving.portfolio import Run, RunOptions, run_preset, writing_files
from ..solving.result import Result, Status
from ..support.stopping import stopping_when
from .given_task import GivenTask
from .loading import warn
from .own_rules import task_for
from .problem_file import ProblemFile

_NO_PLAN = "the task as given has no plan, which proves nothing about any Sokoban level"
_SECONDS_OF_GRACE = 0.25  # enough to read most boards, for a plan that comes at the deadline
_ANY_TASK_SEARCH = "astar(blind())"
GREEDY_SEARCH = "let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))"


def solve_as_given(entry: Entry, preset: Preset, options: RunOptions) -> Result:
    """Solve a problem, or a level by own rules. The plan and the cost are those of the problem."""
    problem = entry.source_problem if isinstance(entry.source_problem, ProblemFile) else None
    if not (task := task_for(entry, preset)):
        result = run_preset(entry.level(), preset, options)
        return with_own_plan(problem, result) if problem else result
    if problem and problem.builtin and not problem.is_level:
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
    plan = task.on_board.plan_for(moves)
    return replace(result, plan=plan, cost=task.validated_cost(task.problem(), plan))


def run_task(
    task: GivenTask, preset: Preset, options: RunOptions, *, reads_board: bool = True
) -> Result:
    """Run the preset's searches on the task, under the preset's limits."""
    run = Run(preset, options)
    kind = OwnRulesContext if preset.own_rules else TaskContext
    context = kind(
        task, may_simplify=preset.name != "custom", reads_board=reads_board, **run.shared
    )
    with writing_files():
        result = run.search(context, in_domain(preset, task).rounds)
        return run.finish(replace(result, own_rules=preset.own_rules), context.level())


def optimal_plan(task: GivenTask, seconds: float, cancel: Event | None = None) -> Result:
    """Search on one core for a plan of the lowest cost, by the task's own rules."""
    is_plain = task.info.is_strips and not task.may_need_axioms
    return any_plan(task, seconds, cancel, None if is_plain else _ANY_TASK_SEARCH)


def any_plan(
    task: GivenTask, seconds: float, cancel: Event | None = None, search: str | None = GREEDY_SEARCH
) -> Result:
    """Search on one core for a plan. With no search string, the optimal preset's is used."""
    preset = with_single_stage(optimal_preset(), search, None, None)
    preset = replace(preset, time_limit=seconds, own_rules=True)
    return run_task(task, preset, RunOptions(cores=1, cancel=cancel), reads_board=False)


def in_domain(preset: Preset, domain: Domain) -> Preset:
    """Return the preset with each different search once, all in a user's domain or task."""
    rounds: list[Round] = []
    seen = set()
    for round_ in preset.rounds:
        stages = []
        for own in round_.stages:
            # The short turns of a restarting race suit our domains. A large task would never get
            # past its translation in them.
            stage = own.uncapped() if round_.restart else own
            if (search := (stage.planner, stage.max_seconds, round_.max_seconds)) not in seen:
                seen.add(search)
                plain = replace(stage, kind=plain_kind(), min_boxes=None, max_boxes=None)
                stages.append(replace(plain, domain=domain))
        if stages:
            rounds.append(replace(round_, stages=tuple(stages)))
    return replace(preset, rounds=tuple(rounds), shorten=())


@dataclass(frozen=True)
class TaskContext(Context):
    """A task, which every stage gets as it was given."""

    task: GivenTask
    may_simplify: bool
    """Whether blind search may stand in for a preset's heuristic that refuses the task."""
    reads_board: bool

    def level(self) -> Level | None:
        """Return the task's board. It is read after the search, in the time that is left."""
        deadline = max(self.limits.deadline, time.monotonic() + _SECONDS_OF_GRACE)
        with stopping_when(replace(self.limits, deadline=deadline).is_over):
            return self.task.level if self.reads_board else None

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
        is_complete = self._properties(stage).complete and planned.bound is None
        if is_complete or planned.termination is Termination.UNREACHABLE:
            return Result(Status.GAVE_UP, message=_NO_PLAN)
        if planned.bound is not None:
            return Result(Status.GAVE_UP, message=f"no plan found within {planned.bound} actions")
        return Result(Status.GAVE_UP, message="no plan found; this search is incomplete")

    def is_settled_by(self, result: Result) -> bool:
        """Return whether the task has a plan, or is known to have none."""
        return result.is_conclusive or result.plan is not None or result.message == _NO_PLAN

    def _properties(self, stage: Stage) -> SearchProperties:
        return stage.planner.search_properties(has_axioms=self.task.may_need_axioms)


@dataclass(frozen=True)
class OwnRulesContext(TaskContext):
    """A task that is the game itself, so that what a search proves about it may be claimed."""

    def judge(self, stage: Stage, problem: str, plan: Sequence[str]) -> Result:
        """Validate the plan in the PDDL. It keeps its moves if they also win Sokoban."""
        if self.reads_board:
            judged = super().judge(stage, problem, plan)
        else:
            judged = Result.planned(plan, self.task.validated_cost(problem, plan), "")
        return replace(judged, status=Status.SOLVED, message="", own_rules=True)

    def with_claims(
        self, result: Result, stage: Stage, limits: Limits, planned: PlannerResult
    ) -> Result:
        """Hold the plan to the limit on moves, which counts actions, and add any proof."""
        if limits.max_cost is not None and (length := len(result.plan or ())) > limits.max_cost:
            too_many = f"has {length} actions, and the limit is {limits.max_cost}"
            return Result(Status.GAVE_UP, message=f"the plan that was found {too_many}")
        is_finished = planned.termination is Termination.FINISHED
        return replace(result, optimal=is_finished and self._properties(stage).optimal)

    def conclude(self, stage: Stage, planned: PlannerResult) -> Result:
        """Return a proof about the task, if the search allows one."""
        result = super().conclude(stage, planned)
        if result.message == _NO_PLAN:
            return Result(Status.UNSOLVABLE, message="the planner proved that the task has no plan")
        if planned.bound is not None and self._properties(stage).complete_under_bound:
            message = f"the task has no plan of {planned.bound} actions or fewer"
            return Result(Status.NO_PLAN_WITHIN_BOUND, message=message)
        return result
