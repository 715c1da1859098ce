"""The worker's main loop: answer requests until the caller goes away, then leave nothing behind."""

import gc
import importlib
import json
import os
import shutil
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from .process_limits import (
    interrupt_group,
    kill_group,
    limited_processes,
    release_files,
    start_process_group,
)
from .process_tree import ProcessTree
from .protocol import REPLY_MARK, ExitCode, RefusedError, Reply, Request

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

    def run(self, module: str) -> None:
        start_process_group()
        threading.Thread(target=self._listen, daemon=True).start()
        engines = importlib.import_module(f".{module}", __package__).engines()
        signal.signal(signal.SIGTERM, self._on_stop)
        # Translation makes many objects and few cycles, so collecting often only costs time.
        gc.freeze()
        gc.set_threshold(200_000)
        self._send({"engines": engines})
        while True:
            self._send(self._answer(self._requests.get()))

    def _listen(self) -> None:
        """Queue the requests.

        When the pipe closes, as it does even on SIGKILL, clean up and exit.
        """
        with suppress(OSError, ValueError, MemoryError):
            for line in self._incoming:
                request = json.loads(line)
                self._folder = None if request["keep"] else request["folder"]
                self._requests.put(request)
        ProcessTree(os.getpid()).kill_descendants()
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

    def _answer(self, request: Request) -> Reply:
        home = Path.cwd()
        try:
            try:
                self._busy = True
                os.chdir(request["folder"] or home)
                with limited_processes(request["memory_mb"]):
                    module = importlib.import_module(f".{request['module']}", __package__)
                    reply: Reply = getattr(module, request["function"])(**request["arguments"])
                    return reply
            finally:
                self._busy = False
        except _Stopped:
            interrupt_group(os.getpid())  # for a child that was started just after the signal
            return {"exit": None}
        except RefusedError as refusal:
            return {"exit": refusal.code, "reason": str(refusal)}
        except MemoryError:
            return {"exit": ExitCode.TRANSLATE_OUT_OF_MEMORY}
        except (Exception, SystemExit) as error:  # noqa: BLE001 - the caller reports it
            return {"exit": ExitCode.TRANSLATE_CRASH, "reason": f"{type(error).__name__}: {error}"}
        finally:
            os.chdir(home)

    def _send(self, reply: Reply) -> None:
        with suppress(BrokenPipeError):
            print(REPLY_MARK.decode() + json.dumps(reply), flush=True)


def main(module: str) -> None:
    """Import an engine's module, and answer requests until the caller goes away."""
    _Server().run(module)
