"""Solves many levels at once. Threads are enough: each waits on a planner process of its own."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from ..config.model import Preset
from ..errors import LevelError
from ..formats.entry import Entry
from ..game.level import Level
from .result import Result
from .solver import Controls, available_cores, run_preset
from .status import Status

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# How far work may run ahead of a slow level whose answer is due first.
_MOST_HELD = 1000


def share_cores(jobs: int) -> tuple[int, int]:
    """The levels to solve at once, and the cores for each. More would eat into their budgets."""
    cores = available_cores()
    jobs = min(jobs, cores)
    return jobs, cores // jobs


def solve_entry(entry: Entry, preset: Preset, controls: Controls) -> tuple[Level | None, Result]:
    try:
        level = entry.level()
    except LevelError as error:
        return None, Result(Status.INVALID_LEVEL, message=str(error))
    return level, run_preset(level, preset, controls)


def parallel(
    work: Callable[[Item, threading.Event], Answer],
    items: Iterable[Item],
    jobs: int,
    deliver: Callable[[Answer], None],
    *,
    in_order: bool,
) -> None:
    """Deliver each answer as soon as it may be. `work` should stop when its event is set.

    On Ctrl-C or an error, the answers that were waiting their turn are still delivered.
    """
    cancel = threading.Event()
    if jobs == 1:
        for item in items:
            deliver(work(item, cancel))
        return
    queued = iter(items)
    held: deque[Future[Answer]] = deque()
    with ThreadPoolExecutor(jobs) as threads:
        try:
            while True:
                busy = [future for future in held if not future.done()]
                room = min(2 * jobs - len(busy), _MOST_HELD - len(held))
                started = [threads.submit(work, item, cancel) for item in islice(queued, room)]
                held += started
                if not held:
                    return
                if not held[0].done():
                    # Windows delivers Ctrl-C only between waits.
                    wait(busy + started, timeout=0.2, return_when=FIRST_COMPLETED)
                for future in _ready(held, in_order=in_order):
                    deliver(future.result())
        except BaseException:
            cancel.set()
            threads.shutdown(cancel_futures=True)
            for future in held:
                if not future.cancelled() and not future.exception():
                    deliver(future.result())
            raise


def _ready(held: deque[Future[Answer]], *, in_order: bool) -> Generator[Future[Answer], None, None]:
    for future in list(held):
        if future.done():
            held.remove(future)
            yield future
        elif in_order:
            return
