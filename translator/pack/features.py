"""The features that the pack domain's goal count adds up, their weights, and its other options."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..game.level import Cell
from .box_reachability import BoxReachability, union_of_sides
from .floor_graph import FloorGraph

_PUSHES_FOR_A_POINT, _MOST_PUSHES = 4, 40


@dataclass(frozen=True)
class PackOptions:
    """A stage's `guidance`. Each number is the weight of a feature, in points of the goal count."""

    backwards: bool = False
    """Whether to pull the boxes from the targets to where they start."""
    order: Literal["sequence", "layers", "none"] = "sequence"
    """Whether the packing order asks for one target at a time, for a layer of them, or for all."""
    parking: bool = True
    """Whether the packing order may put a box aside, to move it on later."""
    ranking: Literal["access", "passages"] = "access"
    """Whether the target that is filled last is that which most boxes reach, or is in a passage."""
    detours: bool = True
    """Whether the player may walk a long way round the box within one macro move."""
    postponing: bool = True
    """Whether a box that could be delivered may be parked instead."""
    splitting: bool = True
    """Whether a box may be parked where it keeps the player from one of its free sides."""
    patterns: bool = False
    """Whether to look for local deadlock patterns of three and four boxes before the search."""
    direct: bool = False
    """Whether each box may go only by a shortest route to a near target of its own."""
    packed: int = 4
    """Points for each step of the packing order that is not done."""
    regions: int = 1
    """Points for each region of the free floor, and for each loop in it that a box cuts."""
    pockets: int = 2
    """Points for each region that the player cannot reach."""
    stuck: int = 1
    """Points for each box that the player cannot move just now."""
    blocking: int = 1
    """Points for each box on a cell that some other box must cross."""
    doors: int = 0
    """Points for each box in a doorway."""
    distance: int = 0
    """Points for every four pushes between a box and the nearest target."""
    misplaced: int = 0
    """Points for each box that is not on a target, whatever the packing order says."""


def square_penalties(
    reachability: BoxReachability, graph: FloorGraph, blocking: Iterable[Cell], options: PackOptions
) -> dict[Cell, int]:
    """Return the points that a box costs on each place that is not a target, in reading order."""
    grid = reachability.grid
    off_target = (cell for cell in sorted(graph.places) if not grid.bit(cell) & reachability.goals)
    points = dict.fromkeys(off_target, options.misplaced)
    for cell in blocking:
        points[cell] += options.blocking
    for cell in points:
        if graph.is_door(cell):
            points[cell] += options.doors
        if options.distance:
            pushes = reachability.pushes_to_goal.get(grid.bit(cell).bit_length(), 0)
            points[cell] += round(
                options.distance * min(pushes, _MOST_PUSHES) / _PUSHES_FOR_A_POINT
            )
    return points


def blocking_squares(reachability: BoxReachability, graph: FloorGraph) -> list[Cell]:
    """Return the squares where a box would block another box's every route to a target."""
    if graph.is_thinned:  # no box is in another's way on so open a floor
        return []
    grid, goals = reachability.grid, reachability.goals
    cells = graph.places.difference(grid.cells(goals))

    def live_with(obstacle: int) -> int:
        free = grid.floor & ~obstacle
        return union_of_sides(reachability.reachable(goals, free, free, in_reverse=True)) | obstacle

    starts = live_with(0) & reachability.starts
    return [cell for cell in cells if starts & ~live_with(grid.bit(cell))]
