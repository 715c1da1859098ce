"""Finds a deadlock in a level's starting position, and describes it to the user."""

from collections.abc import Collection
from typing import NamedTuple

from ..game.level import Cell, Level, cell_name, connected
from ..game.pushes import pushes_from
from .dead_squares import live_squares, useful_pushes
from .freeze import frozen_boxes

_MOST_CELLS_NAMED = 6
_BOXES = "the box at {} is", "the boxes at {} are"
_TARGETS = "the target at {}", "the targets at {}"


class Deadlock(NamedTuple):
    """The reason why a level has no solution, and the cells that show it."""

    text: str
    cells: tuple[Cell, ...]


def find_deadlock(level: Level) -> Deadlock | None:
    """Return a deadlock that shows without a search. With None, the level may still have one."""
    off_target, empty = level.boxes - level.targets, level.targets - level.boxes
    floor = connected([level.player], level.floor)
    if cells := off_target - floor:
        return _deadlock(_BOXES, cells, "out of the player's reach")
    cornered = {box for box in off_target if not pushes_from(box, floor)}
    dead = cornered or off_target - live_squares(floor, level.targets & floor)
    # If a target is walled off, every square may be dead, and the target is the better reason.
    if dead and (cornered or empty <= floor):
        subjects = "the box at {} is on a dead square", "the boxes at {} are on dead squares"
        return _deadlock(subjects, dead, "and can never reach a target")
    frozen = frozen_boxes(level)
    if cells := off_target & frozen:
        return _deadlock(_BOXES, connected(cells, frozen), "frozen, and not all on targets")
    reach = connected([level.player], floor - frozen)
    if cells := empty - {push.to for push in useful_pushes(reach, level.boxes & reach, reach)}:
        return _deadlock(_TARGETS, cells, "cannot be reached by any box")
    if cells := off_target - live_squares(reach, level.targets & reach):
        return _deadlock(_BOXES, cells, "cut off from the free targets by frozen boxes")
    return None


def _deadlock(subjects: tuple[str, str], cells: Collection[Cell], predicate: str) -> Deadlock:
    """Make a sentence about the cells. `subjects` has its singular and its plural beginning."""
    names = [cell_name(cell) for cell in sorted(cells)]
    if len(names) > _MOST_CELLS_NAMED:
        names[_MOST_CELLS_NAMED:] = [f"{len(names) - _MOST_CELLS_NAMED} more"]
    subject = subjects[0].format(names[0])
    if len(names) > 1:
        subject = subjects[1].format(f"{', '.join(names[:-1])} and {names[-1]}")
    return Deadlock(f"{subject} {predicate}", tuple(sorted(cells)))
