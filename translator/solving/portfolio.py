"""Shares a wall-clock budget among stages, in turn or racing."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path

from ..config.model import Round, Stage
from .attempt import Attempt, Task, write_problem
from .keep import stage_folder
from .result import Result
from .status import Status

# How soon a cancellation, an anytime plan or, on Windows, Ctrl-C is noticed.
_TICK_SECONDS = 0.05


@dataclass(frozen=True)
class Controls:
    cores: int
    keep: Path | None = None
    on_plan: Callable[[Result], None] | None = None
    cancel: threading.Event | None = None


def deadlines(rounds: Sequence[Round], deadline: float) -> Iterator[tuple[Round, float]]:
    """Each round, with the time by which it must end. What one leaves goes to the rest."""
    for index, round_ in enumerate(rounds):
        now = time.monotonic()
        if now >= deadline:
            return
        allowance = (deadline - now) * round_.share / sum(later.share for later in rounds[index:])
        yield round_, now + min(allowance, round_.max_seconds or allowance)


def race(task: Task, round_: Round, deadline: float, controls: Controls) -> list[Result]:
    """The results of the stages in the order that they ended, up to the first that decides.

    With more stages than cores, each gets its share of the core-seconds.
    """
    news = threading.Event()
    waiting = list(round_.stages)
    running: dict[Attempt, float] = {}
    results: list[Result] = []
    try:
        while running or (waiting and time.monotonic() < deadline):
            news.clear()
            for attempt, end in list(running.items()):
                is_over = attempt.run.is_finished() or time.monotonic() >= end
                if controls.on_plan:
                    for interim in attempt.interim_results():
                        controls.on_plan(interim)
                if is_over:
                    results.append(result := attempt.finish())
                    del running[attempt]
                    if result.solved or result.status.is_disproof:
                        return results
            if controls.cancel and controls.cancel.is_set():
                raise CancelledError
            if waiting and len(running) < controls.cores and time.monotonic() < deadline:
                end = _end_of_turn(waiting, list(running.values()), deadline, controls.cores)
                stage = waiting.pop(0)
                if problem := write_problem(task, stage, end):
                    keep = stage_folder(controls.keep, stage)
                    running[Attempt(task, stage, problem, news, keep)] = end
                else:
                    results.append(Result(Status.TIMEOUT))
            elif running:
                news.wait(min(_TICK_SECONDS, max(0, min(running.values()) - time.monotonic())))
        return results
    finally:
        for attempt in running:
            attempt.run.close()


def _end_of_turn(waiting: list[Stage], taken: list[float], deadline: float, cores: int) -> float:
    now, stage = time.monotonic(), waiting[0]
    unclaimed = cores * (deadline - now) - sum(end - now for end in taken)
    allowance = unclaimed * stage.share / sum(each.share for each in waiting)
    if len(waiting) + len(taken) <= cores:
        allowance = deadline - now
    return min(deadline, now + min(allowance, stage.max_seconds or allowance))
