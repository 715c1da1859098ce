"""Runs a preset's `shorten` rounds on a solution, for as long as they pay."""

import math
import threading
import time
from dataclasses import replace

from ..config.model import Preset
from ..formats.solutions import lurd
from ..game.rules import Measure
from .context import LevelContext
from .portfolio import run_parallel
from .progress import Event, PlanFound
from .result import Result, Status

_LEAST_GAIN = 0.01


class Patience(threading.Event):
    """An event that is set when the solution has not become 1% shorter for some seconds."""

    def __init__(self, seconds: float | None, measure: Measure, best: Result) -> None:
        """With no number of seconds, the event is never set."""
        super().__init__()
        self._seconds, self._measure, self._length = seconds or math.inf, measure, math.inf
        self.note(best)

    def note(self, better: Result) -> None:
        """Start to wait afresh if a new solution is a gain."""
        if (length := getattr(better, self._measure) or 0) <= (1 - _LEAST_GAIN) * self._length:
            self._length, self._deadline = length, time.monotonic() + self._seconds

    def is_set(self) -> bool:
        """Return whether the wait is over."""
        return time.monotonic() > self._deadline


def run_shortening(context: LevelContext, best: Result, preset: Preset) -> Result:
    """Let each round look for a shorter solution, until the best one is proved the shortest."""
    patience = Patience(preset.patience, context.measure, best)
    limits = replace(context.limits, cancel=(*context.limits.cancel, patience))

    def listen(event: Event) -> None:
        if isinstance(event, PlanFound) and event.result.solved:
            patience.note(event.result)
        context.listen(event)

    for index, round_ in enumerate(preset.shorten):
        is_proved = best.optimal if context.measure == "moves" else best.fewest_pushes
        if not best.solution or is_proved:
            break
        listen(PlanFound(best))
        if limits.is_over():
            break
        share = limits.share_for_next(preset.shorten[index:])
        if context.measure == "moves":
            share = replace(share, max_cost=len(best.solution) - 1)
        for result in run_parallel(replace(context, best=best, listen=listen), round_, share)[-1:]:
            better = _better_of(best, result, context.measure)
            best = better if len(better.actions) <= (limits.max_cost or math.inf) else best
    return best


def _better_of(best: Result, new: Result, measure: Measure) -> Result:
    """Combine the best solution so far with the result of a search for a shorter one."""
    if not new.solution:
        is_proof = measure == "moves" and new.status is Status.NO_PLAN_WITHIN_BOUND
        return replace(best, optimal=best.optimal or is_proof)
    better, other = sorted((best, new), key=lambda r: lurd.score(r.solution or "", measure))
    same_moves, same_pushes = other.moves == better.moves, other.pushes == better.pushes
    return replace(
        better,
        optimal=better.optimal or (other.optimal and same_moves),
        fewest_pushes=better.fewest_pushes or (other.fewest_pushes and same_pushes),
    )
