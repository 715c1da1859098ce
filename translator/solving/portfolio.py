"""Runs a preset's portfolio on one level: stages in sequence, in parallel, and for shortening."""

import json
import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from ..config.model import Preset, Round, Stage
from ..errors import FileError
from ..game.level import Level
from ..planner.limits import Limits
from ..support.by_name import find
from ..support.disk import write_whole
from .classify import add_deadlock_reason, closest_failure, is_decided
from .context import Context, LevelContext
from .effort import total_effort
from .progress import Event, Listener, PlanFound, Progress, ignore
from .result import Result, Status

NOTICEABLE_SECONDS = 0.2
SHORTENING = "solving.shortening_rounds:run_shortening"  # by name, so that a bundle can do without


def available_cores() -> int:
    """Return the number of cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class RunOptions:
    """What the caller decides about a run, beside the preset."""

    cores: int = field(default_factory=available_cores)
    keep: Path | None = None
    """A folder in which to keep the run's files."""
    listen: Listener = ignore
    cancel: threading.Event | None = None
    """Setting this event stops all work, and makes `run_preset` raise `CancelledError`."""


class Run:
    """One run of a preset: its clock, its limits, and how far its stages have got."""

    def __init__(self, preset: Preset, options: RunOptions) -> None:
        self._preset, self._options = preset, options
        self._started, self._progress = time.monotonic(), Progress()
        self._best: Result | None = None
        self._first_plan_seconds: float | None = None
        deadline = self._started + preset.time_limit
        cancel = (options.cancel,) if options.cancel else ()
        self.limits = Limits(deadline, preset.memory_limit, preset.max_moves, options.cores, cancel)
        self.shared: dict[str, Any] = {
            "fast_downward": preset.fast_downward,
            "keep": options.keep,
            "listen": self._listen,
            "limits": self.limits,
            "searches": [],
        }
        """The arguments that every `Context` takes."""

    def search(self, context: Context, rounds: Sequence[Round]) -> Result:
        """Run the rounds in turn until one is conclusive. Time that one leaves goes to the rest."""
        results: list[Result] = []
        for index, round_ in enumerate(rounds):
            if self.limits.is_over():
                break
            results += run_parallel(context, round_, self.limits.share_for_next(rounds[index:]))
            if is_decided(context, results):
                # A stage that lost the race may have announced a shorter plan.
                best, last = self._best, results[-1]
                return best if best and self._is_shorter(best, last) else last
        seconds, effort = self._preset.time_limit, self._progress.effort()
        # A plan that was announced counts, even if its stage has failed since.
        return self._best or closest_failure(results, self.limits, seconds, effort)

    def finish(self, result: Result, level: Level | None) -> Result:
        """Return the result with the run's time and work, and write any files to be kept."""
        if self._options.cancel and self._options.cancel.is_set():
            raise CancelledError
        self._listen(PlanFound(result))
        seconds, searches = time.monotonic() - self._started, self.shared["searches"]
        figures = result.statistics | total_effort([each for _, each in searches])
        result = replace(
            result, seconds=seconds, level=level, statistics=figures, searches=searches
        )
        went_on = seconds - (self._first_plan_seconds or seconds) > NOTICEABLE_SECONDS
        if result.solved and (self._preset.shorten or self._preset.is_anytime or went_on):
            result = replace(result, first_plan_seconds=self._first_plan_seconds)
        if self._options.keep:
            _write_summary(self._options.keep, result)
        return result

    def _listen(self, event: Event) -> None:
        if isinstance(event, PlanFound):
            if not self._is_best(event.result):
                return
            self._best = event.result
            event = PlanFound(replace(event.result, seconds=time.monotonic() - self._started))
            self._first_plan_seconds = self._first_plan_seconds or event.result.seconds
        self._progress.record(event)
        self._options.listen(event)

    def _is_best(self, result: Result) -> bool:
        limit = self.limits.max_cost
        if not result.solved or (limit is not None and (result.moves or 0) > limit):
            return False
        return not self._best or self._is_shorter(result, self._best)

    def _is_shorter(self, result: Result, other: Result) -> bool:
        measure = "cost" if result.own_rules else self._preset.shorten_for
        return other.solved and getattr(result, measure) < getattr(other, measure)


def run_preset(
    level: Level, preset: Preset, options: RunOptions, known: Result | None = None
) -> Result:
    """Solve a level, and then shorten the solution. With a `known` solution, only shorten that."""
    run = Run(preset, options)
    for stage in preset.stages():
        stage.domain.prepare(preset.time_limit, preset.memory_limit)
    context = LevelContext(level, measure=preset.shorten_for, **run.shared)
    with writing_files():
        if level.is_won:
            result = Result(Status.SOLVED, "", optimal=True, fewest_pushes=True, plan=[])
        else:
            result = known or add_deadlock_reason(level, run.search(context, preset.rounds))
        best = find(SHORTENING)(context, result, preset) if preset.shorten else result
        return run.finish(best, level)


@contextmanager
def writing_files() -> Iterator[None]:
    """Within this context, a failure to write a run's files raises `FileError`."""
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write the run's files: {error}") from None


def run_parallel(context: Context, round_: Round, limits: Limits) -> list[Result]:
    """Race a round's stages, one on each core, until one is conclusive."""
    waiting = [stage for stage in round_.stages if stage.applies_to(context.boxes)]
    results: list[Result] = []

    def record(stage: Stage, result: Result) -> None:
        results.append(result)
        is_capped = stage.max_seconds or stage.search_seconds
        if round_.restart and is_capped and result.status is Status.TIMEOUT:
            waiting.append(stage.restarted())

    if min(limits.cores, len(waiting)) <= 1:
        while waiting and not (limits.is_over() or is_decided(context, results)):
            share = limits.share_for_next(waiting)
            stage = waiting.pop(0)
            record(stage, context.run(stage, share))
        return results
    # The stages' events and results come through a queue, to reach the caller in its own thread.
    messages: SimpleQueue[Event | Future[Result]] = SimpleQueue()
    is_finished = threading.Event()
    limits = replace(limits, cancel=(*limits.cancel, is_finished))
    queueing = replace(context, listen=messages.put)
    running: dict[Future[Result], tuple[Stage, Limits]] = {}
    with ThreadPoolExecutor(limits.cores) as threads:
        try:
            while not is_decided(context, results):
                while waiting and len(running) < limits.cores and not limits.is_over():
                    taken = [share for _, share in running.values()]
                    share = limits.share_for_next(waiting, limits.cores, taken)
                    stage = waiting.pop(0)
                    future = threads.submit(queueing.run, stage, share)
                    running[future] = stage, share
                    future.add_done_callback(messages.put)
                if not running:
                    break
                with suppress(Empty):  # Windows delivers Ctrl-C only between waits
                    if isinstance(message := messages.get(timeout=0.2), Future):
                        record(running.pop(message)[0], message.result())
                    else:
                        context.listen(message)
        finally:
            is_finished.set()
    return results


def _write_summary(folder: Path, result: Result) -> None:
    """Write the level, the result and the action IDs into the folder."""
    files = {"result.json": json.dumps(result.as_dict())}
    if result.level:
        files["level.xsb"] = str(result.level)
    if result.solution is not None:
        files["actions.txt"] = " ".join(str(int(action)) for action in result.actions)
    for name, text in files.items():
        write_whole(folder / name, text + "\n")
