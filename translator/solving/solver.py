"""Solves one level with one preset."""

import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ..config.adjust import with_limits, with_one_stage
from ..config.domains import DomainChoice, File
from ..config.load import Choice, load_preset
from ..config.model import Preset
from ..errors import FileError
from ..formats import observation
from ..formats.files import parse_level
from ..game.level import Level
from ..planner.limits import Limits
from ..support.twins import is_a
from . import keep as keeping
from .attempt import Task
from .events import Event, Listener, PlanFound, ignore
from .result import Result
from .status import Status
from .strategies import in_turn, race, shorten
from .tally import Tally
from .verdict import explained, overall


@dataclass(frozen=True)
class Controls:
    """What the caller decides, beside the preset."""

    cores: int
    keep: Path | None = None
    listen: Listener = ignore
    cancel: threading.Event | None = None
    """Setting it stops all work, and `run_preset` raises `CancelledError`."""


def solve(
    level: Level | str | Any,
    config: Choice = None,
    *,
    search: str | None = None,
    engine: str | None = None,
    domain: DomainChoice | None = None,
    problem_template: File | None = None,
    time_limit: float | None = None,
    max_moves: int | None = None,
    keep: str | os.PathLike[str] | None = None,
    on_plan: Callable[[Result], None] | None = None,
) -> Result:
    """Solve a `Level`, a board in XSB text, or an observation of the course.

    `config` is a preset's name or a configuration, as a file or a dict; the two limits override
    its own. `search`, `engine` and `domain` replace its stages with one.
    `keep` is a folder for the run's files, and `on_plan` hears of each better plan as it is found.

    Whatever becomes of the search is told by the result's status. A bad level, a bad
    configuration or a missing planner raises a `SokobanError`.
    """

    def listen(event: Event) -> None:
        if on_plan and isinstance(event, PlanFound):
            on_plan(event.result)

    level = as_level(level)
    preset = with_one_stage(load_preset(config), search, engine, domain, problem_template)
    preset = with_limits(preset, time_limit, max_moves)
    folder = keeping.new_folder(Path(keep), "level") if keep else None
    return run_preset(level, preset, Controls(available_cores(), folder, listen))


def as_level(level: Level | str | Any) -> Level:
    if isinstance(level, str):
        return parse_level(level)
    return level if is_a(level, Level) else observation.read(level).level()


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_preset(
    level: Level, preset: Preset, controls: Controls, known: Result | None = None
) -> Result:
    """With a `known` solution, only the preset's rounds for shortening are run."""
    started, cancel = time.monotonic(), (controls.cancel,) if controls.cancel else ()
    deadline = started + preset.time_limit
    limits = Limits(deadline, preset.memory_limit, preset.max_moves, controls.cores, cancel)
    tally = Tally()
    listen = _relay(controls.listen, tally, started)
    task = Task(level, preset.fast_downward, controls.keep, listen, measure=preset.shorten_for)
    try:
        if level.is_won:
            result = Result(Status.SOLVED, "", optimal=True, fewest_pushes=True)
        elif known:
            result = known
        else:
            results = in_turn(partial(race, task), preset.rounds, limits)
            result = explained(level, overall(results, limits, preset.time_limit, str(tally)))
        result = shorten(task, result, preset.shorten, limits)
        if controls.cancel and controls.cancel.is_set():
            raise CancelledError
        listen(PlanFound(result))
        result = replace(result, seconds=time.monotonic() - started, level=level)
        if controls.keep:
            keeping.write_summary(controls.keep, level, result)
    except OSError as error:
        raise FileError(f"cannot write the run's files: {error}") from None
    return result


def _relay(listen: Listener, tally: Tally, started: float) -> Listener:
    """Keeps the tally, and passes on only those plans that are better than the last."""
    fewest = sys.maxsize

    def filtered(event: Event) -> None:
        nonlocal fewest
        tally.hear(event)
        if not isinstance(event, PlanFound):
            listen(event)
        elif event.result.moves is not None and event.result.moves < fewest:
            fewest = event.result.moves
            listen(PlanFound(replace(event.result, seconds=time.monotonic() - started)))

    return filtered
