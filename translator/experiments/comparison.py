"""Comparing configurations from Python."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from ..config.adjust import with_limits
from ..config.load import Choice, load_preset
from ..errors import UsageError
from ..formats.entry import Entry
from ..formats.files import read_levels
from ..solving.solver import as_level
from ..support import tables
from ..support.twins import is_a
from . import records, report
from .compare import Experiment, local_workers
from .records import Record
from .summary import Summary


class Comparison:
    """`records` has a dict for each level and configuration. A notebook shows the tables."""

    def __init__(self, found: Iterable[Record]) -> None:
        self.records = list(found)
        self._summary = Summary(self.records)

    def markdown(self) -> str:
        return report.tables_as("markdown", self._summary)

    def latex(self) -> str:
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
) -> Comparison:
    """Solve the same levels under each configuration.

    `levels` is a file, or a list of what `solve` takes. `configs` is a list of what `solve` takes,
    or a dict of those by name. With `out`, the records and the report are written there.
    """
    is_file = isinstance(levels, str | os.PathLike)
    entries = read_levels(levels) if isinstance(levels, str | os.PathLike) else _entries(levels)
    if isinstance(configs, Mapping):
        presets = [replace(load_preset(choice), name=name) for name, choice in configs.items()]
    else:
        presets = list(map(load_preset, [configs] if isinstance(configs, str) else configs))
        uses = Counter(preset.name for preset in presets)
        presets = [
            replace(preset, name=f"{preset.name} {at}") if uses[preset.name] > 1 else preset
            for at, preset in enumerate(presets, 1)
        ]
    if not (entries and presets and jobs > 0):
        raise UsageError("a comparison takes a level, a configuration and a job, at least")
    presets = [replace(with_limits(p, time_limit, max_moves), max_moves=max_moves) for p in presets]
    source = str(levels) if is_file else "a program"
    experiment = Experiment(entries, presets, max_moves, time_limit, source)
    if out is None:
        return Comparison(experiment.run_in_memory(local_workers(jobs), int))
    experiment.run(Path(out), local_workers(jobs), int)
    report.write(Path(out))
    return Comparison(records.read(Path(out)))


def _entries(levels: Iterable[Any]) -> list[Entry]:
    def entry(number: int, each: Any) -> Entry:
        is_entry = is_a(each, Entry)
        build: Callable[[], Any] = each.level if is_entry else partial(as_level, each)
        return Entry("the list", number, each.title if is_entry else "", build)

    return [entry(number, each) for number, each in enumerate(levels, 1)]
