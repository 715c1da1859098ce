"""How far the stages of one level have got, between them."""

from ..support.text import count_of
from .events import Event, Searching


class Tally:
    def __init__(self) -> None:
        self._boxes = 0
        self._states: dict[str, int] = {}
        self._packed: int | None = None

    def hear(self, event: Event) -> None:
        if isinstance(event, Searching):
            self._states[event.stage] = max(event.states, self._states.get(event.stage, 0))
            if event.packed is not None:
                self._packed, self._boxes = max(self._packed or 0, event.packed), event.boxes

    def __str__(self) -> str:
        """Empty until a search has reported."""
        states = sum(self._states.values())
        parts = [f"at least {states:,} states"] if states > 1 else []
        if self._packed is not None:
            parts.append(f"at best about {self._packed} of {count_of(self._boxes, 'box')} packed")
        return ", ".join(parts)
