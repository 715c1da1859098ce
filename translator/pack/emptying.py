"""Asks the planner how to empty a goal room from which no box is free to go.

The emptying problem is a problem of pddl/pack.pddl, in the other direction than the level's own.
"""

import time
from dataclasses import replace

from ..deadlocks.pruning import PrunedLevel, PruningRule, prune
from ..errors import PlannerMissingError
from ..formulations import BUILTIN_DOMAINS
from ..formulations.plan_actions import action_name, cells_named
from ..game.bitboard import Bitboard
from ..planner.backends.fast_path import FAST_PATH, FastPath
from ..planner.installation import BUILD_IN_USE
from ..planner.limits import Limits
from ..solving.attempt import planning_task
from ..support.shared_work import computed_once
from ..support.stopping import checkpoint
from .features import PackOptions
from .goal_room import Move, Room
from .problem import PackingStep, PackProblem, Variant

# A search that empties the room mostly does so at once. The limit is on the search's CPU time.
_SEARCH = "let(h, goalcount(), lazy(pareto([h, g()]), max_time=0.6))"
# These limits are for the translation of a huge board.
_MOST_SECONDS, _MOST_MEGABYTES = 5, 1000
_GUIDANCE = PackOptions(packed=6, regions=2, pockets=0, blocking=0, postponing=False)
# A box that has left the goal room is progress, even if it cannot vanish yet.
_POINTS_FOR_A_BOX_IN_THE_ROOM = 2
# The table of pair deadlocks would take longer than the search.
_RULES = frozenset({PruningRule.DEAD_SQUARES, PruningRule.FREEZE_DEADLOCKS})


@computed_once
def plan_to_empty(pruned: PrunedLevel, room: Room, first: int, backwards: bool) -> list[Move]:
    """Return moves that take every box to a starting cell, or none if the planner finds none.

    The starting cells of `first` are used up before the others. `backwards` is the direction of the
    search that the packing order is for.
    """
    grid, domain = Bitboard(pruned.floor), BUILTIN_DOMAINS["pack"]
    sinks = room.starts & ~room.filled
    filled, starts = frozenset(grid.cells(room.filled)), frozenset(grid.cells(room.starts))
    boxes, targets = (filled, starts) if backwards else (starts, filled)
    rest = prune(replace(pruned.level, boxes=boxes, targets=targets), _RULES)
    goal_room = pruned.boxes if backwards else pruned.targets
    # The pruning drops what is walled off from the player.
    regions = grid.regions(room.player & grid.bits(rest.floor))
    variant = Variant(
        first_stands=[grid.cell(region & -region) for region in regions],
        sinks=sorted(rest.floor.intersection(grid.cells(sinks))),
        penalties=dict.fromkeys(goal_room, _POINTS_FOR_A_BOX_IN_THE_ROOM),
    )
    layers = (rest.floor.intersection(grid.cells(cells)) for cells in (first, room.starts ^ first))
    order = [[PackingStep(cell) for cell in sorted(layer)] for layer in layers if layer]
    problem = PackProblem(rest, replace(_GUIDANCE, backwards=not backwards), order, variant)
    task = planning_task(domain, problem.text(domain.info))
    limits = Limits(time.monotonic() + _MOST_SECONDS, _MOST_MEGABYTES)
    try:
        planned = FastPath(FAST_PATH, _SEARCH).plan(
            task, limits, BUILD_IN_USE.get(), watch=lambda *_: checkpoint()
        )
    except PlannerMissingError:  # PDDL can be written for a planner on another machine
        return []
    moves, lifted = [], 0
    for number, text in enumerate(planned.plan or (), 1):
        name, cell = action_name(text), grid.bit(*cells_named(number, text, 1))
        if name == "lift":
            lifted = cell
        elif name in ("deliver", "park"):
            moves.append(Move(lifted, cell, vanishes=name == "deliver" and bool(cell & sinks)))
    return moves
