"""What is reported while a level is being solved, always in the thread that asked."""

from collections.abc import Callable
from typing import NamedTuple

from .result import Result


class StageBegan(NamedTuple):
    stage: str


class Searching(NamedTuple):
    """Comes several times a second. The planner updates its figures only when it gets further."""

    stage: str
    states: int
    boxes: int
    packed: int | None
    """In the best state so far. It is an estimate, from the heuristic."""


class PlanFound(NamedTuple):
    """Each has fewer moves than the one before."""

    result: Result


Event = StageBegan | Searching | PlanFound
Listener = Callable[[Event], None]


def ignore(_: Event) -> None:
    """The listener of those who want only the result."""
