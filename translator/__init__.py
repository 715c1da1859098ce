"""Sokoban to PDDL to a planner, and back to moves.

The names in `__all__` are the library. Other modules may change, except for `env`.
"""

from .config.load import load_preset
from .errors import (
    ConfigError,
    FileError,
    LevelError,
    ObservationError,
    PlannerMissingError,
    SokobanError,
)
from .formats.files import parse_level, read_levels
from .level import Level
from .render.page import Replay
from .rules import Action
from .solving.problems import to_pddl
from .solving.result import Result
from .solving.solver import solve
from .status import Status
from .version import __version__

__all__ = [
    "Action",
    "ConfigError",
    "FileError",
    "Level",
    "LevelError",
    "ObservationError",
    "PlannerMissingError",
    "Replay",
    "Result",
    "SokobanError",
    "Status",
    "__version__",
    "load_preset",
    "parse_level",
    "read_levels",
    "solve",
    "to_pddl",
]
