"""What a piece of work may use. Shares of the time are cut here, and nowhere else."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Protocol


class Part(Protocol):
    """Something that gets a share of the time. With None, it may take all that is left."""

    @property
    def share(self) -> float | None: ...
    @property
    def max_seconds(self) -> float | None: ...


@dataclass(frozen=True)
class Limits:
    deadline: float
    """On the clock of `time.monotonic`."""
    memory_mb: int | None = None
    max_cost: int | None = None
    cores: int = 1
    cancel: tuple[Event, ...] = ()
    """The work stops when any of these is set."""

    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.monotonic())

    def tick(self) -> float:
        """How long to wait before looking again. Windows delivers Ctrl-C only between waits."""
        return min(self.seconds_left(), 0.015 if self.cancel else 0.1)

    def is_over(self) -> bool:
        return time.monotonic() >= self.deadline or any(map(Event.is_set, self.cancel))

    def for_next(
        self, waiting: Sequence[Part], lanes: int = 1, running: Collection["Limits"] = ()
    ) -> "Limits":
        """For the first of the waiting parts, when `lanes` of them can run at once."""
        part, seconds = waiting[0], self.seconds_left()
        if part.share and len(waiting) + len(running) > lanes:
            unclaimed = lanes * seconds - sum(other.seconds_left() for other in running)
            seconds = unclaimed * part.share / sum(each.share or 0 for each in waiting)
        end = time.monotonic() + min(seconds, part.max_seconds or seconds)
        return replace(self, deadline=min(end, self.deadline))
