"""Gives each box a near target of its own, and keeps only the pushes that lead straight there.

On a large and open board, this leaves a small problem. Sets of cells are bitboards.
"""

from dataclasses import replace
from itertools import islice, pairwise

from ..deadlocks.pruning import PrunedLevel
from ..game.bitboard import single_bits
from ..game.pushes import Push, pushes_from
from ..support.stopping import checkpoint
from .box_reachability import BoxReachability
from .matching import Matching


def with_direct_routes(pruned: PrunedLevel) -> PrunedLevel:
    """Return the level with only the pushes on each box's shortest routes to its own target."""
    reachability = BoxReachability(pruned)
    grid = reachability.grid
    pushes: set[Push] = set()
    useful = set(pruned.pushes)
    for target, box in _near_targets(reachability).items():
        # A cell is on a shortest route if its distances from both ends add up to the whole.
        outward = []
        for cells in reachability.by_distance(box):
            outward.append(cells)
            if cells & target:
                break
        inward = list(islice(reachability.by_distance(target, in_reverse=True), len(outward)))
        route = [grid.cells(a & b) for a, b in zip(outward, reversed(inward), strict=True)]
        for these, next_cells in pairwise(route):
            leaving = (push for cell in these for push in pushes_from(cell, pruned.floor))
            pushes.update(push for push in leaving if push.to in next_cells and push in useful)
    return replace(pruned, pushes=tuple(sorted(pushes)))


def _near_targets(reachability: BoxReachability) -> dict[int, int]:
    """Return the box of each target. The distance that a box may go grows until each has one."""
    spreading = {box: reachability.by_distance(box) for box in single_bits(reachability.starts)}
    within = dict.fromkeys(spreading, 0)
    matching, waiting = Matching(reachability.goals, within.__getitem__), list(spreading)
    while waiting:
        checkpoint()
        further = {box: next(cells, 0) for box, cells in spreading.items()}
        if not any(further.values()):
            break
        within |= {box: within[box] | cells for box, cells in further.items()}
        waiting = [box for box in waiting if not matching.add(box)]
    return matching.owner
