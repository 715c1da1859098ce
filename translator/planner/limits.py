"""The time, memory and cores that a piece of work may use. Only this module divides the time."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Protocol


class TimeShare(Protocol):
    """A stage or a round, as far as dividing the time is concerned."""

    @property
    def share(self) -> float | None:
        """Its weight in dividing the time. With None, it may take all that is left."""

    @property
    def max_seconds(self) -> float | None:
        """A cap on its time."""


@dataclass(frozen=True)
class Limits:
    """A deadline, a limit on memory, a limit on a plan's cost, and the means to cancel."""

    deadline: float
    """The deadline is a reading of `time.monotonic`."""
    memory_mb: int | None = None
    max_cost: int | None = None
    cores: int = 1
    cancel: tuple[Event, ...] = ()
    """The work stops when any of these events is set."""

    def seconds_left(self) -> float:
        """Return the time until the deadline, or 0 after it."""
        return max(0.0, self.deadline - time.monotonic())

    def seconds_to_wait(self) -> float:
        """Return how long to wait before looking again.

        Windows delivers Ctrl-C only between waits.
        """
        return min(self.seconds_left(), 0.015 if self.cancel else 0.1)

    def is_over(self) -> bool:
        """Return whether the deadline has passed, or the work was cancelled."""
        return time.monotonic() >= self.deadline or any(each.is_set() for each in self.cancel)

    def share_for_next(
        self, waiting: Sequence[TimeShare], cores: int = 1, running: Collection["Limits"] = ()
    ) -> "Limits":
        """Return the limits of the first waiting stage, if `cores` stages can run at once."""
        part, seconds = waiting[0], self.seconds_left()
        if part.share and len(waiting) + len(running) > cores:
            unclaimed = cores * seconds - sum(other.seconds_left() for other in running)
            seconds = unclaimed * part.share / sum(each.share or 0 for each in waiting)
        end = time.monotonic() + min(seconds, part.max_seconds or seconds)
        return replace(self, deadline=min(end, self.deadline))
