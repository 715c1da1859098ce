"""Builds a race from the stages that do best on some levels, and measures it on others."""

import hashlib
import json
import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from ..config.dump import fingerprint, to_json
from ..config.model import Preset
from ..errors import FileError, UsageError
from ..game.distinct import SeenLevels, split
from ..game.level import Level
from ..solving.portfolio import RunOptions, available_cores, run_preset
from ..solving.preflight import check_preset, warm_up
from . import tuning_space
from .provenance import planner_digest, require_same_planner
from .study import FORMAT_VERSION, open_study
from .trials import PENALTY, TrialReport, Trials

# The largest shares of the budget for one level, for the first trial, and for the held-out levels.
_LONGEST_LEVEL, _FIRST_TRIAL, _LAST_MEASUREMENT = 1 / 20, 1 / 8, 1 / 3
# A smaller gain, or one on fewer held-out levels, may be chance.
_LEAST_GAIN, _FEWEST_LEVELS = 1.1, 3


class Score(NamedTuple):
    """A preset's totals over some levels."""

    levels: int = 0
    solved: int = 0
    seconds: float = 0.0
    cost: float = 0.0
    """The PAR2 score: the seconds, with twice the time limit for each miss."""


class Tuned(NamedTuple):
    """The outcome of a tuning."""

    preset: Preset | None
    """The race that was built, or None if no trial solved a level."""
    trials: int
    time_limit: float
    training_levels: int
    before: Score
    after: Score
    """The scores before and after tuning are both on the held-out levels."""
    further_levels: Sequence[int] = ()
    """For each stage of the race, the training levels that it solved and no earlier stage did."""

    @property
    def gain(self) -> float:
        """How many times as fast the tuned preset is as the starting one."""
        return self.before.cost / self.after.cost

    @property
    def is_gain(self) -> bool:
        """Whether the gain is large enough, on enough levels, to recommend the tuned preset."""
        is_enough = self.after.levels >= _FEWEST_LEVELS and self.after.solved >= self.before.solved
        return bool(self.preset) and is_enough and self.gain >= _LEAST_GAIN


@dataclass(frozen=True)
class Tuning:
    """A preset to start from, the levels to tune it on, and a budget in seconds."""

    start: Preset
    levels: Sequence[Level]
    seed: int
    budget: float
    max_trials: int | None = None
    held_out_share: float = 0.5

    def run(self, folder: Path, on_trial: Callable[[TrialReport], None]) -> Tuned:
        """Tune, or resume the folder's study."""
        deadline = time.monotonic() + self.budget
        shuffled = random.Random(self.seed).sample(self.levels, len(self.levels))
        levels = list(filter(SeenLevels().add, shuffled))
        training, held_out = split(levels, levels, self.held_out_share, self.seed)
        if not (training and held_out):
            raise UsageError("tuning takes two levels at least that differ, to hold some out")
        with open_study(folder) as study:
            self._check_study(study, folder)
            warm_up(self.start, available_cores())
            check_preset(self.start)
            limit = min(self.start.time_limit, self.budget * _LONGEST_LEVEL)
            study.set_user_attr("time_limit", limit := study.user_attrs.get("time_limit", limit))
            trials = Trials(study, replace(self.start, time_limit=limit), training, self.seed)
            self._search(trials, len(held_out), deadline, on_trial)
            return self._verdict(trials, held_out, deadline)

    def _search(
        self,
        trials: Trials,
        held_out: int,
        deadline: float,
        on_trial: Callable[[TrialReport], None],
    ) -> None:
        """Run trials for as long as that leaves the time to measure two presets afterwards."""
        if not trials.finished():
            first = trials.run_next(time.monotonic() + self.budget * _FIRST_TRIAL)
            assert first
            on_trial(first)
        needed = 2 * held_out * trials.seconds_for_a_level()
        until = deadline - min(needed, self.budget * _LAST_MEASUREMENT)
        while len(trials.finished()) < (self.max_trials or math.inf) and time.monotonic() < until:
            if report := trials.run_next(until):
                on_trial(report)

    def _verdict(self, trials: Trials, held_out: Sequence[Level], deadline: float) -> Tuned:
        race, start = trials.race(), trials.start
        best = tuning_space.racing(start, [stage for stage, _ in race]) if race else None
        before = after = Score()
        for level in held_out:
            # The two take turns, so that a busy machine slows both alike.
            before = _add(before, start, level)
            after = _add(after, best, level) if best else before
            if time.monotonic() > deadline:
                break
        preset = best and replace(best, time_limit=self.start.time_limit)
        counts = len(trials.finished()), start.time_limit, trials.training_levels
        return Tuned(preset, *counts, before, after, [racer.further_levels for _, racer in race])

    def _check_study(self, study: Any, folder: Path) -> None:
        """Store the settings in a new study, and refuse a study that has other ones."""
        boards = "\n\n".join(map(str, self.levels)).encode()
        ours = {
            "planner": planner_digest(),
            "version": FORMAT_VERSION,
            "levels": hashlib.sha256(boards).hexdigest(),
            "configuration": fingerprint(self.start),
            "seed": self.seed,
            "share held out": self.held_out_share,
        }
        if study.user_attrs:
            require_same_planner(study.user_attrs.get("planner"), folder)
        for key, value in ours.items():
            if study.user_attrs.get(key, value) != value:
                raise FileError(f"{folder} holds a study with other {key}; choose another --out")
            study.set_user_attr(key, value)
        study.set_user_attr("preset", json.loads(to_json(self.start)))


def _add(score: Score, preset: Preset, level: Level) -> Score:
    result = run_preset(level, preset, RunOptions())
    return Score(
        score.levels + 1,
        score.solved + result.solved,
        score.seconds + result.seconds,
        score.cost + (result.seconds if result.is_conclusive else PENALTY * preset.time_limit),
    )
