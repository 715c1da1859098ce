"""Ends the shortening of a solution once that has stopped paying."""

import math
import threading
import time

from ..game.rules import Measure
from .result import Result

_LEAST_GAIN = 0.01


class Patience(threading.Event):
    """An event that is set when the solution has not become 1% shorter for some seconds."""

    def __init__(self, seconds: float | None, measure: Measure) -> None:
        """With no number of seconds, the event is never set."""
        super().__init__()
        self._seconds, self._measure = seconds or math.inf, measure
        self._deadline, self._length = math.inf, 0

    def begin(self, best: Result) -> None:
        """Start to wait for a solution that is shorter than this one."""
        self._deadline = time.monotonic() + self._seconds
        self._length = getattr(best, self._measure) or 0

    def note(self, better: Result) -> None:
        """Start to wait afresh if a new solution is a gain."""
        if (getattr(better, self._measure) or 0) <= (1 - _LEAST_GAIN) * self._length:
            self.begin(better)

    def is_set(self) -> bool:
        """Return whether the wait is over."""
        return time.monotonic() > self._deadline
