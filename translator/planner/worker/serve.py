"""A worker's life: take requests until the caller goes away, then leave nothing behind."""

import gc
import importlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from .confine import Child, confined, interrupt_group, kill_group, lead_family, release_files
from .protocol import FAST_PATH, REPLY_MARK, Exit, RefusedError, Reply, Request

_TRIES_TO_REMOVE = 50


class _Stopped(BaseException):
    """The caller no longer wants the answer."""


class _Server:
    def __init__(self) -> None:
        # The requests move off standard input, where a planner might read them.
        self._incoming = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self._requests: SimpleQueue[Request] = SimpleQueue()
        self._folder: str | None = None
        self._busy = False

    def run(self, way: str) -> None:
        lead_family()
        threading.Thread(target=self._listen, daemon=True).start()
        name = ".fast_path" if way == FAST_PATH else ".unified"
        planner = importlib.import_module(name, __package__)
        engines = planner.engines()
        subprocess.Popen = Child  # type: ignore[misc, assignment]
        signal.signal(signal.SIGTERM, self._on_stop)
        if way != FAST_PATH and sys.platform != "win32":
            signal.signal(signal.SIGCHLD, self._on_child_ending)
        # Translation makes many objects and few cycles, so collecting often only costs time.
        gc.freeze()
        gc.set_threshold(200_000)
        self._send({"engines": engines})
        while True:
            self._send(self._answer(planner.solve, self._requests.get()))

    def _listen(self) -> None:
        """However the caller ends, even by SIGKILL, its end of the pipe closes."""
        with suppress(OSError, ValueError, MemoryError):
            for line in self._incoming:
                request = json.loads(line)
                self._folder = None if request["keep"] else request["folder"]
                self._requests.put(request)
        # A planner may add a file while the folder is being emptied.
        for _ in range(_TRIES_TO_REMOVE):
            if self._folder and Path(self._folder).exists():
                release_files()
                shutil.rmtree(self._folder, ignore_errors=True)
                time.sleep(0.02)
        kill_group(os.getpid())
        os._exit(1)

    def _on_stop(self, *_: object) -> None:
        if self._busy:
            self._busy = False
            raise _Stopped

    def _on_child_ending(self, *_: object) -> None:
        """A killed driver leaves its search running, and holding the pipe that we wait on."""
        if any(child.is_driver and (child.poll() or 0) < 0 for child in Child.started):
            self._on_stop()

    def _answer(self, solve: Callable[[Request], int], request: Request) -> Reply:
        home = Path.cwd()
        try:
            try:
                self._busy = True
                os.chdir(request["folder"] or home)
                with confined(request["memory_mb"]):
                    if "errand" in request["settings"] and request["engine"] == FAST_PATH:
                        services = importlib.import_module(".services", __package__)
                        return {"exit": Exit.SOLVED, "answer": services.answer(request)}
                    return {"exit": solve(request)}
            finally:
                self._busy = False
        except _Stopped:
            interrupt_group(os.getpid())  # for a child that was born just after the signal
            return {"exit": None}
        except RefusedError as refusal:
            return {"exit": refusal.code, "reason": str(refusal)}
        except MemoryError:
            return {"exit": Exit.TRANSLATE_OUT_OF_MEMORY}
        except (Exception, SystemExit) as error:  # noqa: BLE001 - the caller reports it
            return {"exit": Exit.TRANSLATE_CRASH, "reason": f"{type(error).__name__}: {error}"}
        finally:
            os.chdir(home)

    def _send(self, reply: Reply) -> None:
        with suppress(BrokenPipeError):
            print(REPLY_MARK.decode() + json.dumps(reply), flush=True)


def main() -> None:
    _Server().run(sys.argv[1])
