"""The library's function for comparing configurations."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from ..config.load import Choice, load_preset
from ..config.overrides import with_limits
from ..errors import UsageError
from ..formats.levels.entry import Entry
from ..formats.levels.files import read_levels
from ..solving.inputs import as_level
from ..solving.preflight import check_preset
from ..support import tables
from ..user_pddl.own_rules import with_own_rules
from . import report
from .records import Record
from .runner import Experiment, local_workers, with_distinct_names
from .summary import Summary


class Comparison:
    """The outcome of `compare`. `records` has a dict for each level and configuration."""

    def __init__(self, found: Iterable[Record]) -> None:
        self.records = list(found)
        self._summary = Summary(self.records)

    def markdown(self) -> str:
        """Return the tables as Markdown."""
        return report.tables_as("markdown", self._summary)

    def latex(self) -> str:
        """Return the tables as LaTeX."""
        return report.tables_as("latex", self._summary)

    def __str__(self) -> str:
        return report.tables_as("text", self._summary)

    def _repr_html_(self) -> str:
        both = tables.html(self._summary.overview()) + tables.html(self._summary.effort())
        return f"<div>{both}<p>{escape(' '.join(self._summary.notes()))}</p></div>"


def compare(
    levels: str | os.PathLike[str] | Iterable[Any],
    configs: Mapping[str, Choice] | Iterable[Choice],
    *,
    time_limit: float | None = None,
    max_moves: int | None = None,
    jobs: int = 1,
    out: str | os.PathLike[str] | None = None,
    own_rules: bool = False,
) -> Comparison:
    """Solve the same levels with each configuration.

    `levels` is a file, or a list of what `solve` takes. `configs` is a list of what `solve` takes,
    or a dict of those by name. As in `solve`, a limit that is None leaves each configuration its
    own. With `out`, the records and the report are written to that folder. With `own_rules`, a
    configuration's own domain is the game.
    """
    is_file = isinstance(levels, str | os.PathLike)
    entries = read_levels(levels) if isinstance(levels, str | os.PathLike) else _entries(levels)
    if isinstance(configs, Mapping):
        presets = [replace(load_preset(choice), name=name) for name, choice in configs.items()]
    else:
        presets = list(map(load_preset, [configs] if isinstance(configs, str) else configs))
        presets = with_distinct_names(presets, (f"{p.name} {n}" for n, p in enumerate(presets, 1)))
    if not (entries and presets and jobs > 0):
        raise UsageError("a comparison needs at least one level, one configuration and one job")
    presets = [with_limits(preset, time_limit, max_moves) for preset in presets]
    presets = list(map(with_own_rules, presets)) if own_rules else presets
    for preset in presets:
        check_preset(preset)  # in a program, a bad configuration raises as it does in `solve`
    source, folder = str(levels) if is_file else "a program", None if out is None else Path(out)
    experiment = Experiment(entries, presets, max_moves, time_limit, source)
    comparison = Comparison(experiment.run(local_workers(jobs), folder))
    if folder:
        report.write(folder)
    return comparison


def _entries(levels: Iterable[Any]) -> list[Entry]:
    def entry(number: int, each: Any) -> Entry:
        is_entry = isinstance(each, Entry)
        build: Callable[[], Any] = each.level if is_entry else partial(as_level, each)
        return Entry("the list", number, each.title if is_entry else "", build)

    return [entry(number, each) for number, each in enumerate(levels, 1)]
