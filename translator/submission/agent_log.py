"""Writes the agent's log, which is all that a student sees of the course's server."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from ..config.model import Preset
from ..errors import SokobanError
from ..solving.preflight import try_small_level
from ..solving.result import Result
from ..support import ROOT, __version__
from ..support.text import one_line

BUNDLE_MARKER = "sokoban-pddl-bundle.json"


def warn_of_failure(failure: Result) -> None:
    """Log why the agent cannot win the current level."""
    _log(f"cannot win this level ({failure.status}): {failure.message}")


@cache
def announce_bundle(preset: Preset) -> None:
    """Log the bundle's version and planner, and try a small level, once in each process."""
    if _is_bundle():
        planner = ", ".join(dict.fromkeys(str(stage.planner) for stage in preset.stages()))
        _log(f"{__version__}, preset {preset.name}, planner {planner}")
        if not (trial := try_small_level(preset)).solved:
            _log(f"lost its trial on a small level ({trial.status}): {trial.message}")


@contextmanager
def failure_logged() -> Iterator[None]:
    """In a bundle, log an error before it is raised, since the server may not show it."""
    try:
        yield
    except SokobanError as error:
        if _is_bundle():
            _log(f"{__version__} cannot run here: {error}")
        raise


def _is_bundle() -> bool:
    return (ROOT / BUNDLE_MARKER).exists()


def _log(text: str) -> None:
    """Log a warning, which is the lowest level that an unconfigured log shows."""
    with suppress(ValueError):  # `logging` lets this through when standard error is closed
        logging.getLogger("sokoban_pddl").warning("sokoban-pddl %s", one_line(text, 2000))
