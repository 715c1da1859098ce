"""Solves one level with one preset."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..config.adjust import with_limits
from ..config.load import Choice, load_preset
from ..config.model import Preset
from ..errors import FileError
from ..formats import observation
from ..formats.files import parse_level
from ..game.level import Level
from . import keep as keeping
from .attempt import Task
from .portfolio import Controls, deadlines, race
from .result import Result
from .status import Status

# When no stage decides, the user hears of the ending that most needs their attention.
_MOST_PRESSING = (Status.ERROR, Status.OUT_OF_MEMORY, Status.TIMEOUT, Status.GAVE_UP)


def solve(
    level: Level | str | Any,
    config: Choice = None,
    *,
    time_limit: float | None = None,
    max_moves: int | None = None,
    keep: str | os.PathLike[str] | None = None,
    on_plan: Callable[[Result], None] | None = None,
) -> Result:
    """Solve a `Level`, a board in XSB text, or an observation of the course.

    `config` is a preset's name or a configuration file; the two limits override its own.
    `keep` is a folder for the run's files, and `on_plan` hears of each better plan as it is found.

    Whatever becomes of the search is told by the result's status. A bad level, a bad
    configuration or a missing planner raises a `SokobanError`.
    """
    if isinstance(level, str):
        level = parse_level(level)
    elif not isinstance(level, Level):
        level = observation.read(level).level()
    preset = with_limits(load_preset(config), time_limit, max_moves)
    folder = keeping.new_folder(Path(keep), "level") if keep else None
    return run_preset(level, preset, Controls(available_cores(), folder, on_plan))


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_preset(level: Level, preset: Preset, controls: Controls) -> Result:
    started = time.monotonic()
    deadline = started + preset.time_limit
    announce = _announcer(controls.on_plan, started)
    controls = replace(controls, on_plan=announce if controls.on_plan else None)
    task = Task(level, preset.max_moves, preset.memory_limit)
    try:
        if level.is_won:
            result = Result(Status.SOLVED, "", optimal=True, fewest_pushes=True)
        else:
            result = _first_plan(task, preset, deadline, controls)
        for round_, end in deadlines(preset.shorten, deadline):
            if not result.solution or result.optimal:
                break
            announce(result)
            shorter = replace(task, max_moves=len(result.solution) - 1, best=result)
            result = _better_of(result, race(shorter, round_, end, controls))
        announce(result)
        result = replace(result, seconds=time.monotonic() - started)
        if controls.keep:
            keeping.write_summary(controls.keep, level, result)
    except OSError as error:
        raise FileError(f"cannot write the run's files: {error}") from None
    return result


def _first_plan(task: Task, preset: Preset, deadline: float, controls: Controls) -> Result:
    failures: list[Result] = []
    for round_, end in deadlines(preset.rounds, deadline):
        for result in race(task, round_, end, controls):
            if result.solved or result.status.is_disproof:
                return result
            failures.append(result)
    result = min(
        reversed(failures or [Result(Status.TIMEOUT)]),
        key=lambda failure: _MOST_PRESSING.index(failure.status),
    )
    is_out_of_time = time.monotonic() >= deadline and result.status is Status.GAVE_UP
    if is_out_of_time or (result.status is Status.TIMEOUT and not result.message):
        spent = time.monotonic() >= deadline
        what = (
            f"the time limit of {preset.time_limit:g} s" if spent else "a stage's share of the time"
        )
        return replace(result, status=Status.TIMEOUT, message=f"no plan within {what}")
    return result


def _better_of(best: Result, results: list[Result]) -> Result:
    """Each of the results looked for fewer moves than the best has."""
    for result in results:
        if result.solved:
            still_fewest = best.fewest_pushes and result.pushes == best.pushes
            return replace(result, fewest_pushes=result.fewest_pushes or still_fewest)
        if result.status is Status.NO_PLAN_WITHIN_BOUND:
            return replace(best, optimal=True)
    return best


def _announcer(
    on_plan: Callable[[Result], None] | None, started: float
) -> Callable[[Result], None]:
    shortest = sys.maxsize

    def announce(result: Result) -> None:
        nonlocal shortest
        if on_plan and result.solution is not None and len(result.solution) < shortest:
            shortest = len(result.solution)
            on_plan(replace(result, seconds=time.monotonic() - started))

    return announce
