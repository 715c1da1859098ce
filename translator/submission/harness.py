"""The agent's dealings with whoever runs it: their environment, and their log."""

import logging
from functools import cache
from typing import Any

from ..config.model import Preset
from ..solving.result import Result
from ..support import ROOT
from ..support.version import __version__

BUNDLE_MARKER = "sokoban-pddl-bundle.json"

_logger = logging.getLogger("sokoban_pddl")


def step_limit_of(env: Any) -> int | None:
    """The course's `time_limit`: the step on which an episode ends, too late for a win."""
    limit = getattr(getattr(env, "unwrapped", env), "time_limit", None)
    if limit is not None and limit < float("inf"):
        return int(limit)
    return None


def warn_of(setback: Result) -> None:
    _logger.warning("sokoban-pddl cannot win this level (%s): %s", setback.status, setback.message)


@cache
def announce_bundle(preset: Preset) -> None:
    """Once in a program, and as a warning, which is the least that an unconfigured log shows."""
    if (ROOT / BUNDLE_MARKER).exists():
        planner = ", ".join(dict.fromkeys(str(stage.engine) for stage in preset.stages()))
        _logger.warning("sokoban-pddl %s, preset %s, planner %s", __version__, preset.name, planner)
