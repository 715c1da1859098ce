"""The kinds of engine. Each has a module here, and one in process/worker/ that does its work."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ...support.by_name import Registry
from ..engine import Engine
from ..process.worker.protocol import DOMAIN_FILE, PLAN_FILE, PROBLEM_FILE
from .fast_path import FAST_PATH

COMMAND = "command"
ANY_OTHER = "unified-planning"
ENGINE_KINDS = Registry[type[Engine]](
    {
        FAST_PATH: "planner.backends.fast_path:FastPath",
        COMMAND: "planner.backends.program:Program",
        ANY_OTHER: "planner.backends.unified_planning:UnifiedPlanning",
    }
)
"""The class for each engine's name. A new one is added here."""


def engine_named(name: str = FAST_PATH, search: str | None = None, **settings: Any) -> Engine:
    """Return the engine of this name, with these settings."""
    return ENGINE_KINDS[name if name in ENGINE_KINDS else ANY_OTHER](name, search, **settings)


def with_absolute_paths(words: Iterable[str], resolve: Callable[[str], Path]) -> tuple[str, ...]:
    """Return a command whose files are still found from the folder in which it will run."""

    def is_a_file(index: int, word: str) -> bool:
        is_on_the_path = index == 0 and not os.path.dirname(word)  # noqa: PTH120 - Path drops ./
        is_ours = word in (DOMAIN_FILE, PROBLEM_FILE, PLAN_FILE)
        return not is_on_the_path and not is_ours and os.path.isfile(resolve(word))  # noqa: PTH113 - it never raises

    return tuple(
        str(resolve(word).absolute()) if is_a_file(index, word) else word
        for index, word in enumerate(words)
    )
