"""Lets long work stop at a deadline without passing it around, and keeps a save from stopping."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

Value = TypeVar("Value")
_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


class StoppedError(Exception):
    """The deadline has passed, or the work was cancelled."""


def checkpoint() -> None:
    """Raise `StoppedError` if the work should stop. Call this in every loop that can run long."""
    if _should_stop.get()():
        raise StoppedError


def stopping_when(condition: Callable[[], bool]) -> AbstractContextManager[None]:
    """Within this context, make `checkpoint` raise also as soon as the condition holds."""
    outer = _should_stop.get()
    return setting(_should_stop, lambda: condition() or outer())


@contextmanager
def setting(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    """Within this context, a context variable has this value."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Within this context, hold back Ctrl-C and SIGTERM, so that a save is not cut short."""
    if threading.current_thread() is not threading.main_thread():  # no other gets signals
        yield
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda received, _: held.append(received))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])
