"""The cells on which a box is in the way, or has far to go."""

from collections.abc import Collection

from ..game.level import Cell
from .carrying import Carrier, anywhere
from .floorplan import FloorPlan
from .guidance import Guidance

_PUSHES_FOR_A_POINT, _MOST_PUSHES = 4, 40


def burdens(carrier: Carrier, plan: FloorPlan, guidance: Guidance) -> dict[Cell, int]:
    """The points that a box costs on each place, other than a goal."""
    grid = carrier.grid
    points = {cell: 0 for cell in sorted(plan.places) if not grid.bit(cell) & carrier.goals}
    if guidance.blocking and not plan.is_thinned:
        for cell in _blocking(carrier, points):
            points[cell] += guidance.blocking
    for cell in points:
        points[cell] += guidance.doors * plan.is_door(cell)
        if guidance.distance:
            pushes = min(carrier.pushes_to_goal.get(grid.bit(cell).bit_length(), 0), _MOST_PUSHES)
            points[cell] += round(guidance.distance * pushes / _PUSHES_FOR_A_POINT)
    return points


def _blocking(carrier: Carrier, cells: Collection[Cell]) -> list[Cell]:
    """Those on which a box keeps another, from where that starts, off every goal."""

    def served(obstacle: int) -> int:
        free = carrier.grid.floor & ~obstacle
        return anywhere(carrier.spread(carrier.goals, free, free, in_reverse=True)) | obstacle

    starts = served(0) & carrier.starts
    return [cell for cell in cells if starts & ~served(carrier.grid.bit(cell))]
