"""The agent's dealings with whoever runs it: their environment, and their log."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from ..config.model import Preset
from ..errors import SokobanError
from ..solving.result import Result
from ..support import ROOT
from ..support.text import one_line
from ..support.version import __version__

BUNDLE_MARKER = "sokoban-pddl-bundle.json"


def step_limit_of(env: Any) -> int | None:
    """The course's `time_limit`: the step on which an episode ends, too late for a win."""
    limit = getattr(getattr(env, "unwrapped", env), "time_limit", None)
    if limit is not None and limit < float("inf"):
        return int(limit)
    return None


def warn_of(setback: Result) -> None:
    _log(f"cannot win this level ({setback.status}): {setback.message}")


@cache
def announce_bundle(preset: Preset) -> None:
    """Once in a program."""
    if _is_bundle():
        planner = ", ".join(dict.fromkeys(str(stage.engine) for stage in preset.stages()))
        _log(f"{__version__}, preset {preset.name}, planner {planner}")


@contextmanager
def failure_logged() -> Iterator[None]:
    """The log is all that a student sees of the server, which may not show an exception."""
    try:
        yield
    except SokobanError as error:
        if _is_bundle():
            _log(f"{__version__} cannot run here: {error}")
        raise


def _is_bundle() -> bool:
    return (ROOT / BUNDLE_MARKER).exists()


def _log(text: str) -> None:
    """As a warning, which is the least that an unconfigured log shows."""
    with suppress(ValueError):  # `logging` lets this through when standard error is closed
        logging.getLogger("sokoban_pddl").warning("sokoban-pddl %s", one_line(text, 2000))
