"""Runs presets side by side on one subject, for as long as the page is listening."""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any

from ..config.model import Preset
from ..errors import SokobanError, UsageError
from ..solving.portfolio import RunOptions, available_cores
from ..solving.preflight import warm_up
from ..solving.progress import Event, PlanFound, Progress
from ..solving.result import Result, Status
from .racers import solve
from .results import Finished
from .subject import Subject
from .wording import message_of

MAX_RACES, _MOST_KEPT, _HEARTBEAT_SECONDS = 3, 48, 0.2

Update = dict[str, Any]
Racer = Preset | SokobanError
"""A preset, or the reason why one entry of a race cannot run. The others run all the same."""


class Races:
    """The races that are running, and the latest results."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[str, threading.Event] = {}
        self._finished: OrderedDict[str, Finished] = OrderedDict()

    def run(self, subject: Subject, racers: list[Racer]) -> Generator[Update, None, None]:
        """Yield the racers' progress and results. Closing the generator stops them all."""
        key, cancel, updates = secrets.token_hex(8), threading.Event(), SimpleQueue[Update]()
        with self._lock:
            is_full = len(self._running) >= MAX_RACES
            self._running[key] = cancel
        try:
            if is_full:
                yield {"error": f"{MAX_RACES} races are running, which is the limit"}
                return
            presets = {at: each for at, each in enumerate(racers) if isinstance(each, Preset)}
            cores = max(1, available_cores() // max(1, len(presets)))
            for place, preset in presets.items():
                arguments = subject, preset, cores, place, cancel, updates.put
                threading.Thread(target=self._race, args=arguments, daemon=True).start()
            yield {"race": key}
            for place, error in enumerate(racers):
                if isinstance(error, SokobanError):
                    refused = Result(Status.ERROR, message=message_of(error))
                    yield {"place": place, "result": refused.as_dict()}
            left = len(presets)
            while left:
                item: Update = {}  # a heartbeat: only a write shows that the page is gone
                with suppress(Empty):
                    item = updates.get(timeout=_HEARTBEAT_SECONDS)
                left -= "result" in item
                yield item
        finally:
            cancel.set()
            with self._lock:
                del self._running[key]

    def finished(self, key: str) -> Finished:
        """Return a result by the ID that its last update gave."""
        if found := self._finished.get(key):
            return found
        raise UsageError("that result is no longer kept; run the race again")

    def stop(self, key: str) -> None:
        """Stop a race by the ID of its first update. Each racer still sends what it has found."""
        if cancel := self._running.get(key):
            cancel.set()

    def stop_all(self) -> None:
        """Cancel every race."""
        with self._lock:
            for cancel in self._running.values():
                cancel.set()

    def _race(
        self,
        subject: Subject,
        preset: Preset,
        cores: int,
        place: int,
        cancel: threading.Event,
        send: Callable[[Update], None],
    ) -> None:
        progress, plans = Progress(), list[Result]()

        def listen(event: Event) -> None:
            if isinstance(event, PlanFound):
                plans.append(event.result)
            progress.record(event)
            send({"place": place, "progress": str(progress), "seconds": time.monotonic() - started})

        result = Result(Status.ERROR, message="the server failed; its terminal says why")
        is_stopped = False
        try:
            warm_up(preset, cores=cores)
            started = time.monotonic()
            result = solve(subject, preset, RunOptions(cores, listen=listen, cancel=cancel))
        except SokobanError as error:
            result = Result(Status.ERROR, message=message_of(error))
        except CancelledError:
            seconds, is_stopped = time.monotonic() - started, True
            unsolved = Result(Status.GAVE_UP, seconds=seconds, message=progress.effort())
            # A plan's own figures are those of one stage, and would hide the work of the others.
            result = replace(plans[-1], statistics={}) if plans else unsolved
        finally:
            key, finished = secrets.token_hex(8), Finished(subject, preset, cores, result)
            with self._lock:
                self._finished[key] = finished
                if len(self._finished) > _MOST_KEPT:
                    self._finished.popitem(last=False)
            send({"place": place, "id": key, "result": finished.row(), "stopped": is_stopped})
