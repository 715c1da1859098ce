"""Runs one request on one worker, within limits. Every engine goes through here."""

import time
from collections.abc import Callable

from ..limits import Limits
from ..result import PlannerResult, Termination, result_from_reply
from .pool import POOL, Worker
from .spawn import WorkerKind
from .worker.protocol import ExitCode, Request

_WATCH_SECONDS = 0.08


def run_in_worker(
    kind: WorkerKind,
    request: Request,
    limits: Limits,
    watch: Callable[[str], None],
    check_engines: Callable[[list[str]], None] = lambda _: None,
) -> PlannerResult:
    """Return the request's result.

    `watch` is shown the log so far, and `check_engines` first sees what the worker can run.
    """
    with POOL.borrowed(kind) as worker:
        was_warm = worker.engines is not None
        while worker.engines is None:
            if limits.is_over():
                return PlannerResult(Termination.OUT_OF_TIME)
            if not worker.wait(limits.seconds_to_wait()):
                return PlannerResult(Termination.FAILED, message=worker.startup_failure)
        check_engines(worker.engines)
        worker.send(request)
        result = _await_result(worker, request["memory_mb"], limits, watch)
        is_silent = not (worker.reply or worker.output or limits.is_over())
        never_began = is_silent and result.termination is Termination.FAILED
    if was_warm and never_began:  # the worker died while it was idle, so this request is innocent
        return run_in_worker(kind, request, limits, watch, check_engines)
    return result


def _await_result(
    worker: Worker, memory_mb: int | None, limits: Limits, watch: Callable[[str], None]
) -> PlannerResult:
    watched, is_too_large = time.monotonic(), False
    while worker.wait(limits.seconds_to_wait()) and not worker.reply and not limits.is_over():
        if time.monotonic() - watched > _WATCH_SECONDS:
            watched = time.monotonic()
            if is_too_large := bool(memory_mb and worker.exceeds(memory_mb)):
                break
            watch(worker.log)
    stopped = worker.stop()
    if stopped:
        watch(worker.log)
    if stopped and is_too_large:
        worker.kill()  # it would keep the memory that it has taken
        return result_from_reply({"exit": ExitCode.OUT_OF_MEMORY}, worker.log, stopped=True)
    return result_from_reply(worker.reply, worker.log, stopped=stopped)
