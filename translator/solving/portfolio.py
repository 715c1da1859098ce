"""Runs a preset's portfolio on one level: stages in sequence, in parallel, and for shortening."""

import json
import math
import os
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import Empty, SimpleQueue

from ..config.model import Preset, Round, Stage
from ..errors import FileError
from ..game.level import Level
from ..planner.limits import Limits
from ..support.disk import write_whole
from .attempt import LevelContext, attempt
from .classify import add_deadlock_reason, better_of, is_decided, portfolio_result
from .progress import Event, Listener, PlanFound, Progress, ignore
from .result import Result, Status
from .via_waypoint import attempt_via_waypoint
from .window_replanning import replan_windows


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


def run_preset(
    level: Level, preset: Preset, options: RunOptions, known: Result | None = None
) -> Result:
    """Solve a level, and then shorten the solution. With a `known` solution, only shorten that."""
    started, cancel = time.monotonic(), (options.cancel,) if options.cancel else ()
    deadline = started + preset.time_limit
    limits = Limits(deadline, preset.memory_limit, preset.max_moves, options.cores, cancel)
    progress = Progress()

    def listen(event: Event) -> None:
        if isinstance(event, PlanFound):
            moves, fewest = event.result.moves, progress.best_moves
            if moves is None or (fewest is not None and moves >= fewest):
                return
            event = PlanFound(replace(event.result, seconds=time.monotonic() - started))
        progress.record(event)
        options.listen(event)

    context = LevelContext(
        level, preset.fast_downward, options.keep, listen, None, preset.shorten_for
    )
    try:
        if level.is_won:
            result = Result(Status.SOLVED, "", optimal=True, fewest_pushes=True)
        elif known:
            result = known
        else:
            results = run_sequential(context, preset.rounds, limits)
            result = portfolio_result(results, limits, preset.time_limit, progress.effort())
            result = add_deadlock_reason(level, result)
        result = run_shortening(context, result, preset.shorten, limits)
        if options.cancel and options.cancel.is_set():
            raise CancelledError
        listen(PlanFound(result))
        result = replace(result, seconds=time.monotonic() - started, level=level)
        if options.keep:
            _write_summary(options.keep, level, result)
    except OSError as error:
        raise FileError(f"cannot write the run's files: {error}") from None
    return result


def run_sequential(context: LevelContext, rounds: Sequence[Round], limits: Limits) -> list[Result]:
    """Run the rounds in turn until one is conclusive. Time that one leaves goes to the rest."""
    results: list[Result] = []
    for index, round_ in enumerate(rounds):
        if limits.is_over() or is_decided(results):
            break
        results += run_parallel(context, round_, limits.share_for_next(rounds[index:]))
    return results


def run_parallel(context: LevelContext, round_: Round, limits: Limits) -> list[Result]:
    """Race a round's stages, one on each core, until one is conclusive."""
    waiting = [stage for stage in round_.stages if stage.applies_to(context.level)]
    results: list[Result] = []

    def record(stage: Stage, result: Result) -> None:
        results.append(result)
        if round_.restart and stage.max_seconds and result.status is Status.TIMEOUT:
            waiting.append(stage.restarted())

    if min(limits.cores, len(waiting)) <= 1:
        while waiting and not (limits.is_over() or is_decided(results)):
            share = limits.share_for_next(waiting)
            stage = waiting.pop(0)
            record(stage, _run(context, stage, share))
        return results
    # The stages' events and results come through a queue, to reach the caller in its own thread.
    messages: SimpleQueue[Event | Future[Result]] = SimpleQueue()
    is_finished = threading.Event()
    limits = replace(limits, cancel=(*limits.cancel, is_finished))
    queueing = replace(context, listen=messages.put)
    running: dict[Future[Result], tuple[Stage, Limits]] = {}
    with ThreadPoolExecutor(limits.cores) as threads:
        try:
            while not is_decided(results):
                while waiting and len(running) < limits.cores and not limits.is_over():
                    taken = [share for _, share in running.values()]
                    share = limits.share_for_next(waiting, limits.cores, taken)
                    stage = waiting.pop(0)
                    future = threads.submit(_run, queueing, stage, share)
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


def run_shortening(
    context: LevelContext, best: Result, rounds: Sequence[Round], limits: Limits
) -> Result:
    """Let each round look for a shorter solution, until the best one is proved the shortest."""
    for index, round_ in enumerate(rounds):
        is_proved = best.optimal if context.measure == "moves" else best.fewest_pushes
        if not best.solution or is_proved or limits.is_over():
            break
        context.listen(PlanFound(best))
        share = limits.share_for_next(rounds[index:])
        if context.measure == "moves":
            share = replace(share, max_cost=len(best.solution) - 1)
        for result in run_parallel(replace(context, best=best), round_, share)[-1:]:
            better = better_of(best, result, context.measure)
            best = better if len(better.actions) <= (limits.max_cost or math.inf) else best
    return best


def _run(context: LevelContext, stage: Stage, limits: Limits) -> Result:
    if stage.window:
        return replan_windows(context, stage, limits)
    has_waypoint = "waypoint" in stage.domain.options
    return (attempt_via_waypoint if has_waypoint else attempt)(context, stage, limits)


def _write_summary(folder: Path, level: Level, result: Result) -> None:
    """Write the level, the result and the action IDs into the folder."""
    files = {"level.xsb": str(level), "result.json": json.dumps(result.as_dict())}
    if result.solved:
        files["actions.txt"] = " ".join(str(int(action)) for action in result.actions)
    for name, text in files.items():
        write_whole(folder / name, text + "\n")
