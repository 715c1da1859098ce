"""Times one stage after another on the training levels, and keeps the times in an Optuna study."""

import math
import random
import threading
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NamedTuple

from ..config.model import Preset, Round, Stage
from ..game.level import Level
from ..solving.batch import parallel
from ..solving.portfolio import RunOptions, available_cores, run_preset
from ..support import packages
from . import tuning_space
from .stone_soup import Racer, Times, choose_racers

PENALTY = 2
"""A miss counts as this many time limits: the field's PAR2 score."""
# A variant is timed with this share of a level's limit, since several must fit into that.
_SHARE_OF_THE_LIMIT = 1 / 4
# While some level is unsolved, no more time goes into one that this many stages have solved.
_ENOUGH_SOLVERS = 3
# A stage is stopped once it has taken this many times as long as the fastest on a level.
_MOST_SLOWDOWN = 8
# A variant draws one of these numbers of its choices afresh.
_CHANGES = (2, 3, 4, 6)
# Some presets have only a few variants, so the search for a new one must end.
_MOST_DRAWS = 20


class TrialReport(NamedTuple):
    """What one trial's stage achieved."""

    number: int
    levels: int
    solved: int
    new: int
    """The number of those levels that no earlier trial solved."""


@dataclass(frozen=True)
class Trials:
    """The trials of one study. `start` has the time limit that the race is built for."""

    study: Any
    start: Preset
    levels: Sequence[Level]
    seed: int

    def run_next(self, deadline: float) -> TrialReport | None:
        """Time a new stage. The first trial's deadline decides how many levels all trials get."""
        optuna, earlier = packages.require("optuna", "tune"), self._times()
        self.study.enqueue_trial(self._untried_choices())
        trial = self.study.ask()
        stage, limits = tuning_space.suggest_stage(trial, self.start), self._limits(earlier)
        seconds = self._measure(stage, limits, deadline)
        if earlier and len(seconds) < len(limits):
            self.study.tell(trial, state=optuna.trial.TrialState.FAIL)  # the budget cut it short
            return None
        if not earlier:
            self.study.set_user_attr("training_levels", len(seconds))
        times = {index: taken for index, taken in seconds.items() if taken is not None}
        trial.set_user_attr("times", list(times.items()))
        first_cost = self._cost(earlier[0] if earlier else times, list(seconds))
        self.study.tell(trial, self._cost(times, list(seconds)) / first_cost)
        new = set(times).difference(*earlier)
        return TrialReport(trial.number + 1, len(seconds), len(times), len(new))

    @property
    def training_levels(self) -> int:
        """The number of levels on which the stages are timed."""
        return int(self.study.user_attrs.get("training_levels", len(self.levels)))

    def seconds_for_a_level(self) -> float:
        """Return an estimate of the time that the starting preset needs for an average level."""
        times, levels = self._times()[0], self.training_levels
        return (sum(times.values()) + (levels - len(times)) * self.start.time_limit) / levels

    def race(self) -> list[tuple[Stage, Racer]]:
        """Return the stages of the best race that the trials so far allow, in their order."""
        optuna, finished, race = packages.require("optuna", "tune"), self.finished(), []
        for racer in self._racers():
            trial = finished[racer.number]
            stage = tuning_space.suggest_stage(optuna.trial.FixedTrial(trial.params), self.start)
            name = f"{stage.name[:60]}-{trial.number + 1}"
            race.append((replace(stage, name=name, share=None, max_seconds=racer.seconds), racer))
        return race

    def finished(self) -> list[Any]:
        """Return the Optuna trials that were not cut short."""
        return [trial for trial in self.study.trials if trial.value is not None]

    def _times(self) -> list[Times]:
        return [dict(trial.user_attrs["times"]) for trial in self.finished()]

    def _racers(self) -> list[Racer]:
        return choose_racers(self._times(), available_cores() * self.start.time_limit)

    def _untried_choices(self) -> tuning_space.Choices:
        """Draw the next stage's choices. A stage that was timed twice would gain by luck alone."""
        optuna, tried = packages.require("optuna", "tune"), [t.params for t in self.finished()]
        # Seeded afresh for each trial, so that a resumed study goes on as an unbroken one.
        rng = random.Random(f"{self.seed} {len(self.study.trials)}")
        draws = optuna.create_study(sampler=optuna.samplers.RandomSampler(rng.getrandbits(32)))
        for _ in range(_MOST_DRAWS):
            draws.enqueue_trial(self._fixed_choices(rng))
            tuning_space.suggest_stage(drawn := draws.ask(), self.start)
            if drawn.params not in tried:
                break
        return dict(drawn.params)

    def _fixed_choices(self, rng: random.Random) -> tuning_space.Choices:
        """Return the choices for a stage of the start, and later for a variant of a good stage."""
        own, finished = tuning_space.choices_of_the_start(self.start), self.finished()
        if len(finished) < len(own):
            return own[len(finished)]
        # The first variants do not depend on any timing.
        racers = self._racers() if len(finished) > len(own) + _ENOUGH_SOLVERS else []
        parent = rng.choice([finished[racer.number].params for racer in racers] or own)
        open_to_change = sorted(parent.keys() - {"stage", "as_it_is"})
        changed = rng.sample(open_to_change, min(rng.choice(_CHANGES), len(open_to_change)))
        return {key: parent[key] for key in parent.keys() - changed} | {"as_it_is": False}

    def _limits(self, earlier: list[Times]) -> dict[int, float]:
        """Return the levels that the next stage is timed on, each with its limit in seconds."""
        solvers = Counter(index for times in earlier for index in times)
        indexes: Sequence[int] = range(self.training_levels)
        if len(solvers) < len(indexes):
            indexes = [index for index in indexes if solvers[index] < _ENOUGH_SOLVERS]
        # The start's own stages get the time that they have there. Otherwise a variant would earn
        # its place with levels that the start solves a moment later, and push the start out.
        own = len(tuning_space.choices_of_the_start(self.start))
        limit = self.start.time_limit * max(
            _SHARE_OF_THE_LIMIT, 1 / own if len(earlier) < own else 0
        )
        fastest = {i: min([math.inf, *(t[i] for t in earlier if i in t)]) for i in indexes}
        return {index: min(limit, _MOST_SLOWDOWN * fastest[index]) for index in indexes}

    def _measure(
        self, stage: Stage, limits: dict[int, float], deadline: float
    ) -> dict[int, float | None]:
        """Run the stage on one level for each core. A miss has None in place of a time."""
        alone = replace(
            self.start, rounds=(Round((replace(stage, max_seconds=None),)),), shorten=()
        )

        def timed(index: int, cancel: threading.Event) -> tuple[int, float | None]:
            preset = replace(alone, time_limit=limits[index])
            result = run_preset(self.levels[index], preset, RunOptions(1, cancel=cancel))
            return index, result.seconds if result.is_conclusive else None

        found: list[tuple[int, float | None]] = []
        in_time = takewhile(lambda index: not index or time.monotonic() < deadline, limits)
        parallel(timed, in_time, available_cores(), found.append, in_order=True)
        return dict(found)

    def _cost(self, times: Times, indexes: list[int]) -> float:
        miss = PENALTY * self.start.time_limit * _SHARE_OF_THE_LIMIT
        return sum(min(times.get(index, miss), miss) for index in indexes)
