"""Runs each preset on the same levels, and resumes where an earlier run stopped."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from threading import Event
from typing import NamedTuple

from ..config.dump import fingerprint, to_json
from ..config.model import Preset, Stage
from ..errors import FileError, SokobanError
from ..formats.levels.entry import Entry
from ..solving.batch import parallel, share_cores, solve_entry
from ..solving.portfolio import RunOptions
from ..solving.preflight import check_preset, warm_up
from ..solving.result import Result, Status
from ..support.text import number_ranges
from . import records
from .answer_scoring import AnswerSheet, Oracle
from .cost_units import unit_in_users_pddl
from .provenance import planner_digest, require_same_planner
from .records import Record


class Trial(NamedTuple):
    """One level to be solved with one preset."""

    entry: Entry
    preset: Preset


Deliver = Callable[[Preset, Record], None]
Workers = Callable[[Sequence[Preset], Iterator[Trial], Deliver], None]
"""Runs trials here or on a cluster, and delivers one record for each, in any order."""


def local_workers(jobs: int) -> Workers:
    """Return workers that run up to `jobs` trials at once on this machine.

    A preset that cannot start gets a record for each level that says so.
    """

    def run(presets: Sequence[Preset], trials: Iterator[Trial], deliver: Deliver) -> None:
        at_once, cores = share_cores(jobs)
        refusals = {}
        for preset in presets:
            try:
                warm_up(preset, at_once, cores)
                check_preset(preset)
            except SokobanError as error:
                refusals[preset.name] = str(error)

        def work(trial: Trial, cancel: Event) -> tuple[Preset, Record]:
            if refusal := refusals.get(trial.preset.name):
                about = records.level_keys(trial.entry, trial.entry.level_if_valid())
                return trial.preset, about | refusal_keys(refusal)
            return trial.preset, run_trial(trial, RunOptions(cores, cancel=cancel))

        parallel(work, trials, at_once, lambda answer: deliver(*answer), in_order=False)

    return run


def run_trial(trial: Trial, options: RunOptions) -> Record:
    """Solve a trial's level, and return its record."""
    _, level, result = solve_entry(trial.entry, trial.preset, options)
    record = records.level_keys(trial.entry, level) | result.as_dict()
    if result.cost is not None and (unit := unit_in_users_pddl(trial.entry, result)):
        record["cost_unit"] = unit
    return record | {"versions": records.versions()}


def refusal_keys(refusal: str) -> Record:
    """Return the result of a trial whose preset cannot start. A resumed run tries it again."""
    result = Result(Status.ERROR, message=f"it cannot start: {refusal}")
    return result.as_dict() | {"cannot_start": True}


@dataclass(frozen=True)
class Experiment:
    """A set of levels, and the presets to compare on them."""

    entries: Sequence[Entry]
    presets: Sequence[Preset]
    """The presets have the limits applied already, and their names all differ."""
    max_moves: int | None
    time_limit: float | None
    """The two limits as the user gave them. None leaves each preset its own."""
    source: str = ""
    """Where the levels came from, in words."""
    collections: Mapping[int, str] = field(default_factory=dict)
    """The name of each level's collection, by the level's number."""
    problems: Mapping[int, str] = field(default_factory=dict)
    """What each level is called within its collection."""
    sheets: Sequence[AnswerSheet] = ()
    """The answers from files. They are scored on this machine, after the presets have run."""
    jobs: int = 1

    @property
    def trial_count(self) -> int:
        """The number of records that the whole run has."""
        return len(self.entries) * len(self.presets) + sum(len(s.levels) for s in self.sheets)

    def run(
        self, workers: Workers, folder: Path | None, on_progress: Callable[[int], object] = int
    ) -> Iterable[Record]:
        """Run the trials that the folder has no record of yet, and return all the records.

        Without a folder, they are kept in memory. `on_progress` is told how many are finished.
        """
        if folder is None:
            kept: list[Record] = []
            done = {name: set[int]() for name in self._settings}
            self._run_missing(done, kept.append, workers, on_progress)
            return kept
        with records.appending(folder) as log:
            self._run_missing(self._finished(folder), log.append, workers, on_progress)
        return records.read(folder)

    def _run_missing(
        self,
        done: dict[str, set[int]],
        keep: Callable[[Record], None],
        workers: Workers,
        on_progress: Callable[[int], object],
    ) -> None:
        setups = {"setups": {preset.name: _setup(preset) for preset in self.presets}}
        setups["setups"] |= {
            sheet.name: _sheet_setup(sheet, self.max_moves) for sheet in self.sheets
        }
        count = sum(map(len, done.values()))
        on_progress(count)

        def deliver(preset: Preset | AnswerSheet, record: Record) -> None:
            nonlocal count
            if collection := self.collections.get(record["level"]):
                record["collection"] = collection
            if problem := self.problems.get(record["level"]):
                record["problem"] = problem
            keep({"config": preset.name} | record | self._settings[preset.name] | setups)
            setups.clear()  # they are long, so only a run's first record has them
            count += 1
            on_progress(count)

        # The order is level by level, so a run that stops early still has every preset on each.
        trials = (
            Trial(entry, preset)
            for entry in self.entries
            for preset in self.presets
            if entry.number not in done[preset.name]
        )
        if unfinished := [p for p in self.presets if len(done[p.name]) < len(self.entries)]:
            workers(unfinished, trials, deliver)
        left = [(s, number) for s in self.sheets for number in sorted(s.levels - done[s.name])]
        if left:
            self._score(left, deliver)

    def _score(
        self, answers: list[tuple[AnswerSheet, int]], deliver: Callable[[AnswerSheet, Record], None]
    ) -> None:
        at_once, cores = share_cores(self.jobs)
        oracle_for = cache(lambda cancel: Oracle(self.time_limit, RunOptions(cores, cancel=cancel)))

        def work(answer: tuple[AnswerSheet, int], cancel: Event) -> tuple[AnswerSheet, Record]:
            sheet, number = answer
            return sheet, sheet.record(self._by_number[number], oracle_for(cancel), self.max_moves)

        parallel(work, answers, at_once, lambda scored: deliver(*scored), in_order=False)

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
            shared["only"] = number_ranges(self._by_number)
        common = {"experiment": shared, "planner": planner_digest()}
        hashes = {preset.name: fingerprint(preset) for preset in self.presets}
        hashes |= {sheet.name: sheet.fingerprint for sheet in self.sheets}
        return {
            name: common | {"fingerprint": hashed, "column": at}
            for at, (name, hashed) in enumerate(hashes.items(), 1)
        }

    def _finished(self, folder: Path) -> dict[str, set[int]]:
        done: dict[str, set[int]] = {name: set() for name in self._settings}
        checked: set[int] = set()
        for record in records.read(folder):
            require_same_planner(record.get("planner"), folder)
            if difference := self._difference(record, record["level"] in checked):
                raise FileError(
                    f"{folder} belongs to a run with {difference}; choose another --out"
                )
            checked.add(record["level"])
            if not record.get("cannot_start"):
                done.get(record["config"], set()).add(record["level"])
        return done

    def _difference(self, record: Record, board_is_known: bool) -> str | None:
        name, number = record["config"], record["level"]
        ours = self._settings.get(name) or next(iter(self._settings.values()))
        theirs = record.get("experiment") or {}
        is_other = any(theirs.get(key) != ours["experiment"].get(key) for key in ("levels", "only"))
        if is_other or number not in self._by_number:
            return "other levels"
        if not board_is_known and not _is_about(record, self._by_number[number]):
            return f"other levels (level {number} differs)"
        for key in ("max_moves", "time_limit"):
            if theirs.get(key) != ours["experiment"][key]:
                was = "none" if theirs.get(key) is None else f"{theirs[key]:g}"
                return f"other settings (its --{key.replace('_', '-')} was {was})"
        has_run = name in self._settings and not record.get("cannot_start")
        if has_run and record.get("fingerprint") != ours["fingerprint"]:
            return f"other settings (the configuration {name} has changed)"
        return None


def with_distinct_names(presets: Sequence[Preset], other_names: Iterable[str]) -> list[Preset]:
    """Give each preset that shares its name with another one its entry in `other_names`."""
    uses = Counter(preset.name for preset in presets)
    pairs = zip(presets, other_names, strict=True)
    return [
        replace(preset, name=name) if uses[preset.name] > 1 else preset for preset, name in pairs
    ]


def _setup(preset: Preset) -> Record:
    def describe(stage: Stage) -> str:
        engine = [] if stage.planner.needs_search else stage.command or [stage.engine]
        params = (f"{name}={value}" for name, value in stage.params.items())
        domain = [f"{stage.domain.label}:"] if stage.planner.takes_pddl else []
        return " ".join([*domain, *engine, *(stage.search or "").split(), *params])

    searches = list(dict.fromkeys(map(describe, preset.stages())))
    limits = {"time_limit": preset.time_limit, "max_moves": preset.max_moves}
    return limits | {"searches": searches, "preset": json.loads(to_json(preset))}


def _sheet_setup(sheet: AnswerSheet, max_moves: int | None) -> Record:
    files = list(dict.fromkeys(row.source for row in sheet.rows.values()))
    return {
        "time_limit": None,
        "max_moves": max_moves,
        "searches": files,
        "trials": len(sheet.levels),
    }


def _is_about(record: Record, entry: Entry) -> bool:
    """Return whether a record has the entry's PDDL task, or else its board."""
    digest = records.task_digest(entry)
    if digest or record.get("task"):
        return bool(record.get("task") == digest)
    level = entry.level_if_valid()
    return bool(record["board"] == (level and str(level)))
