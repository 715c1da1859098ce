"""Lets the stages of a race share an analysis, which only the first of them computes."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from .stopping import checkpoint

Function = TypeVar("Function", bound=Callable[..., Any])
_KEPT = 12


def computed_once(function: Function) -> Function:
    """Cache the latest results. A thread waits for one that another thread is computing."""
    cached, lock_for = lru_cache(_KEPT)(function), lru_cache(_KEPT)(lambda *_: threading.Lock())

    def shared(*arguments: Hashable) -> Any:
        lock = lock_for(*arguments)
        while not lock.acquire(timeout=0.02):
            checkpoint()
        try:
            return cached(*arguments)
        finally:
            lock.release()

    return cast("Function", shared)
