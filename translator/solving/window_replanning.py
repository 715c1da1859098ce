"""Shortens a long solution by planning again for one window of its pushes at a time."""

from dataclasses import dataclass, replace
from typing import Any

from ..config.model import Stage
from ..config.stage_kind import StageKind
from ..errors import IllegalStepError
from ..formats.solutions import lurd
from ..game.level import Level
from ..game.pushes import Push, fill_in_walks, pushes_of
from ..game.rules import Move, replay
from ..planner.limits import Limits
from .attempt import attempt
from .context import LevelContext
from .progress import Event, PlanFound, Searching
from .result import Result, Status

# With less than this, all of a window's time would be spent on starting the planner.
_LEAST_SECONDS = 0.3


@dataclass(frozen=True)
class ByWindows(StageKind):
    """A stage with the key `window`, whose value is the number of pushes in a window."""

    pushes: int

    @classmethod
    def of(cls, value: int) -> "ByWindows":
        """Return the kind for windows of this many pushes."""
        return cls(value)

    def settings(self) -> dict[str, Any]:
        """Return the key `window`."""
        return {"window": self.pushes}

    def run(self, context: LevelContext, stage: Stage, limits: Limits) -> Result:
        """Replan windows that overlap by half. A solution that fits in one is left alone."""
        size, best = self.pushes, context.best or Result(Status.GAVE_UP)
        moves, result = list(replay(context.level, best.actions)), Result(Status.GAVE_UP)
        first, pushes = 0, best.pushes or 0
        while size < pushes and first + size // 2 < pushes and not limits.is_over():
            windows = min(2 * (pushes - first) // size, int(limits.seconds_left() / _LEAST_SECONDS))
            share = limits.share_for_next([stage] * max(1, windows // 2))
            if shorter := _with_window_replanned(context, stage, share, moves, first, size):
                moves, solution = shorter, lurd.write(shorter)
                domain = best.domain or stage.domain.name
                result = Result(Status.SOLVED, solution, stage=stage.name, domain=domain)
                pushes = result.pushes or 0
                context.listen(PlanFound(result))
            first += size // 2
        return result


def _with_window_replanned(
    context: LevelContext, stage: Stage, limits: Limits, moves: list[Move], first: int, size: int
) -> list[Move] | None:
    def listen(event: Event) -> None:
        if isinstance(event, Searching):  # a plan for the window is no plan for the level
            context.listen(event)

    pushes, indexes = zip(*pushes_of(moves), strict=True)
    last = min(first + size, len(pushes))
    window = moves[indexes[first].start : indexes[last - 1].stop]
    sublevel, better = _window_as_level(context.level, window, pushes[first:last]), []
    if not sublevel.is_won:
        known = Result(Status.SOLVED, lurd.write(window))
        limits = replace(limits, max_cost=len(window) - 1 if context.measure == "moves" else None)
        part = replace(context, level=sublevel, best=known, keep=None, listen=listen)
        result = attempt(part, stage, limits)
        if not result.solved:
            return None
        better = [push for push, _ in pushes_of(replay(sublevel, result.actions))]
    spliced = [*pushes[:first], *better, *pushes[last:]]
    try:
        actions = fill_in_walks(context.level, spliced)
    except IllegalStepError:
        return None  # the new plan for the window cuts the player off from the next push
    new = list(replay(context.level, actions))
    old_score, new_score = (lurd.score(lurd.write(each), context.measure) for each in (moves, new))
    return new if new_score < old_score else None


def _window_as_level(level: Level, window: list[Move], pushes: tuple[Push, ...]) -> Level:
    """Return a window as a level of its own, in which the boxes that stand still are walls."""
    before, after = window[0].before, window[-1].after
    untouched = before.boxes.difference(push.box for push in pushes)
    boxes, targets = before.boxes - untouched, after.boxes - untouched
    return Level(level.walls | untouched, level.floor - untouched, targets, boxes, before.player)
