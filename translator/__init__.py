"""Translates Sokoban to PDDL, runs a planner, and turns the plan into moves.

The names in `__all__` and the package `env` are the library. All other modules may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .import_alias import share_modules

share_modules(__name__)

if TYPE_CHECKING:
    from .config.load import load_preset
    from .errors import (
        ConfigError,
        FileError,
        IllegalStepError,
        InvalidSolutionError,
        LevelError,
        MissingExtraError,
        ObservationError,
        PddlError,
        PlannerMissingError,
        SokobanError,
        UsageError,
    )
    from .experiments.api import Comparison, compare
    from .formats.levels.files import parse_level, read_levels
    from .formulations.formulation import Formulation
    from .game.level import Level
    from .game.rules import Action
    from .inspection.check_domain.check import check_domain
    from .inspection.check_domain.outcome import DomainCheck
    from .inspection.replay.viewer import Replay
    from .solving.api import shorten, solve
    from .solving.export import to_pddl
    from .solving.result import Result, Status
    from .support import __version__
    from .user_pddl.validation import Verdict, validate
else:
    # Each is loaded on first use, so that `--help` is quick and `doctor` needs no other package.
    _MODULE_OF = {
        "load_preset": "config.load",
        **dict.fromkeys(("Comparison", "compare"), "experiments.api"),
        **dict.fromkeys(("parse_level", "read_levels"), "formats.levels.files"),
        "Formulation": "formulations.formulation",
        "Level": "game.level",
        "Action": "game.rules",
        "check_domain": "inspection.check_domain.check",
        "DomainCheck": "inspection.check_domain.outcome",
        "Replay": "inspection.replay.viewer",
        **dict.fromkeys(("shorten", "solve"), "solving.api"),
        "to_pddl": "solving.export",
        **dict.fromkeys(("Result", "Status"), "solving.result"),
        **dict.fromkeys(("Verdict", "validate"), "user_pddl.validation"),
        "__version__": "support",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "errors" if name.endswith("Error") else _MODULE_OF[name]
        return getattr(import_module(f".{module}", __name__), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Action",
    "Comparison",
    "ConfigError",
    "DomainCheck",
    "FileError",
    "Formulation",
    "IllegalStepError",
    "InvalidSolutionError",
    "Level",
    "LevelError",
    "MissingExtraError",
    "ObservationError",
    "PddlError",
    "PlannerMissingError",
    "Replay",
    "Result",
    "SokobanError",
    "Status",
    "UsageError",
    "Verdict",
    "__version__",
    "check_domain",
    "compare",
    "load_preset",
    "parse_level",
    "read_levels",
    "shorten",
    "solve",
    "to_pddl",
    "validate",
]
