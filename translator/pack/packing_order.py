"""Finds the packing order, in which the targets are filled, by emptying the filled goal room."""

from dataclasses import replace

from ..deadlocks.pruning import PrunedLevel
from ..game.bitboard import Bitboard, single_bits
from ..game.level import Cell
from ..support.shared_work import computed_once
from .analysis import analysis_of
from .emptying import plan_to_empty
from .features import PackOptions
from .goal_room import Room, RoomEmptier
from .problem import PackingOrder, PackingStep

_DEFAULTS = PackOptions()


def packing_order(pruned: PrunedLevel, options: PackOptions = _DEFAULTS) -> PackingOrder:
    """Return the packing order that the options ask for."""
    names = "backwards", "order", "parking", "ranking"
    return _order(pruned, PackOptions(**{name: getattr(options, name) for name in names}))


@computed_once
def _order(pruned: PrunedLevel, options: PackOptions) -> PackingOrder:
    """Remove the boxes that are free to go, and ask the planner about any others."""
    reachability = analysis_of(pruned, options.backwards).reachability
    if options.order == "none":
        return _played_backwards(Room(reachability.goals, 0, 0), reachability.grid)
    emptier = RoomEmptier(reachability, options)
    room = emptier.without_parking()
    if room.boxes_left and room.player and options.parking:
        # Orders that stall in the same position share a plan, however they got there.
        stalled = room._replace(history=())
        plan = plan_to_empty(pruned, stalled, emptier.sinks(room), options.backwards)
        room = emptier.following(room, plan)
        # If the planner found none, it is better that boxes vanish anywhere than that they stay.
        room = RoomEmptier(reachability, replace(options, parking=False)).cleared(room)
    return _played_backwards(room, reachability.grid)


def _played_backwards(room: Room, grid: Bitboard) -> PackingOrder:
    """Return the steps that fill the room again. The boxes that are left in it come first."""
    layers: PackingOrder = []
    journeys: dict[int, list[list[Cell]]] = {}  # by a box's cell, the later cells of its steps
    parked: list[Cell] = []
    history = [(room.filled, 0), *reversed(room.history)]
    for index, (taken, left_on) in enumerate(history):
        earlier = journeys.pop(left_on, [])
        for later_cells in earlier:
            later_cells.append(grid.cell(taken))
        parked = [cell for cell in parked if grid.bit(cell) != left_on]
        journeys |= {box: [*earlier, []] for box in single_bits(taken)}
        layers.append(
            [PackingStep(grid.cell(box), journeys[box][-1], parked) for box in single_bits(taken)]
        )
        moving_on = {source for _, source in history[index + 1 :]}
        parked = [*parked, *(grid.cell(box) for box in single_bits(taken) if box in moving_on)]
    return [layer for layer in layers if layer]
