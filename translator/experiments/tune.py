"""Searches for a faster preset with Optuna, and measures it on levels that were held out."""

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
from ..support import packages
from . import tuning_space
from .provenance import planner_digest, require_same_planner
from .study import FORMAT_VERSION, open_study

# A miss counts as this many time limits: the field's PAR2 score.
_PENALTY = 2
# A candidate is dropped once it has cost this many times the best one's total.
_CAP = 1.3
# The largest shares of the budget for one level, and for timing the starting preset.
_LONGEST_LEVEL, _FIRST_MEASUREMENT = 1 / 20, 1 / 8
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
    """The best preset found, or None if no trial beat the starting one."""
    trials: int
    time_limit: float
    training_levels: int
    before: Score
    after: Score
    """The scores before and after tuning are both on the held-out levels."""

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

    def run(self, folder: Path, on_trial: Callable[[int, float], None]) -> Tuned:
        """Tune, or resume the folder's study. `on_trial` gets each trial's relative cost."""
        deadline = time.monotonic() + self.budget
        shuffled = random.Random(self.seed).sample(self.levels, len(self.levels))
        if len(levels := list(filter(SeenLevels().add, shuffled))) < 2:
            raise UsageError("tuning takes two levels at least that differ: half are held out")
        with open_study(folder) as study:
            self._check_study(study, folder)
            return self._run(study, levels, deadline, on_trial)

    def _run(
        self,
        study: Any,
        levels: list[Level],
        deadline: float,
        on_trial: Callable[[int, float], None],
    ) -> Tuned:
        training, held_out = split(levels, levels, 0.5, self.seed)
        warm_up(self.start, cores=available_cores())
        check_preset(self.start)

        if "baseline" not in study.user_attrs:
            limit = min(self.start.time_limit, self.budget * _LONGEST_LEVEL)
            until = time.monotonic() + self.budget * _FIRST_MEASUREMENT
            score = _measure(replace(self.start, time_limit=limit), training, until)
            study.set_user_attr("baseline", [limit, *score])
        limit, *figures = study.user_attrs["baseline"]
        baseline, start = Score(*figures), replace(self.start, time_limit=limit)

        reserve = min(self.budget / 3, 2.2 * baseline.seconds * len(held_out) / baseline.levels)
        training = training[: baseline.levels]
        best = self._search(study, start, training, baseline, deadline - reserve, on_trial)

        before = after = Score()
        for level in held_out:
            # The two take turns, so that a busy machine slows both alike.
            before = _add(before, start, level)
            after = _add(after, best, level) if best else before
            if time.monotonic() > deadline:
                break
        preset = best and replace(best, time_limit=self.start.time_limit)
        return Tuned(preset, len(study.trials), limit, baseline.levels, before, after)

    def _search(
        self,
        study: Any,
        start: Preset,
        training: Sequence[Level],
        baseline: Score,
        deadline: float,
        on_trial: Callable[[int, float], None],
    ) -> Preset | None:
        optuna = packages.require("optuna", "tune")

        def best_cost() -> float:
            return min([baseline.cost, *(t.value for t in study.trials if t.value is not None)])

        guesses = tuning_space.first_guesses(start)
        while len(study.trials) < (self.max_trials or math.inf) and time.monotonic() < deadline:
            if len(study.trials) < len(guesses):
                study.enqueue_trial(guesses[len(study.trials)])
            # Seeded afresh for each trial, so that a resumed study goes on as an unbroken one.
            seed = random.Random(f"{self.seed} {len(study.trials)}").getrandbits(32)
            study.sampler = optuna.samplers.TPESampler(seed=seed)
            cap, trial = _CAP * best_cost(), study.ask()
            score = _measure(tuning_space.suggest_preset(trial, start), training, deadline, cap)
            if score.levels < len(training) and score.cost <= cap:
                study.tell(trial, state=optuna.trial.TrialState.FAIL)  # the budget cut it short
                break
            cost = score.cost * len(training) / score.levels
            study.tell(trial, cost)
            on_trial(trial.number + 1, cost / baseline.cost)
        if best_cost() == baseline.cost:
            return None
        return tuning_space.suggest_preset(optuna.trial.FixedTrial(study.best_params), start)

    def _check_study(self, study: Any, folder: Path) -> None:
        """Store the settings in a new study, and refuse a study that has other ones."""
        boards = "\n\n".join(map(str, self.levels)).encode()
        ours = {
            "planner": planner_digest(),
            "version": FORMAT_VERSION,
            "levels": hashlib.sha256(boards).hexdigest(),
            "configuration": fingerprint(self.start),
            "seed": self.seed,
        }
        if study.user_attrs:
            require_same_planner(study.user_attrs.get("planner"), folder)
        for key, value in ours.items():
            if study.user_attrs.get(key, value) != value:
                raise FileError(f"{folder} holds a study with other {key}; choose another --out")
            study.set_user_attr(key, value)
        study.set_user_attr("preset", json.loads(to_json(self.start)))


def _measure(preset: Preset, levels: Sequence[Level], until: float, cap: float = math.inf) -> Score:
    score = Score()
    for level in levels:
        # There is no use in waiting for a level beyond the cap.
        limit = min(preset.time_limit, max(cap - score.cost, 0.01))
        score = _add(score, preset, level, limit)
        if score.cost > cap or time.monotonic() > until:
            break
    return score


def _add(score: Score, preset: Preset, level: Level, limit: float | None = None) -> Score:
    limited = replace(preset, time_limit=limit or preset.time_limit)
    result = run_preset(level, limited, RunOptions())
    return Score(
        score.levels + 1,
        score.solved + result.solved,
        score.seconds + result.seconds,
        score.cost + (result.seconds if result.is_conclusive else _PENALTY * limited.time_limit),
    )
