"""Runs presets side by side on one level, for as long as the page is listening."""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from ..config.model import Preset
from ..errors import SokobanError, UsageError
from ..game.level import Level
from ..solving.portfolio import RunOptions, available_cores, run_preset
from ..solving.preflight import warm_up
from ..solving.progress import Event, Progress
from ..solving.result import Result, Status

MAX_RACES, _MOST_KEPT, _HEARTBEAT_SECONDS = 3, 48, 0.2

Update = dict[str, Any]


class Finished(NamedTuple):
    """One racer's result, which is kept so that the page can ask for its replay and its files."""

    level: Level
    preset: Preset
    result: Result


class Races:
    """The races that are running, and the latest results."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: set[threading.Event] = set()
        self._finished: OrderedDict[str, Finished] = OrderedDict()

    def run(self, level: Level, presets: list[Preset]) -> Generator[Update, None, None]:
        """Yield the racers' progress and results. Closing the generator stops them all."""
        cancel, updates = threading.Event(), SimpleQueue[Update]()
        with self._lock:
            is_full = len(self._running) >= MAX_RACES
            self._running.add(cancel)
        try:
            if is_full:
                yield {"error": f"{MAX_RACES} races are running, which is the limit"}
                return
            for place in range(len(presets)):
                arguments = level, presets, place, cancel, updates.put
                threading.Thread(target=self._race, args=arguments, daemon=True).start()
            left = len(presets)
            while left and not cancel.is_set():
                item: Update = {}  # a heartbeat: only a write shows that the page is gone
                with suppress(Empty):
                    item = updates.get(timeout=_HEARTBEAT_SECONDS)
                left -= "result" in item
                yield item
        finally:
            cancel.set()
            with self._lock:
                self._running.discard(cancel)

    def finished(self, key: str) -> Finished:
        """Return a result by the ID that its last update gave."""
        if found := self._finished.get(key):
            return found
        raise UsageError("that result is no longer kept; run the race again")

    def stop_all(self) -> None:
        """Cancel every race."""
        with self._lock:
            for cancel in self._running:
                cancel.set()

    def _race(
        self,
        level: Level,
        presets: list[Preset],
        place: int,
        cancel: threading.Event,
        send: Callable[[Update], None],
    ) -> None:
        preset, cores = presets[place], max(1, available_cores() // len(presets))
        progress = Progress()

        def listen(event: Event) -> None:
            progress.record(event)
            send({"place": place, "progress": str(progress), "seconds": time.monotonic() - started})

        result = Result(Status.ERROR, message="the server failed; its terminal says why")
        try:
            warm_up(preset, cores=cores)
            started = time.monotonic()
            result = run_preset(level, preset, RunOptions(cores, listen=listen, cancel=cancel))
        except SokobanError as error:
            result = Result(Status.ERROR, message=str(error))
        except CancelledError:
            pass
        finally:
            key = secrets.token_hex(8)
            with self._lock:
                self._finished[key] = Finished(level, preset, result)
                if len(self._finished) > _MOST_KEPT:
                    self._finished.popitem(last=False)
            send({"place": place, "id": key, "result": result.as_dict()})
