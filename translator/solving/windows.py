"""Shortens a long solution piece by piece, by planning again between two of its states."""

from dataclasses import replace

from ..analysis.cells import Push
from ..config.model import Stage
from ..errors import IllegalStepError
from ..formats import lurd
from ..formulations.walking import fill_in_walks, pushes_of
from ..game.level import Level
from ..game.rules import Move, replay
from ..planner.limits import Limits
from .attempt import Task, attempt
from .events import Event, PlanFound, Searching
from .result import Result
from .status import Status

# With less, a window's time goes on starting the planner.
_LEAST_SECONDS = 0.3


def by_windows(task: Task, stage: Stage, limits: Limits) -> Result:
    """Each window overlaps the one before by half. A solution that fits in one is left alone."""
    size, best = stage.window or 0, task.best or Result(Status.GAVE_UP)
    moves, result = list(replay(task.level, best.actions)), Result(Status.GAVE_UP)
    first, pushes = 0, best.pushes or 0
    while size < pushes and first + size // 2 < pushes and not limits.is_over():
        windows = min(2 * (pushes - first) // size, int(limits.seconds_left() / _LEAST_SECONDS))
        share = limits.for_next([stage] * max(1, windows // 2))
        if shorter := _with_window_replanned(task, stage, share, moves, first):
            moves, solution = shorter, lurd.write(shorter)
            domain = best.domain or stage.domain.formulation.name
            result = Result(Status.SOLVED, solution, stage=stage.name, domain=domain)
            pushes = result.pushes or 0
            task.listen(PlanFound(result))
        first += size // 2
    return result


def _with_window_replanned(
    task: Task, stage: Stage, limits: Limits, moves: list[Move], first: int
) -> list[Move] | None:
    def listen(event: Event) -> None:
        if isinstance(event, Searching):  # a plan for the piece is not one for the level
            task.listen(event)

    pushes, spans = zip(*pushes_of(moves), strict=True)
    last = min(first + (stage.window or 0), len(pushes))
    window = moves[spans[first].start : spans[last - 1].stop]
    piece, better = _piece(task.level, window, pushes[first:last]), []
    if not piece.is_won:
        known = Result(Status.SOLVED, lurd.write(window))
        limits = replace(limits, max_cost=len(window) - 1 if task.measure == "moves" else None)
        result = attempt(Task(piece, task.fast_downward, None, listen, known), stage, limits)
        if not result.solved:
            return None
        better = [push for push, _ in pushes_of(list(replay(piece, result.actions)))]
    spliced = [*pushes[:first], *better, *pushes[last:]]
    try:
        actions = fill_in_walks(task.level, ((0, "", push) for push in spliced))
    except IllegalStepError:
        return None  # the piece leaves the player shut off from the next push
    new = list(replay(task.level, actions))
    old_score, new_score = (lurd.score(lurd.write(each), task.measure) for each in (moves, new))
    return new if new_score < old_score else None


def _piece(level: Level, window: list[Move], pushes: tuple[Push, ...]) -> Level:
    """The window as a level of its own, in which the boxes that it does not touch are walls."""
    before, after = window[0].before, window[-1].after
    still = before.boxes.difference(push.box for push in pushes)
    boxes, targets = before.boxes - still, after.boxes - still
    return Level(level.walls | still, level.floor - still, targets, boxes, before.player)
