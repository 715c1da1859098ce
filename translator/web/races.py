"""Runs presets side by side on one level, for as long as somebody listens."""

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
from ..solving.check import get_ready
from ..solving.events import Event, PlanFound, StageBegan
from ..solving.result import Result
from ..solving.solver import Controls, available_cores, run_preset
from ..solving.status import Status
from ..solving.tally import Tally

MAX_RACES, _MOST_KEPT, _BEAT_SECONDS = 3, 48, 0.2

News = dict[str, Any]


class Finished(NamedTuple):
    level: Level
    preset: Preset
    result: Result


class Races:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: set[threading.Event] = set()
        self._finished: OrderedDict[str, Finished] = OrderedDict()

    def run(self, level: Level, presets: list[Preset]) -> Generator[News, None, None]:
        """News of each racer, by its place. Closing this stops them all."""
        cancel, news = threading.Event(), SimpleQueue[News]()
        with self._lock:
            is_full = len(self._running) >= MAX_RACES
            self._running.add(cancel)
        try:
            if is_full:
                yield {"error": f"{MAX_RACES} races are running, which is the limit"}
                return
            for place in range(len(presets)):
                arguments = level, presets, place, cancel, news.put
                threading.Thread(target=self._race, args=arguments, daemon=True).start()
            left = len(presets)
            while left and not cancel.is_set():
                item: News = {}  # only by writing does a server learn that its listener has gone
                with suppress(Empty):
                    item = news.get(timeout=_BEAT_SECONDS)
                left -= "result" in item
                yield item
        finally:
            cancel.set()
            with self._lock:
                self._running.discard(cancel)

    def finished(self, key: str) -> Finished:
        if found := self._finished.get(key):
            return found
        raise UsageError("that result is no longer kept; run the race again")

    def stop_all(self) -> None:
        with self._lock:
            for cancel in self._running:
                cancel.set()

    def _race(
        self,
        level: Level,
        presets: list[Preset],
        place: int,
        cancel: threading.Event,
        tell: Callable[[News], None],
    ) -> None:
        preset, cores = presets[place], max(1, available_cores() // len(presets))
        tally, best, stage = Tally(), "", ""

        def listen(event: Event) -> None:
            nonlocal best, stage
            tally.hear(event)
            if isinstance(event, PlanFound):
                best = f"a plan of {event.result.moves} moves; looking for a shorter one"
            elif isinstance(event, StageBegan):
                stage = f"stage {event.stage}"
            progress = best or ", ".join(filter(None, (stage, str(tally))))
            tell({"place": place, "progress": progress, "seconds": time.monotonic() - started})

        result = Result(Status.ERROR, message="the server failed; its terminal says why")
        try:
            get_ready(preset, 1, cores, thoroughly=False)
            started = time.monotonic()
            result = run_preset(level, preset, Controls(cores, listen=listen, cancel=cancel))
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
            tell({"place": place, "id": key, "result": result.as_dict()})
