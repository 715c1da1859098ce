"""Ways to spend a budget on several attempts: in turn, racing, and shortening."""

import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import TypeVar

from ..config.model import Round, Stage
from ..planner.limits import Limits
from .attempt import Task, attempt
from .events import Event, PlanFound
from .result import Result
from .verdict import better_of
from .windows import by_windows

_Part = TypeVar("_Part", Round, Stage)


def in_turn(
    run: Callable[[_Part, Limits], list[Result]], parts: Sequence[_Part], limits: Limits
) -> list[Result]:
    """The results, up to the first that decides. What one part leaves goes to the rest."""
    results: list[Result] = []
    for index, part in enumerate(parts):
        if limits.is_over() or (results and results[-1].decides):
            break
        results += run(part, limits.for_next(parts[index:]))
    return results


def race(task: Task, round_: Round, limits: Limits) -> list[Result]:
    """As `in_turn`, but with a stage on each core, and results in the order that they come."""
    waiting = [stage for stage in round_.stages if stage.suits(task.level)]
    if min(limits.cores, len(waiting)) <= 1:
        return in_turn(lambda stage, share: [_run(task, stage, share)], waiting, limits)
    news: SimpleQueue[Event | Future[Result]] = SimpleQueue()
    is_decided = threading.Event()
    limits = replace(limits, cancel=(*limits.cancel, is_decided))
    relayed = replace(task, listen=news.put)
    running: dict[Future[Result], Limits] = {}
    results: list[Result] = []
    with ThreadPoolExecutor(limits.cores) as threads:
        try:
            while not (results and results[-1].decides):
                while waiting and len(running) < limits.cores and not limits.is_over():
                    share = limits.for_next(waiting, limits.cores, running.values())
                    future = threads.submit(_run, relayed, waiting.pop(0), share)
                    running[future] = share
                    future.add_done_callback(news.put)
                if not running:
                    break
                with suppress(Empty):  # Windows delivers Ctrl-C only between waits
                    if isinstance(item := news.get(timeout=0.2), Future):
                        del running[item]
                        results.append(item.result())
                    else:
                        task.listen(item)
        finally:
            is_decided.set()
    return results


def shorten(task: Task, best: Result, rounds: Sequence[Round], limits: Limits) -> Result:
    """Each round looks for a shorter solution than the best, until that is proved the shortest."""
    for index, round_ in enumerate(rounds):
        is_proved = best.optimal if task.measure == "moves" else best.fewest_pushes
        if not best.solution or is_proved or limits.is_over():
            break
        task.listen(PlanFound(best))
        share = limits.for_next(rounds[index:])
        if task.measure == "moves":
            share = replace(share, max_cost=len(best.solution) - 1)
        for result in race(replace(task, best=best), round_, share)[-1:]:
            better = better_of(best, result, task.measure)
            best = better if len(better.actions) <= (limits.max_cost or math.inf) else best
    return best


def _run(task: Task, stage: Stage, limits: Limits) -> Result:
    return (by_windows if stage.window else attempt)(task, stage, limits)
