"""One job on one worker, in a private folder. Both ways to a planner go through here."""

import shutil
import tempfile
import threading
from difflib import get_close_matches
from pathlib import Path

from ..errors import FileError, PlannerMissingError
from ..solving.status import Status
from . import endings, locate, repeat
from .job import Job, Outcome, Planner
from .pool import POOL
from .worker.protocol import DOMAIN_FILE, FAST_PATH, LOG_FILE, PROBLEM_FILE, Exit, Request

_GRACE_SECONDS = 0.15


class Run:
    """Starts at once and never blocks, so that one thread can race several.

    `news` is set whenever `is_finished` may have changed. The caller keeps the clock, and must
    call `close` in the end.
    """

    def __init__(self, job: Job, news: threading.Event) -> None:
        self._job, self._news = job, news
        self._is_sent = self._is_stopped = self._is_closed = False
        self._plans_seen = 0
        self._program = _program(job.planner)
        self._take_worker()
        self._folder: Path | None = None

    def is_finished(self) -> bool:
        worker = self._worker
        if worker.has_ended and self._was_warm and not self._has_begun():
            # It died while idle, which is no fault of this job.
            POOL.retire(worker)
            self._take_worker()
            self._is_sent, worker = False, self._worker
        if not self._is_sent and worker.engines is not None:
            require_engine(self._job.planner.engine, worker.engines)
            self._send()
        return worker.has_ended or (self._is_sent and worker.reply is not None)

    def new_plans(self) -> list[list[str]]:
        """What an anytime search has found since the last call."""
        plans = endings.numbered_plans(self._folder, self._plans_seen + 1) if self._folder else []
        self._plans_seen += len(plans)
        return plans

    def finish(self) -> Outcome:
        """The outcome. A planner that is still at work is stopped."""
        self._stop()
        if self._folder:
            reply = self._worker.reply
            return endings.outcome(self._job, self._folder, reply, stopped=self._is_stopped)
        if self._worker.has_ended:
            return Outcome(Status.ERROR, message=self._worker.failure)
        return Outcome(Status.TIMEOUT)

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        try:
            self._stop()
            if self._folder and self._job.keep:
                repeat.copy_run(self._folder, self._job.keep, self._request(self._folder))
        finally:
            if self._is_worker_fit():
                POOL.give_back(self._worker)
            else:
                POOL.retire(self._worker)
            if self._folder:
                shutil.rmtree(self._folder, ignore_errors=True)

    def _take_worker(self) -> None:
        self._worker = POOL.take(self._job.planner.way)
        self._worker.news = self._news
        self._was_warm = self._worker.engines is not None

    def _has_begun(self) -> bool:
        return self._folder is not None and (self._folder / LOG_FILE).exists()

    def _send(self) -> None:
        try:
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix="sokoban-pddl-")).absolute()
            (self._folder / DOMAIN_FILE).write_bytes(self._job.domain.encode())
            (self._folder / PROBLEM_FILE).write_bytes(self._job.problem.encode())
        except OSError as error:
            raise FileError(f"cannot write the planner's temporary files: {error}") from None
        self._is_sent = True
        self._worker.send(self._request(self._folder))

    def _request(self, folder: Path) -> Request:
        job, planner = self._job, self._job.planner
        return {
            "folder": str(folder),
            "engine": planner.engine,
            "program": self._program,
            "search": job.search,
            "anytime": planner.is_anytime,
            "translate_options": list(planner.translate_options),
            "params": planner.params,
            "memory_mb": job.memory_mb,
            "keep_task": job.keep is not None,
        }

    def _stop(self) -> None:
        worker = self._worker
        if self._is_sent and worker.reply is None and not self._is_stopped:
            if not worker.has_ended:
                self._is_stopped = True
                worker.interrupt(_GRACE_SECONDS)
            if worker.reply is None:
                worker.kill()

    def _is_worker_fit(self) -> bool:
        """A worker that is still starting is kept too, or a short budget would never see it."""
        worker = self._worker
        if not self._is_sent or worker.has_ended:
            return not worker.has_ended
        if worker.reply is None:
            return False
        # After a crash, a grandchild may be left, and retiring the worker takes it along.
        code = worker.reply["exit"]
        return code is None or 0 <= code <= Exit.EXHAUSTED_BOUND or code == Exit.OUT_OF_MEMORY


def prepare(planner: Planner, workers: int = 1) -> None:
    """Warm the planner up. Raises `PlannerMissingError` if it is not there."""
    _program(planner)
    require_engine(planner.engine, POOL.warm_up(planner.way, workers))


def require_engine(name: str, installed: list[str]) -> None:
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


def _program(planner: Planner) -> list[str]:
    return list(locate.search_command(planner.program)) if planner.way == FAST_PATH else []
