"""One stage at work on one level: level to PDDL, and the planner's outcome to a result."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path

from ..config.model import Stage
from ..errors import ConfigError, IllegalStepError
from ..formats import lurd
from ..formulations.walking import pushes_of
from ..game.level import Level
from ..game.rules import boxes_left, replay
from ..planner.job import Job, Outcome
from ..planner.run import Run
from ..support.text import count_of
from .result import Result
from .status import Status

_MESSAGES = {
    Status.UNSOLVABLE: "the planner proved that there is no solution",
    Status.GAVE_UP: "the search ended without a plan or a proof",
}


@dataclass(frozen=True)
class Task:
    """What every stage of a round is asked."""

    level: Level
    max_moves: int | None
    memory_limit: int | None
    best: Result | None = None
    """The solution to improve on."""


def write_problem(task: Task, stage: Stage, deadline: float) -> str | None:
    """None if the deadline comes first. The largest boards take a second, so a thread does it."""
    known = None
    if stage.known_pushes_only and task.best:
        known = {push for push, _ in pushes_of(list(replay(task.level, task.best.actions)))}
    problem: Future[str] = Future()

    def write() -> None:
        try:
            problem.set_result(stage.domain.problem(task.level, stage.pruning, known))
        except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
            problem.set_exception(error)

    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    writer.join(min(deadline - time.monotonic(), threading.TIMEOUT_MAX))
    return problem.result() if problem.done() else None


class Attempt:
    def __init__(
        self, task: Task, stage: Stage, problem: str, news: threading.Event, keep: Path | None
    ) -> None:
        self._task, self._stage = task, stage
        options = stage.domain.formulation.translate_options + stage.planner.translate_options
        planner = replace(stage.planner, translate_options=options)
        # Pushes are moves too, so the limit on moves bounds the cost in every domain.
        job = Job(stage.domain.text, problem, planner, task.max_moves, task.memory_limit, keep)
        self.run = Run(job, news)

    def interim_results(self) -> Iterator[Result]:
        for plan in self.run.new_plans():
            if (result := self._judge(Outcome(Status.SOLVED, plan))).solved:
                yield result

    def finish(self) -> Result:
        """Stop the planner if need be. Raises `ConfigError` if it refused the stage."""
        try:
            return self._judge(self.run.finish())
        except ConfigError as error:
            planner = self._stage.planner
            what = repr(" ".join(planner.search.split())) if planner.search else "the task"
            where = f"on the {self._stage.domain.formulation.name} domain"
            raise ConfigError(f"{planner.engine} refused {what} {where}: {error}") from None
        finally:
            self.run.close()

    def _judge(self, outcome: Outcome) -> Result:
        stage, limit = self._stage, self._task.max_moves
        result = Result(
            outcome.status,
            message=outcome.message or _MESSAGES.get(outcome.status, ""),
            stage=stage.name,
            domain=stage.domain.formulation.name,
            statistics=outcome.statistics,
        )
        if outcome.plan is not None:
            return self._judge_plan(result, outcome.plan, outcome)
        if outcome.status.is_disproof and not stage.is_sound:
            message = "there is no plan in this stage's own domain, which proves nothing"
            return replace(result, status=Status.GAVE_UP, message=message)
        if outcome.status is Status.NO_PLAN_WITHIN_BOUND:
            return replace(result, message=f"there is no solution of {limit} moves or fewer")
        if outcome.status is Status.OUT_OF_MEMORY:
            memory = self._task.memory_limit
            limit_text = f"its limit of {memory} MB" if memory else "the machine's memory"
            return replace(result, message=f"the planner reached {limit_text}")
        return result

    def _judge_plan(self, result: Result, plan: list[str], outcome: Outcome) -> Result:
        level, limit = self._task.level, self._task.max_moves
        try:
            moves = list(replay(level, self._stage.domain.formulation.actions(level, plan)))
            left = boxes_left(level, moves)
            fault = f"it leaves {count_of(left, 'box')} off target" if left else ""
        except IllegalStepError as error:
            moves, fault = [], str(error)
        if fault:
            message = f"the planner's plan is wrong: {fault}; its log ends:\n{outcome.log_end}"
            return replace(result, status=Status.ERROR, message=message)

        proved = self._stage.proves_fewest if outcome.optimal else None
        if limit is not None and len(moves) > limit:
            status = Status.NO_PLAN_WITHIN_BOUND if proved == "moves" else Status.GAVE_UP
            which = "the shortest solution" if proved == "moves" else "the plan that was found"
            message = f"{which} has {len(moves)} moves, and the limit is {limit}"
            return replace(result, status=status, message=message)
        return replace(
            result,
            solution=lurd.write(moves),
            optimal=proved == "moves",
            fewest_pushes=proved == "pushes",
        )
