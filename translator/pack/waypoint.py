"""A waypoint is a position that a backward search has reached, and a forward search aims for."""

from dataclasses import replace

from ..deadlocks.pruning import prune
from ..game.bitboard import flood, shifted
from ..game.level import Cell, Level
from .box_reachability import BoxReachability
from .macro_moves import MacroMove

_STOP_COST, _SCALE = 100_000_000, 10_000


def stopping_search(most_false_goals: int, seconds: float | str = "infinity") -> str:
    """Return a greedy search that applies `stop` where the goal count is at most the given one.

    The first key is the same for all states, except that it is higher for those in which `pay`
    has been applied and the goal count is too high.
    """
    limit = _STOP_COST + _SCALE * most_false_goals + _SCALE // 2
    first_key = f"max([const({limit}), sum([g(), weight(h, {_SCALE})])])"
    return (
        f"let(h, goalcount(), lazy(tiebreaking([{first_key}, h]), "
        f"randomize_successors=true, max_time={seconds}))"
    )


def waypoint_before(level: Level, last_moves: list[MacroMove]) -> tuple[Level, Cell]:
    """Return the level whose targets are the position from which these macro moves win.

    Return also a cell that the player must be able to walk to in that position.
    """
    reachability = BoxReachability(prune(level, frozenset()), backwards=True)
    grid, boxes = reachability.grid, reachability.starts
    player = grid.floor  # a plan does not say on which side of a box the player ends
    for move in reversed(last_moves):
        lifted, dropped, free = grid.bit(move.end), grid.bit(move.start), grid.floor & ~boxes
        sides = reachability.reachable(
            lifted, flood(player & free, free, grid.width), free | lifted
        )
        pairs = zip(sides, grid.sides, strict=True)
        player = sum(shifted(dropped & cells, side) for cells, side in pairs)
        boxes = boxes & ~lifted | dropped
    regions = (region for region in grid.regions(grid.floor & ~boxes) if region & player)
    largest = max(regions, key=int.bit_count)
    return replace(level, targets=frozenset(grid.cells(boxes))), grid.cell(largest & -largest)
