"""Improves a solution that somebody brings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..config.adjust import with_limits
from ..config.load import Choice, load_preset
from ..config.model import Preset
from ..errors import UsageError
from ..formats import lurd
from ..formats.lurd import Measure
from ..formulations.walking import fill_in_walks, pushes_of
from ..game.level import Level
from ..game.rules import Move, boxes_left, replay
from ..support.text import count_of
from .result import Result
from .solver import Controls, as_level, available_cores, run_preset
from .status import Status

_USUAL_PRESETS = {"moves": "shortest", "pushes": "fewer-pushes"}


def shorten(
    level: Level | str | Any,
    solution: str,
    *,
    measure: Measure = "moves",
    config: Choice = None,
    time_limit: float | None = None,
) -> Result:
    """A solution that is no longer than the given one, which is LURD or action IDs.

    Raises a `SokobanError` if that does not win.
    """
    level = as_level(level)
    preset = with_limits(shortening_preset(measure, config), time_limit, None)
    return improve(level, lurd.play(level, solution), preset, Controls(available_cores()))


def shortening_preset(measure: Measure, config: Choice) -> Preset:
    if measure not in _USUAL_PRESETS:
        raise UsageError(f"the measure must be moves or pushes, not {measure!r}")
    preset = load_preset(config or _USUAL_PRESETS[measure])
    if not preset.shorten:
        raise UsageError(f"the preset {preset.name} has no stages under `shorten`")
    return replace(preset, rounds=(), max_moves=None, shorten_for=measure)


def improve(level: Level, moves: Sequence[Move], preset: Preset, controls: Controls) -> Result:
    if left := boxes_left(level, list(moves)):
        raise UsageError(f"the solution ends with {count_of(left, 'box')} off target")
    end = next((n for n, move in enumerate(moves, 1) if move.after.boxes == level.targets), 0)
    # A plan is its pushes. The walks between them are filled in afresh, as for any plan.
    actions = fill_in_walks(level, ((0, "", push) for push, _ in pushes_of(moves[:end])))
    known = Result(Status.SOLVED, lurd.write(replay(level, actions)))
    return run_preset(level, preset, controls, known)
