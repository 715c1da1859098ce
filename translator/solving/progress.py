"""The events that are reported while a level is solved, always in the caller's own thread."""

from collections.abc import Callable
from typing import NamedTuple

from ..support.text import count_of
from .result import Result


class StageBegan(NamedTuple):
    """A stage has started."""

    stage: str


class Searching(NamedTuple):
    """A search is running. This comes several times a second, often with unchanged figures."""

    stage: str
    states: int
    boxes: int
    packed: int | None
    """The most boxes on targets in any state so far, if the heuristic counts just those."""


class PlanFound(NamedTuple):
    """A solution was found that is shorter than any before it, by the preset's `shorten_for`."""

    result: Result


Event = StageBegan | Searching | PlanFound
Listener = Callable[[Event], None]


def ignore(_: Event) -> None:
    """Do nothing with an event. This is the listener of a caller who wants only the result."""


class Progress:
    """Adds up the events of one level, to say how far its stages have got."""

    def __init__(self) -> None:
        self.best_moves: int | None = None
        self._stage, self._boxes = "", 0
        self._states: dict[str, int] = {}
        self._packed: dict[str, int | None] = {}

    def record(self, event: Event) -> None:
        """Take one event into account."""
        if isinstance(event, StageBegan):
            self._stage = f"stage {event.stage}"
        elif isinstance(event, PlanFound):
            self.best_moves = event.result.moves
        else:
            self._states[event.stage] = max(event.states, self._states.get(event.stage, 0))
            if event.packed is not None or event.stage not in self._packed:
                self._packed[event.stage], self._boxes = event.packed, event.boxes

    def effort(self) -> str:
        """Describe the states searched and the boxes packed, once a search has reported any."""
        states = sum(self._states.values())
        parts = [f"at least {states:,} states"] if states > 1 else []
        known = [packed for packed in self._packed.values() if packed is not None]
        if known and len(known) == len(self._packed):  # another stage may have got further
            parts.append(f"at best {max(known)} of {count_of(self._boxes, 'box')} packed")
        return ", ".join(parts)

    def __str__(self) -> str:
        if self.best_moves is not None:
            return f"a plan of {self.best_moves} moves; looking for a shorter one"
        return ", ".join(filter(None, (self._stage, self.effort())))
