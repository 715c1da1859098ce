"""Sokoban to PDDL to a planner, and back to moves.

The names in `__all__` are the library. Other modules may change, except for `env`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import (
    ConfigError,
    FileError,
    LevelError,
    ObservationError,
    PlannerMissingError,
    SokobanError,
)
from .game.level import Level
from .game.rules import Action
from .solving.status import Status
from .support.version import __version__

if TYPE_CHECKING:
    from .config.load import load_preset
    from .experiments.comparison import Comparison, compare
    from .formats.files import parse_level, read_levels
    from .formulations.base import Formulation
    from .inspection.replay import Replay
    from .inspection.soundness import DomainCheck, check_domain
    from .solving.improve import shorten
    from .solving.problems import to_pddl
    from .solving.result import Result
    from .solving.solver import solve
else:
    # Loaded on first use, so that `--help` is quick and `doctor` runs with nothing installed.
    _MODULE_OF = {
        "load_preset": "config.load",
        "compare": "experiments.comparison",
        "Comparison": "experiments.comparison",
        "Formulation": "formulations.base",
        "check_domain": "inspection.soundness",
        "DomainCheck": "inspection.soundness",
        "parse_level": "formats.files",
        "read_levels": "formats.files",
        "Replay": "inspection.replay",
        "to_pddl": "solving.problems",
        "Result": "solving.result",
        "shorten": "solving.improve",
        "solve": "solving.solver",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Action",
    "Comparison",
    "ConfigError",
    "DomainCheck",
    "FileError",
    "Formulation",
    "Level",
    "LevelError",
    "ObservationError",
    "PlannerMissingError",
    "Replay",
    "Result",
    "SokobanError",
    "Status",
    "__version__",
    "check_domain",
    "compare",
    "load_preset",
    "parse_level",
    "read_levels",
    "shorten",
    "solve",
    "to_pddl",
]
