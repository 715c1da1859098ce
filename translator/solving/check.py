"""Finds out, before real work begins, whether a preset can run."""

import time
from dataclasses import replace
from pathlib import Path

from ..config.model import Preset, Round
from ..errors import PlannerMissingError
from ..formats.files import parse_level
from ..formulations.domain import Domain
from ..planner.engines import Engine
from .solver import Controls, run_preset
from .status import Status

SMALL_LEVEL = "######\n#@ $.#\n######"

# A refusal comes at once. A stage that is still at work after this long has been accepted.
_PATIENCE_SECONDS = 3.0
_accepted: set[tuple[Domain, Engine, Path | None]] = set()


def warm_up(preset: Preset, workers: int = 1) -> None:
    """Start the planners, so that no level's budget pays for that."""
    for stage in preset.stages():
        stage.engine.prepare(preset.fast_downward, workers)


def get_ready(preset: Preset, jobs: int, cores: int, *, thoroughly: bool = True) -> float:
    """Before `jobs` levels at once, on `cores` cores each. Gives the seconds that it took."""
    started = time.monotonic()
    widest_race = max(len(round_.stages) for round_ in preset.rounds + preset.shorten)
    warm_up(preset, jobs * min(cores, widest_race))
    if thoroughly:
        check(preset)
    return time.monotonic() - started


def demonstrate(preset: Preset) -> str:
    """Solve a small level, and say so. Raises `PlannerMissingError` if that fails."""
    check(preset)
    result = run_preset(parse_level(SMALL_LEVEL), preset, Controls(cores=1))
    if not result.solved:
        raise PlannerMissingError(f"a small level ends in {result.status}: {result.message}")
    return f"solves a small level in {result.seconds:.2f} s"


def check(preset: Preset) -> None:
    """Raise `PlannerMissingError` or `ConfigError` now, rather than in the middle of a run."""
    warm_up(preset)
    for stage in preset.stages():
        # What can be refused is the domain and the engine's settings.
        if (key := (stage.domain, stage.engine, preset.fast_downward)) not in _accepted:
            alone = (Round((replace(stage, max_seconds=None, window=None),)),)
            trial = Preset("check", alone, fast_downward=preset.fast_downward)
            trial = replace(trial, time_limit=_PATIENCE_SECONDS)
            result = run_preset(parse_level(SMALL_LEVEL), trial, Controls(cores=1))
            is_wrong = stage.domain.is_edited and result.origin and result.origin.plan is not None
            if result.status is Status.ERROR and not is_wrong:  # that is for each level to tell
                raise PlannerMissingError(f"{stage.name} fails on a small level: {result.message}")
            _accepted.add(key)
