"""Lets long work in this process stop at a deadline, without each function being told of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


class StoppedError(Exception):
    """The work is no longer wanted."""


def checkpoint() -> None:
    """Call this in any loop that a large board makes long."""
    if _should_stop.get()():
        raise StoppedError


@contextmanager
def stopping_when(condition: Callable[[], bool]) -> Iterator[None]:
    token = _should_stop.set(condition)
    try:
        yield
    finally:
        _should_stop.reset(token)
