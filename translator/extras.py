"""Optional packages, which are imported only when they are needed."""

import importlib
from types import ModuleType

from .errors import PlannerMissingError


def require(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise PlannerMissingError(
            f"this needs the '{extra}' extra ({error}). In a checkout of sokoban-pddl, run: "
            f'pip install ".[{extra}]"'
        ) from None
