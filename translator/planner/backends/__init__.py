"""The kinds of engine. Each has a module here, and one in process/worker/ that does its work."""

from typing import Any

from ..engine import Engine
from .fast_path import FAST_PATH, FastPath
from .program import COMMAND, Program
from .unified_planning import UnifiedPlanning

ENGINE_KINDS: dict[str | None, type[Engine]] = {
    FAST_PATH: FastPath,
    COMMAND: Program,
    None: UnifiedPlanning,
}
"""The class for each engine's name. The key None stands for every other name."""


def engine_named(name: str = FAST_PATH, search: str | None = None, **settings: Any) -> Engine:
    """Return the engine of this name, with these settings."""
    return ENGINE_KINDS.get(name, ENGINE_KINDS[None])(name, search, **settings)
