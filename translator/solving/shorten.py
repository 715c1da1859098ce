"""Shortens a solution that the user brings, or that is stored with its level."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from ..config.load import Choice, load_preset, thorough_preset
from ..config.model import Preset
from ..errors import InvalidSolutionError, LevelError, UsageError
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd
from ..formats.solutions.snapshots import best_solution
from ..formats.store import Store
from ..game.bitboard import Bitboard
from ..game.level import Level
from ..game.pushes import fill_in_walks, pushes_of
from ..game.rules import (
    Action,
    Measure,
    Playthrough,
    actions_of,
    replay,
    require_win,
    up_to_first_win,
)
from .batch import Answer
from .portfolio import RunOptions, run_preset
from .result import Result, Status


def shortening_preset(measure: Measure, config: Choice) -> Preset:
    """Return the chosen preset, or the default for the measure, with only its `shorten` stages."""
    if measure not in get_args(Measure):
        raise UsageError(f"the measure must be moves or pushes, not {measure!r}")
    preset = load_preset(config) if config else thorough_preset(measure)
    if not preset.shorten:
        raise UsageError(f"the preset {preset.name} has no stages under `shorten`")
    return replace(preset, rounds=(), max_moves=None, shorten_for=measure)


def shorten_moves(level: Level, moves: Playthrough, preset: Preset, options: RunOptions) -> Result:
    """Shorten a solution with the preset. Raises `InvalidSolutionError` if it does not win."""
    needed = _without_loops(level, up_to_first_win(level, require_win(level, moves)))
    # Only the pushes are kept. The walks between them are filled in afresh, as for any plan.
    actions = fill_in_walks(level, (push for push, _ in pushes_of(replay(level, needed))))
    known = Result(Status.SOLVED, lurd.write(replay(level, actions)))
    return run_preset(level, preset, options, known)


def _without_loops(level: Level, moves: Playthrough) -> list[Action]:
    """Return the moves without any run of them that leads back to the state where it began."""
    grid = Bitboard(level.floor)  # a state is small as a number, and slow to hash as a set
    boxes, states = grid.bits(level.boxes), []
    for move in moves:
        states.append((move.before.player, boxes))
        if move.is_push:
            boxes ^= grid.bit(move.after.player) | grid.bit(move.action.ahead_of(move.after.player))
    last_left = {state: index for index, state in enumerate(states)}
    actions, kept, index = actions_of(moves.letters), [], 0
    while index < len(states):
        index = last_left[states[index]]
        kept.append(actions[index])
        index += 1
    return kept


def solution_to_shorten(
    entry: Entry,
    given: Callable[[Level], Playthrough] | None,
    store: Store | None,
    measure: Measure,
) -> Answer:
    """Return the solution that is given, or else the best that is stored, or why there is none."""
    try:
        level = entry.level()
        if given:
            solution: str | None = lurd.write(require_win(level, given(level)))
        else:
            stored = [best_solution(level, [entry.notes], measure)]
            stored += [store.best(level, measure)] if store else []
            solution = lurd.shortest(filter(None, stored), measure)
    except LevelError as error:
        return Answer(entry, None, Result(Status.INVALID_LEVEL, message=str(error)))
    except InvalidSolutionError as error:
        message = f"the given solution does not win: {error}"
        return Answer(entry, None, Result(Status.ERROR, message=message))
    if solution is None:
        message = "no solution that wins is stored for it"
        return Answer(entry, level, Result(Status.GAVE_UP, message=message))
    return Answer(entry, level, Result(Status.SOLVED, solution))
