"""Runs each preset on the same levels, and goes on where an earlier run stopped."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

from ..config.earlier import as_recorded
from ..config.model import Preset, Stage
from ..config.write import fingerprint
from ..errors import FileError, LevelError
from ..formats.entry import Entry
from ..solving.batch import parallel, share_cores, solve_entry
from ..solving.check import get_ready
from ..solving.solver import Controls
from ..support.text import spans
from . import records
from .records import Record


class Trial(NamedTuple):
    entry: Entry
    preset: Preset


Deliver = Callable[[Preset, Record], None]


class Workers(Protocol):
    def __call__(
        self, presets: Sequence[Preset], trials: Iterator[Trial], deliver: Deliver
    ) -> None:
        """Deliver once for each trial, in any order: the level, the result and the versions."""


def local_workers(jobs: int) -> Workers:
    def run(presets: Sequence[Preset], trials: Iterator[Trial], deliver: Deliver) -> None:
        at_once, cores = share_cores(jobs)
        for preset in presets:
            get_ready(preset, at_once, cores)
        parallel(
            lambda trial, cancel: (trial.preset, solved(trial, Controls(cores, cancel=cancel))),
            trials,
            at_once,
            lambda answer: deliver(*answer),
            in_order=False,
        )

    return run


def solved(trial: Trial, controls: Controls) -> Record:
    level, result = solve_entry(trial.entry, trial.preset, controls)
    return records.about(trial.entry, level) | result.as_dict() | {"versions": records.versions()}


@dataclass(frozen=True)
class Experiment:
    entries: Sequence[Entry]
    presets: Sequence[Preset]
    """With the limits applied, and each under a name of its own."""
    max_moves: int | None
    time_limit: float | None
    """None leaves each preset its own."""
    source: str = ""
    """Where the levels came from, in words."""

    def run_in_memory(self, workers: Workers, on_progress: Callable[[int], object]) -> list[Record]:
        kept: list[Record] = []
        self._go_on(
            {preset.name: set() for preset in self.presets}, kept.append, workers, on_progress
        )
        return kept

    def run(self, folder: Path, workers: Workers, on_progress: Callable[[int], object]) -> None:
        """`on_progress` hears how many trials are finished, first from the earlier records."""
        with records.appending(folder) as log:
            recorded = {str(record.get("fingerprint")) for record in records.read(folder)}
            presets = [as_recorded(p, recorded) if recorded else p for p in self.presets]
            resumed = replace(self, presets=presets)
            resumed._go_on(resumed._finished(folder), log.append, workers, on_progress)

    def _go_on(
        self,
        done: dict[str, set[int]],
        keep: Callable[[Record], None],
        workers: Workers,
        on_progress: Callable[[int], object],
    ) -> None:
        setups = {"setups": {preset.name: _setup(preset) for preset in self.presets}}
        count = sum(map(len, done.values()))
        on_progress(count)

        def deliver(preset: Preset, record: Record) -> None:
            nonlocal count
            keep({"config": preset.name} | record | self._settings[preset.name] | setups)
            setups.clear()  # they are long, so only a run's first record has them
            count += 1
            on_progress(count)

        # Level by level, so that a run that is stopped early still compares like with like.
        trials = (
            Trial(entry, preset)
            for entry in self.entries
            for preset in self.presets
            if entry.number not in done[preset.name]
        )
        if unfinished := [p for p in self.presets if len(done[p.name]) < len(self.entries)]:
            workers(unfinished, trials, deliver)

    @cached_property
    def _by_number(self) -> dict[int, Entry]:
        return {entry.number: entry for entry in self.entries}

    @cached_property
    def _settings(self) -> dict[str, Record]:
        first, last = self.entries[0].number, self.entries[-1].number
        shared: Record = {
            "levels": [first, last],
            "max_moves": self.max_moves,
            "time_limit": self.time_limit,
            "count": len(self.entries),
            "source": self.source,
        }
        if len(self.entries) <= last - first:
            shared["only"] = spans(self._by_number)
        return {
            preset.name: {"experiment": shared, "fingerprint": fingerprint(preset), "column": at}
            for at, preset in enumerate(self.presets, 1)
        }

    def _finished(self, folder: Path) -> dict[str, set[int]]:
        done: dict[str, set[int]] = {preset.name: set() for preset in self.presets}
        checked: set[int] = set()
        for record in records.read(folder):
            if difference := self._difference(record, record["level"] in checked):
                raise FileError(
                    f"{folder} belongs to a run with {difference}; choose another --out"
                )
            checked.add(record["level"])
            done.get(record["config"], set()).add(record["level"])
        return done

    def _difference(self, record: Record, board_is_known: bool) -> str | None:
        name, number = record["config"], record["level"]
        ours = self._settings.get(name) or next(iter(self._settings.values()))
        theirs = record.get("experiment") or {}
        is_other = any(theirs.get(key) != ours["experiment"].get(key) for key in ("levels", "only"))
        if is_other or number not in self._by_number:
            return "other levels"
        if not board_is_known and record["board"] != _board(self._by_number[number]):
            return f"other levels (level {number} differs)"
        for key in ("max_moves", "time_limit"):
            if theirs.get(key) != ours["experiment"][key]:
                was = "none" if theirs.get(key) is None else f"{theirs[key]:g}"
                return f"other settings (its --{key.replace('_', '-')} was {was})"
        if name in self._settings and record.get("fingerprint") != ours["fingerprint"]:
            return f"other settings (the configuration {name} has changed)"
        return None


def _setup(preset: Preset) -> Record:
    def words(stage: Stage) -> str:
        domain, engine = stage.domain, stage.engine
        name = Path(domain.source).name if domain.is_edited else domain.formulation.name
        how = [engine.name] * (not engine.needs_search) + (engine.search or "").split()
        return " ".join([f"{name}:", *how, *(f"{k}={v}" for k, v in engine.params.items())])

    searches = list(dict.fromkeys(map(words, preset.stages())))
    return {"time_limit": preset.time_limit, "searches": searches}


def _board(entry: Entry) -> str | None:
    try:
        return str(entry.level())
    except LevelError:
        return None
