"""The pool of warm worker processes, which all the threads of a program share."""

import atexit
import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, cast

from ...errors import PlannerMissingError
from .. import log as logs
from .spawn import WorkerKind, spawn
from .worker.process_limits import interrupt_group, kill_group
from .worker.process_tree import ProcessTree
from .worker.protocol import REPLY_MARK, ExitCode, Reply, Request

_START_SECONDS, _GRACE_SECONDS = 120.0, 0.15


class Worker:
    """The caller's handle on a worker. A thread reads its output, as Windows cannot poll a pipe."""

    def __init__(self, kind: WorkerKind) -> None:
        self.kind = kind
        self.engines: list[str] | None = None
        """The engines that the worker can run. It is None until the worker is ready."""
        self.reply: Reply = {}
        self.output = bytearray()
        self._has_request = False
        self._has_news = threading.Event()
        self._process = spawn(kind)
        self._tree, self._memory_at_request = ProcessTree(self._process.pid), 0
        self._requests = cast("IO[bytes]", self._process.stdin)
        self._listener = threading.Thread(target=self._listen, name="planner-worker", daemon=True)
        self._listener.start()

    @property
    def log(self) -> str:
        """What the worker and its children have printed during the current request."""
        return logs.decode_log(self.output.partition(REPLY_MARK)[0])

    @property
    def startup_failure(self) -> str:
        """A message that says why the worker did not start."""
        self.kill()
        cause = logs.log_tail(self.log, 1) or "it was killed"
        return f"the {self.kind.name} planner does not start ({cause}). Run: sokoban-pddl doctor"

    @property
    def is_alive(self) -> bool:
        """Whether the worker's process is still running."""
        return self._process.poll() is None

    @property
    def is_reusable(self) -> bool:
        """Whether the worker can take another request. One that is still starting can."""
        if self.kind.is_single_use and self._has_request:
            return False
        # After a crash, a grandchild may be left, and killing the worker takes it along.
        code = self.reply.get("exit", -1 if self._has_request else None) or 0
        return self.is_alive and (
            0 <= code <= ExitCode.EXHAUSTED_BOUND or code == ExitCode.OUT_OF_MEMORY
        )

    def exceeds(self, memory_mb: int) -> bool:
        """Return whether any one process of the request holds more than this much memory."""
        growth = self._tree.own_memory() - self._memory_at_request
        return max([growth, *self._tree.descendants().values()]) > memory_mb << 20

    def send(self, request: Request) -> None:
        """Send a request. Its answer will arrive in `reply`."""
        self.reply, self.output, self._has_request = {}, bytearray(), True
        self._memory_at_request = self._tree.own_memory()
        with suppress(OSError):  # if the worker has died, `wait` says so
            self._requests.write(json.dumps(request).encode() + b"\n")

    def wait(self, seconds: float) -> bool:
        """Wait for a reply, but no longer than this. Return whether the worker is alive."""
        self._has_news.wait(seconds)
        self._has_news.clear()
        return self.is_alive

    def wait_until_ready(self) -> list[str]:
        """Wait until the worker has started, and return the engines that it can run."""
        deadline = time.monotonic() + _START_SECONDS
        while self.engines is None:
            if not self.wait(0.1) or time.monotonic() > deadline:
                raise PlannerMissingError(self.startup_failure)
        return self.engines

    def stop(self) -> bool:
        """End the current request, and return whether it was still being worked on."""
        is_busy = self._has_request and not self.reply and self.is_alive
        if is_busy and interrupt_group(self._process.pid):
            deadline = time.monotonic() + _GRACE_SECONDS
            while not self.reply and time.monotonic() < deadline and self.wait(0.01):
                pass
        if not self.is_reusable:
            self.kill()
        elif is_busy:
            self._tree.kill_descendants()  # some may have ignored the signal, or not got it
        return is_busy

    def kill(self) -> None:
        """Kill the worker and all its children."""
        if not self._requests.closed:
            self._tree.kill_descendants()
            kill_group(self._process.pid)
            self._process.kill()
            self._process.wait()
            self._listener.join(_GRACE_SECONDS)  # so that the end of its log is read
            self.disown()

    def disown(self) -> None:
        """Close this process's end of the pipe to the worker."""
        self._requests.close()

    def _listen(self) -> None:
        if sys.platform == "linux":
            # Otherwise each line of a search's log would take the core away from the search.
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        with cast("IO[bytes]", self._process.stdout) as pipe:
            while chunk := pipe.read(1 << 16):
                self.output += chunk
                _, mark, message = self.output.rpartition(REPLY_MARK)
                if mark and b"\n" in message:
                    answer = json.loads(message.partition(b"\n")[0])
                    if "engines" in answer:
                        self.engines = answer["engines"]
                    elif (answer["exit"] or 0) < 0:
                        self.reply = {"exit": logs.recovered_exit_code(self.log, answer["exit"])}
                    else:
                        self.reply = answer
                    self._has_news.set()
        self._has_news.set()


class _Pool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []

    @contextmanager
    def borrowed(self, kind: WorkerKind) -> Iterator[Worker]:
        """Lend an idle worker, or else a new one that may not be ready yet."""
        with self._lock:
            if suitable := [worker for worker in reversed(self._idle) if worker.kind == kind]:
                worker = max(suitable, key=lambda each: each.engines is not None)
                self._idle.remove(worker)
            else:
                self._all.add(worker := Worker(kind))
            if kind.is_single_use and not suitable[1:]:  # the next one starts while this one works
                self._all.add(spare := Worker(kind))
                self._idle.append(spare)
        try:
            yield worker
        finally:
            worker.stop()
            with self._lock:
                if worker.is_reusable:
                    self._idle.append(worker)
                else:
                    self._all.discard(worker)

    def warm_up(self, kind: WorkerKind, count: int = 1) -> list[str]:
        """Have `count` workers ready, and return the engines that they can run."""
        with ExitStack() as stack:
            workers = [stack.enter_context(self.borrowed(kind)) for _ in range(count)]
            return [worker.wait_until_ready() for worker in workers][-1]

    def close(self) -> None:
        """End the idle workers. A busy one cleans up after itself when this process ends."""
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.kill()

    def forget(self) -> None:
        """Drop the workers after a fork, since they still belong to the parent process."""
        for worker in self._all:
            worker.disown()
        self._lock, self._all, self._idle = threading.Lock(), set(), []


POOL = _Pool()
atexit.register(POOL.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=POOL.forget)
