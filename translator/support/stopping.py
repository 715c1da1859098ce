"""Lets long work in this process stop at a deadline, without passing the deadline around."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


class StoppedError(Exception):
    """The deadline has passed, or the work was cancelled."""


def checkpoint() -> None:
    """Raise `StoppedError` if the work should stop. Call this in every loop that can run long."""
    if _should_stop.get()():
        raise StoppedError


@contextmanager
def stopping_when(condition: Callable[[], bool]) -> Iterator[None]:
    """Within this context, make `checkpoint` raise also as soon as the condition holds."""
    outer = _should_stop.get()
    token = _should_stop.set(lambda: condition() or outer())
    try:
        yield
    finally:
        _should_stop.reset(token)
