"""The kinds of engine. Each has a module here, and one in process/worker/ that does its work."""

import os
import re
from collections.abc import Callable, Sequence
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
_OUTPUT_OPTION = re.compile(r"(?i)-+([a-z]+[-_])*(out|output|plan|sas|log)([-_]?file)?")


def engine_named(name: str = FAST_PATH, search: str | None = None, **settings: Any) -> Engine:
    """Return the engine of this name, with these settings."""
    return ENGINE_KINDS[name if name in ENGINE_KINDS else ANY_OTHER](name, search, **settings)


def with_absolute_paths(words: Sequence[str], resolve: Callable[[str], Path]) -> tuple[str, ...]:
    """Return a command whose inputs are still found from the folder in which it will run.

    The name of an output stays as it is, even if an earlier run has left such a file.
    """

    def is_an_input(before: str | None, word: str) -> bool:
        if before is None and not os.path.dirname(word):  # noqa: PTH120 - Path drops ./
            return False  # a program that is looked for on the PATH
        is_output = len(Path(word).parts) == 1 and _OUTPUT_OPTION.fullmatch(before or "")
        is_ours = word in (DOMAIN_FILE, PROBLEM_FILE, PLAN_FILE)
        return not is_output and not is_ours and os.path.isfile(resolve(word))  # noqa: PTH113 - it never raises

    return tuple(
        str(resolve(word).absolute()) if is_an_input(before, word) else word
        for before, word in zip([None, *words], words, strict=False)
    )
