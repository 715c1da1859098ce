"""The library's functions for one level: `solve` and `shorten`."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from ..config.domains import DomainChoice, File
from ..config.load import Choice, load_preset
from ..config.overrides import with_limits, with_single_stage
from ..formats.solutions import lurd
from ..game.level import Level
from ..game.rules import Measure
from ..support.by_name import find
from ..support.disk import new_folder
from .batch import solve_entry
from .inputs import as_entry, as_level, have_own_domain
from .portfolio import RunOptions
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
    own_rules: bool = False,
) -> Result:
    """Solve a `Level`, a board in XSB text, an observation, or a PDDL problem's path or text.

    A problem with its `domain` is planned as given, whether or not it is Sokoban. With
    `own_rules`, the user's PDDL is the game, and the status is about that.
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

    entry = as_entry(level, targets, domain, has_encoding=bool(problem_template or example))
    if have_own_domain([entry]):
        domain = problem_template = example = None
    elif not entry.source_problem:
        entry.level()  # an invalid level raises here, and gets no status
    preset = with_single_stage(
        load_preset(config), search, engine, domain, problem_template, example
    )
    preset = with_limits(preset, time_limit, max_moves)
    if own_rules:
        preset = find("user_pddl.own_rules:with_own_rules")(preset)
    folder = new_folder(Path(keep), "level") if keep else None
    return solve_entry(entry, preset, RunOptions(keep=folder, listen=listen)).result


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
