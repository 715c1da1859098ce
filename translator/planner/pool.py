"""The warm worker processes, which everything in a program shares."""

import atexit
import json
import os
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import IO, cast

from ..errors import PlannerMissingError
from ..support.vendor import VENDOR_FOLDER
from . import locate
from .worker.confine import interrupt_tree, kill_tree
from .worker.protocol import FAST_PATH, Reply, Request

# `multiprocessing` would run the caller's script again, and daemonic processes may not use it.
_BOOTSTRAP = """\
import sys
sys.path[:] = [sys.argv[2], *filter(None, sys.path), *sys.argv[3:]]
from worker.serve import main
del sys.path[0]
main()"""
_START_SECONDS = 120.0


class Worker:
    """The caller's end of a worker. A thread listens, since Windows cannot poll a pipe."""

    def __init__(self, way: str) -> None:
        self.way = way
        self.engines: list[str] | None = None
        """What it can run. None until it is ready."""
        self.reply: Reply | None = None
        self.has_ended = False
        self.news = threading.Event()
        """Set at every change. Whoever takes the worker may put their own event here."""
        self._last_words: deque[str] = deque(maxlen=1)
        # A fixed hash seed makes every run alike, and BLAS threads would only reserve memory.
        environment = os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        try:
            self._process = subprocess.Popen(
                _command(way),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                cwd=Path(__file__).anchor,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise PlannerMissingError(f"the planner's process cannot start: {error}") from None
        self._requests = cast("IO[bytes]", self._process.stdin)
        threading.Thread(target=self._listen, name="planner-worker", daemon=True).start()

    @property
    def failure(self) -> str:
        """Why it did not start."""
        cause = self._last_words[-1] if self._last_words else "it was killed"
        return f"the {self.way} planner does not start ({cause}). Run: sokoban-pddl doctor"

    def send(self, request: Request) -> None:
        self.reply = None
        with suppress(OSError):  # the listener tells of its death
            self._requests.write(json.dumps(request).encode() + b"\n")

    def wait_until_ready(self) -> list[str]:
        deadline = time.monotonic() + _START_SECONDS
        while self.engines is None:
            if self.has_ended or time.monotonic() > deadline:
                raise PlannerMissingError(self.failure)
            self.news.wait(0.1)
            self.news.clear()
        return self.engines

    def interrupt(self, grace: float) -> None:
        """Ask it to drop its request, and give it `grace` seconds to answer."""
        deadline = time.monotonic() + grace
        if interrupt_tree(self._process.pid):
            while not (self.reply or self.has_ended) and time.monotonic() < deadline:
                self.news.wait(0.01)
                self.news.clear()

    def kill(self) -> None:
        if self._process.returncode is None:
            kill_tree(self._process.pid)
            self._process.wait()
        self.disown()

    def disown(self) -> None:
        self._requests.close()

    def _listen(self) -> None:
        with BufferedReader(cast("RawIOBase", self._process.stdout)) as lines:
            for line in lines:
                if line.startswith(b'{"engines"'):
                    self.engines = json.loads(line)["engines"]
                elif line.startswith(b'{"exit"') and line.endswith(b"\n"):
                    self.reply = json.loads(line)
                elif line.strip():
                    self._last_words.append(line.decode(errors="replace").strip())
                self.news.set()
        self.has_ended = True
        self.news.set()


def _command(way: str) -> list[str]:
    flags = ["-B"] if sys.dont_write_bytecode or VENDOR_FOLDER.is_dir() else []
    if way == FAST_PATH:
        flags.append("-S")  # the translator needs no other package, and this starts sooner
        paths = [str(locate.translator_root())]
    elif folder := locate.package_folder("unified_planning"):
        paths = [str(folder.parent)]
    else:
        raise PlannerMissingError(
            "unified-planning is not installed. Run: pip install unified-planning"
        )
    here = str(Path(__file__).resolve().parent)
    return [sys.executable, *flags, "-c", _BOOTSTRAP, way, here, *paths]


class _Pool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []

    def take(self, way: str) -> Worker:
        """The warmest idle worker, or a new one that may not be ready yet."""
        with self._lock:
            for worker in [worker for worker in self._idle if worker.has_ended]:
                self._idle.remove(worker)
                self._all.discard(worker)
                worker.kill()
            suitable = [worker for worker in reversed(self._idle) if worker.way == way]
            if suitable:
                worker = max(suitable, key=lambda each: each.engines is not None)
                self._idle.remove(worker)
            else:
                worker = Worker(way)
                self._all.add(worker)
            return worker

    def give_back(self, worker: Worker) -> None:
        with self._lock:
            self._idle.append(worker)

    def retire(self, worker: Worker) -> None:
        worker.kill()
        with self._lock:
            self._all.discard(worker)

    def warm_up(self, way: str, count: int = 1) -> list[str]:
        """Have `count` workers ready, and say which engines they can run."""
        workers = [self.take(way) for _ in range(count)]
        try:
            return [worker.wait_until_ready() for worker in workers][-1]
        finally:
            for worker in workers:
                self.give_back(worker)

    def close(self) -> None:
        """End the idle workers. A busy one cleans up after itself when this process ends."""
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            self.retire(worker)

    def forget(self) -> None:
        """After a fork, the workers still belong to the parent."""
        for worker in self._all:
            worker.disown()
        self._lock, self._all, self._idle = threading.Lock(), set(), []


POOL = _Pool()
atexit.register(POOL.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=POOL.forget)
