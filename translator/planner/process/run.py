"""Runs one request on one worker, within limits. Every engine goes through here."""

import time
from collections.abc import Callable

from ..limits import Limits
from ..result import PlannerResult, Termination, result_from_reply
from .pool import POOL, Worker
from .spawn import WorkerKind
from .worker.protocol import Request

Watcher = Callable[[str], None]
"""A function that is shown the worker's log so far."""
_WATCH_SECONDS = 0.08


def run_in_worker(
    kind: WorkerKind,
    request: Request,
    limits: Limits,
    watch: Watcher | None = None,
    check_engines: Callable[[list[str]], None] = lambda _: None,
) -> PlannerResult:
    """Return the request's result. `check_engines` first sees what the worker can run."""
    with POOL.borrowed(kind) as worker:
        was_warm = worker.engines is not None
        while worker.engines is None:
            if limits.is_over():
                return PlannerResult(Termination.OUT_OF_TIME)
            if not worker.wait(limits.seconds_to_wait()):
                return PlannerResult(Termination.FAILED, message=worker.startup_failure)
        check_engines(worker.engines)
        worker.send(request)
        result = _await_result(worker, limits, watch)
        never_began = not (worker.reply or worker.output or limits.is_over())
    if was_warm and never_began:  # the worker died while it was idle, so this request is innocent
        return run_in_worker(kind, request, limits, watch, check_engines)
    return result


def _await_result(worker: Worker, limits: Limits, watch: Watcher | None) -> PlannerResult:
    watched = time.monotonic()
    while worker.wait(limits.seconds_to_wait()) and not worker.reply and not limits.is_over():
        if watch and time.monotonic() - watched > _WATCH_SECONDS:
            watched = time.monotonic()
            watch(worker.log)
    stopped = worker.stop()
    if watch and stopped:
        watch(worker.log)
    return result_from_reply(worker.reply, worker.log, stopped=stopped)
