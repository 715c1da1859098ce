"""Finds out, before real work begins, whether a preset can run."""

from dataclasses import replace

from ..config.model import Preset, Round, Stage
from ..errors import PlannerMissingError
from ..formats.files import parse_level
from ..planner.run import prepare
from .portfolio import Controls
from .solver import run_preset
from .status import Status

SMALL_LEVEL = "######\n#@ $.#\n######"

# A refusal comes at once. A stage that is still at work after this long has been accepted.
_PATIENCE_SECONDS = 3.0
_accepted: set[Stage] = set()


def warm_up(preset: Preset, workers: int = 1) -> None:
    """Start the planners, so that no level's budget pays for that."""
    for planner in {stage.planner.engine: stage.planner for stage in preset.stages()}.values():
        prepare(planner, workers)


def get_ready(preset: Preset, jobs: int, cores: int, *, thoroughly: bool = True) -> None:
    """Before `jobs` levels at once, on `cores` cores each."""
    widest_race = max(len(round_.stages) for round_ in preset.rounds + preset.shorten)
    warm_up(preset, jobs * min(cores, widest_race))
    if thoroughly:
        check(preset)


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
        if stage not in _accepted:
            trial = Preset("check", (Round((replace(stage, max_seconds=None),)),))
            trial = replace(trial, time_limit=_PATIENCE_SECONDS)
            result = run_preset(parse_level(SMALL_LEVEL), trial, Controls(cores=1))
            if result.status is Status.ERROR:
                raise PlannerMissingError(f"{stage.name} fails on a small level: {result.message}")
            _accepted.add(stage)
