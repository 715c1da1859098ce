"""Starts a preset's planners, and finds out before the real work whether they can run."""

from dataclasses import replace
from pathlib import Path

from ..config.model import Preset, Round
from ..config.stage_kind import plain_kind
from ..errors import PlannerMissingError
from ..formulations.domain import Domain
from ..game.small_levels import walled_room
from ..planner.engine import Engine
from .portfolio import RunOptions, run_preset
from .result import Result, Status

_SMALL_LEVEL = walled_room("@ $.")
# A refusal comes at once, so a stage that is still at work after this long has been accepted.
_SECONDS_TO_REFUSE = 3.0

_accepted: set[tuple[Domain, Engine, Path | None]] = set()


def warm_up(preset: Preset, jobs: int = 1, cores: int = 1) -> None:
    """Start the workers for `jobs` levels on `cores` cores each, so no level's time pays for it."""
    widest_race = max(len(round_.stages) for round_ in preset.rounds + preset.shorten)
    for stage in preset.stages():
        stage.domain.prepare(preset.time_limit, preset.memory_limit)
        stage.planner.warm_up(preset.fast_downward, jobs * min(cores, widest_race))


def check_preset(preset: Preset) -> None:
    """Try each stage on a small level. Raises `PlannerMissingError` or `ConfigError`."""
    warm_up(preset)
    for stage in preset.stages():
        # A planner cannot refuse a domain's guidance, so stages that differ only in it are one.
        domain = stage.domain.with_guidance(None)
        if (key := (domain, stage.planner, preset.fast_downward)) not in _accepted:
            alone = Round((replace(stage, max_seconds=None, kind=plain_kind()),))
            trial = Preset("check", (alone,), time_limit=_SECONDS_TO_REFUSE, fast_downward=key[2])
            result = run_preset(_SMALL_LEVEL, trial, RunOptions(cores=1))
            # A wrong plan in a user's domain is reported with each level, and stops nothing.
            has_wrong_plan = domain.files and result.origin and result.origin.plan is not None
            if result.status is Status.ERROR and not has_wrong_plan:
                raise PlannerMissingError(f"{stage.name} fails on a small level: {result.message}")
            _accepted.add(key)


def try_small_level(preset: Preset) -> Result:
    """Return the whole preset's result on a small level."""
    return run_preset(_SMALL_LEVEL, preset, RunOptions(cores=1))


def solve_small_level(preset: Preset) -> Result:
    """Solve a small level with the whole preset. Raises `PlannerMissingError` if that fails."""
    check_preset(preset)
    if not (result := try_small_level(preset)).solved:
        raise PlannerMissingError(f"a small level ends in {result.status}: {result.message}")
    return result
