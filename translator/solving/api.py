"""The library's functions for one level: `solve` and `shorten`."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from ..config.domains import DomainChoice, File
from ..config.load import Choice, load_preset
from ..config.overrides import with_limits, with_single_stage
from ..errors import UsageError
from ..formats import observation
from ..formats.levels.files import parse_level
from ..formats.solutions import lurd
from ..game.level import Level
from ..game.rules import Measure
from ..support.disk import new_folder
from .portfolio import RunOptions, run_preset
from .progress import Event, PlanFound
from .result import Result
from .shorten import shorten_moves, shortening_preset


def solve(
    level: Level | str | Any,
    config: Choice = None,
    *,
    targets: Iterable[Sequence[int]] | None = None,
    search: str | None = None,
    engine: str | None = None,
    domain: DomainChoice | None = None,
    problem_template: File | None = None,
    example: File | None = None,
    time_limit: float | None = None,
    max_moves: int | None = None,
    keep: str | os.PathLike[str] | None = None,
    on_plan: Callable[[Result], None] | None = None,
) -> Result:
    """Solve a `Level`, a board in XSB text, or an observation.

    `targets` are an observation's (row, column) pairs, needed if a box or the player hides one.
    `config` is a preset's name, or a configuration as a file or a dict. `time_limit` and
    `max_moves` override its limits, and `search`, `engine` and `domain` replace its stages with
    one. `keep` is a folder for the run's files, and `on_plan` is called with each better plan.

    The result's status says how the search ended. A bad level, a bad configuration or a missing
    planner raises a `SokobanError`.
    """

    def listen(event: Event) -> None:
        if on_plan and isinstance(event, PlanFound):
            on_plan(event.result)

    level = as_level(level, targets)
    preset = with_single_stage(
        load_preset(config), search, engine, domain, problem_template, example
    )
    preset = with_limits(preset, time_limit, max_moves)
    folder = new_folder(Path(keep), "level") if keep else None
    return run_preset(level, preset, RunOptions(keep=folder, listen=listen))


def shorten(
    level: Level | str | Any,
    solution: str,
    *,
    measure: Measure = "moves",
    config: Choice = None,
    time_limit: float | None = None,
) -> Result:
    """Return a solution that is no longer than the given one, which is LURD or action IDs.

    Raises `InvalidSolutionError` if it does not win, which is an `IllegalStepError` if a step
    breaks the rules, and `UsageError` if it cannot be read.
    """
    level = as_level(level)
    preset = with_limits(shortening_preset(measure, config), time_limit, None)
    return shorten_moves(level, lurd.play(level, solution), preset, RunOptions())


def as_level(level: Level | str | Any, targets: Iterable[Sequence[int]] | None = None) -> Level:
    """Return the `Level` for a level, a board in XSB text, or an observation with its targets."""
    if not isinstance(level, Level | str):
        return observation.level_of(level, targets)
    if targets is not None:
        raise UsageError("targets go with an observation; a level or a board shows its own")
    return parse_level(level) if isinstance(level, str) else level
