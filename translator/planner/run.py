"""One request on one worker, within limits. Both ways to a planner go through here."""

import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from difflib import get_close_matches
from pathlib import Path

from ..errors import FileError, PlannerMissingError
from . import locate
from .limits import Limits
from .outcome import Ending, Outcome, outcome_of
from .pool import POOL, Worker
from .worker.protocol import FAST_PATH, Request

_WATCH_SECONDS = 0.08


def run(way: str, request: Request, limits: Limits, watch: Callable[[str], None] | None) -> Outcome:
    with ExitStack() as stack:
        # The fast path needs no file, unless its search numbers its plans.
        if not request["folder"] and (way != FAST_PATH or request["anytime"]):
            request = request.copy()
            request["folder"] = stack.enter_context(_private_folder())
        with POOL.borrowed(way) as worker:
            was_warm = worker.engines is not None
            outcome = _ask(worker, request, limits, watch)
            never_began = not (worker.reply or worker.output or limits.is_over())
        if was_warm and never_began:
            return run(way, request, limits, watch)  # it died while idle, by no fault of this job
        return outcome


def _ask(
    worker: Worker, request: Request, limits: Limits, watch: Callable[[str], None] | None
) -> Outcome:
    while worker.engines is None:
        if limits.is_over():
            return Outcome(Ending.OUT_OF_TIME)
        if not worker.wait(limits.tick()):
            return Outcome(Ending.FAILED, message=worker.failure)
    _require_engine(request["engine"], worker.engines)
    worker.send(request)
    watched = time.monotonic()
    while worker.wait(limits.tick()) and not worker.reply and not limits.is_over():
        if watch and time.monotonic() - watched > _WATCH_SECONDS:
            watched = time.monotonic()
            watch(worker.log)
    stopped = worker.stop()
    if watch and (stopped or request["anytime"]):
        watch(worker.log)
    return outcome_of(worker.reply, worker.log, stopped=stopped)


def _private_folder() -> "tempfile.TemporaryDirectory[str]":
    try:
        Path(tempfile.gettempdir()).mkdir(parents=True, exist_ok=True)  # it may have been removed
        return tempfile.TemporaryDirectory(prefix="sokoban-pddl-", ignore_cleanup_errors=True)
    except OSError as error:
        raise FileError(f"cannot write the planner's temporary files: {error}") from None


def warm_up(way: str, engine: str, workers: int) -> None:
    _require_engine(engine, POOL.warm_up(way, workers))


def _require_engine(name: str, installed: list[str]) -> None:
    if name in installed:
        return
    known = sorted({FAST_PATH, *installed})
    if package := locate.missing_package(name):
        advice = f"Run: pip install {package}"
    elif near := get_close_matches(name, known, 1, 0.7):
        advice = f"Did you mean {near[0]!r}?"
    else:
        advice = "Install its up-* package."
    raise PlannerMissingError(
        f"the engine {name!r} is not installed; these are: {', '.join(known)}. {advice}"
    )
