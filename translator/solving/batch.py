"""Solves many levels at once. Threads are enough, since each waits on its own planner process."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..config.model import Preset
from ..errors import FileError, LevelError
from ..formats.levels.entry import Entry
from ..formats.store import Store
from ..game.level import Level
from ..game.rules import Measure
from ..support.by_name import find
from ..support.disk import new_folder
from .portfolio import RunOptions, available_cores, run_preset
from .preflight import check_preset, warm_up
from .progress import Event, Listener, PlanFound, ignore
from .result import Result, Status

STORED_STAGE = "stored"
"""The stage that a result names if its solution was in the user's file already."""
Item = TypeVar("Item")
Output = TypeVar("Output")
# This many answers may wait for a slow level whose answer must be delivered first.
_MOST_HELD = 1000


class Answer(NamedTuple):
    """An entry of a collection, its level unless that is invalid, and its result."""

    entry: Entry
    level: Level | None
    result: Result


def solve_collection(
    entries: Sequence[Entry],
    preset: Preset,
    deliver: Callable[[Answer], None],
    *,
    jobs: int = 1,
    most_cores: int | None = None,
    store: Store | None = None,
    resume: bool = False,
    keep: Path | None = None,
    solve: Callable[[Entry, Preset, RunOptions], Answer] | None = None,
    on_plan: Callable[[Entry, Result], None] = lambda *_: None,
    listener_for: Callable[[Entry], AbstractContextManager[Listener]] = lambda _: nullcontext(
        ignore
    ),
) -> None:
    """Solve the entries, and deliver each answer in order as soon as it is known.

    Each better plan goes at once into the store, and to `on_plan`. With `resume`, a level that has
    a solution in the store is not solved again. `solve` takes the place of `solve_entry`.
    """
    known = dict(_stored_answers(entries, store, preset.max_moves)) if store and resume else {}
    jobs, cores = share_cores(min(jobs, len(entries)), most_cores)
    started = time.monotonic()
    warm_up(preset, jobs, cores)
    if len(entries) > 1:
        check_preset(preset)
    start_up = time.monotonic() - started

    save = _saver(store, entries, preset.shorten_for)

    def work(entry: Entry, cancel: threading.Event) -> Answer:
        if entry.number in known:
            return known[entry.number]
        folder = keep and new_folder(keep, f"level-{entry.number}")
        found: list[Answer] = []
        with listener_for(entry) as listen:

            def note(event: Event) -> None:
                if isinstance(event, PlanFound):
                    found.append(Answer(entry, entry.level_if_valid(), event.result))
                    with suppress(FileError):  # it is raised when the level's answer is saved
                        save(found[-1])
                        on_plan(entry, event.result)
                listen(event)

            try:
                return (solve or solve_entry)(
                    entry, preset, RunOptions(cores, folder, note, cancel)
                )
            except (KeyboardInterrupt, SystemExit, CancelledError):
                if found and cancel.is_set():  # in a thread, whose caller delivers the answer
                    return found[-1]
                if found:
                    finish(found[-1])
                raise

    def finish(answer: Answer) -> None:
        entry, level, result = answer
        if entry is entries[0]:  # the user waited for the start-up too, though the budget did not
            first = result.first_plan_seconds and result.first_plan_seconds + start_up
            result = replace(result, seconds=result.seconds + start_up, first_plan_seconds=first)
        try:
            save(answer)
        finally:
            deliver(Answer(entry, level, result))

    parallel(work, entries, jobs, finish, in_order=True)


def _saver(
    store: Store | None, entries: Sequence[Entry], measure: Measure
) -> Callable[[Answer], None]:
    """Return a function that saves answers in any order, and keeps the levels in their own."""
    place, in_store = {entry.number: at for at, entry in enumerate(entries)}, 0

    def save(answer: Answer) -> None:
        nonlocal in_store
        if store:
            at = place[answer.entry.number]
            solution = answer.result.solution
            store.put(answer.entry, answer.level, solution, measure, entries[in_store:at])
            in_store = max(in_store, at + 1)

    return save


def solve_entry(entry: Entry, preset: Preset, options: RunOptions) -> Answer:
    """Solve one entry of a collection. An invalid level gets a status, and raises nothing."""
    try:
        level = None if entry.source_problem else entry.level()
    except LevelError as error:
        return Answer(entry, None, Result(Status.INVALID_LEVEL, message=str(error)))
    if level is None or preset.own_rules:
        result = find("user_pddl.task_solving:solve_as_given")(entry, preset, options)
        return Answer(entry, level or result.level, result)
    return Answer(entry, level, run_preset(level, preset, options))


def share_cores(jobs: int, most_cores: int | None = None) -> tuple[int, int]:
    """Return how many levels to solve at once, and the cores for each. No core is shared."""
    cores = min(available_cores(), most_cores or available_cores())
    jobs = min(jobs, cores)
    return jobs, cores // jobs


def _stored_answers(
    entries: Sequence[Entry], store: Store, max_moves: int | None
) -> Iterator[tuple[int, Answer]]:
    # A solution of the board need not be a plan for a task that has other facts.
    for entry in (entry for entry in entries if not entry.is_task):
        with suppress(LevelError):
            solution = store.best(level := entry.level())
            if solution and (max_moves is None or len(solution) <= max_moves):
                result = Result(Status.SOLVED, solution, stage=STORED_STAGE)
                yield entry.number, Answer(entry, level, result)


def parallel(
    work: Callable[[Item, threading.Event], Output],
    items: Iterable[Item],
    jobs: int,
    deliver: Callable[[Output], None],
    *,
    in_order: bool,
) -> None:
    """Work on `jobs` items at once, and deliver each output as soon as it may be delivered.

    `work` should stop when its event is set. On Ctrl-C or an error, the outputs that were waiting
    for their turn are still delivered.
    """
    cancel = threading.Event()
    if jobs == 1:
        for item in items:
            deliver(work(item, cancel))
        return
    queued = iter(items)
    held: deque[Future[Output]] = deque()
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


def _ready(held: deque[Future[Output]], *, in_order: bool) -> Generator[Future[Output], None, None]:
    for future in list(held):
        if future.done():
            held.remove(future)
            yield future
        elif in_order:
            return
