"""The warm worker processes, which everything in a program shares."""

import atexit
import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, cast

from ..errors import PlannerMissingError
from . import log as logs
from .spawn import spawn
from .worker.confine import interrupt_group, kill_group
from .worker.protocol import REPLY_MARK, Exit, Reply, Request

_START_SECONDS, _GRACE_SECONDS = 120.0, 0.15


class Worker:
    """The caller's end of a worker. A thread listens, since Windows cannot poll a pipe."""

    def __init__(self, way: str) -> None:
        self.way = way
        self.engines: list[str] | None = None
        """What it can run. None until it is ready."""
        self.reply: Reply = {}
        self.output = bytearray()
        self._is_asked = False
        self._news = threading.Event()
        self._process = spawn(way)
        self._requests = cast("IO[bytes]", self._process.stdin)
        self._listener = threading.Thread(target=self._listen, name="planner-worker", daemon=True)
        self._listener.start()

    @property
    def log(self) -> str:
        return logs.text_of(self.output.partition(REPLY_MARK)[0])

    @property
    def failure(self) -> str:
        """Why it did not start."""
        self.kill()
        cause = logs.ending(self.log, 1) or "it was killed"
        return f"the {self.way} planner does not start ({cause}). Run: sokoban-pddl doctor"

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @property
    def is_fit(self) -> bool:
        """One that is still starting is fit too, or a short budget would never see it ready."""
        # After a crash, a grandchild may be left, and killing the worker takes it along.
        code = self.reply.get("exit", -1 if self._is_asked else None) or 0
        return self.is_alive and (0 <= code <= Exit.EXHAUSTED_BOUND or code == Exit.OUT_OF_MEMORY)

    def send(self, request: Request) -> None:
        self.reply, self.output, self._is_asked = {}, bytearray(), True
        with suppress(OSError):  # `wait` tells of its death
            self._requests.write(json.dumps(request).encode() + b"\n")

    def wait(self, seconds: float) -> bool:
        """Until it answers, at most. False if it has died."""
        self._news.wait(seconds)
        self._news.clear()
        return self.is_alive

    def wait_until_ready(self) -> list[str]:
        deadline = time.monotonic() + _START_SECONDS
        while self.engines is None:
            if not self.wait(0.1) or time.monotonic() > deadline:
                raise PlannerMissingError(self.failure)
        return self.engines

    def stop(self) -> bool:
        """End its request, and say whether that was still being worked on."""
        is_busy = self._is_asked and not self.reply and self.is_alive
        if is_busy and interrupt_group(self._process.pid):
            deadline = time.monotonic() + _GRACE_SECONDS
            while not self.reply and time.monotonic() < deadline and self.wait(0.01):
                pass
        if not self.is_fit:
            self.kill()
        return is_busy

    def kill(self) -> None:
        if not self._requests.closed:
            kill_group(self._process.pid)
            self._process.kill()
            self._process.wait()
            self._listener.join(_GRACE_SECONDS)  # for its last words
            self.disown()

    def disown(self) -> None:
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
                        self.reply = {"exit": logs.intended_exit(self.log, answer["exit"])}
                    else:
                        self.reply = answer
                    self._news.set()
        self._news.set()


class _Pool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []

    @contextmanager
    def borrowed(self, way: str) -> Iterator[Worker]:
        """The warmest idle worker, or a new one that may not be ready yet."""
        with self._lock:
            if suitable := [worker for worker in reversed(self._idle) if worker.way == way]:
                worker = max(suitable, key=lambda each: each.engines is not None)
                self._idle.remove(worker)
            else:
                self._all.add(worker := Worker(way))
        try:
            yield worker
        finally:
            worker.stop()
            with self._lock:
                if worker.is_fit:
                    self._idle.append(worker)
                else:
                    self._all.discard(worker)

    def warm_up(self, way: str, count: int = 1) -> list[str]:
        """Have `count` workers ready, and say which engines they can run."""
        with ExitStack() as stack:
            workers = [stack.enter_context(self.borrowed(way)) for _ in range(count)]
            return [worker.wait_until_ready() for worker in workers][-1]

    def close(self) -> None:
        """End the idle workers. A busy one cleans up after itself when this process ends."""
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.kill()

    def forget(self) -> None:
        """After a fork, the workers still belong to the parent."""
        for worker in self._all:
            worker.disown()
        self._lock, self._all, self._idle = threading.Lock(), set(), []


POOL = _Pool()
atexit.register(POOL.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=POOL.forget)
