"""The analysis of a level for the pack domain, which all the stages that work on it share."""

from functools import cached_property

from ..deadlocks.pruning import PrunedLevel
from ..game.level import Cell
from ..support.shared_work import computed_once
from .box_reachability import BoxReachability
from .detours import detours
from .features import blocking_squares
from .floor_graph import FloorGraph, Side


class Analysis:
    """All that is known of a level in one direction of search, whatever the features' weights."""

    def __init__(self, pruned: PrunedLevel, backwards: bool) -> None:
        self.graph = FloorGraph(pruned, backwards=backwards)
        self.reachability = BoxReachability(pruned, backwards=backwards)
        self.shifts = sorted(self.graph.shifts())

    @cached_property
    def detours(self) -> list[tuple[Cell, Side, Side]]:
        """Each place, with two sides of it between which the player may have a long way."""
        return list(detours(self.graph, self.shifts))

    @cached_property
    def blocking_squares(self) -> list[Cell]:
        """The squares where a box would block another box's every route to a target."""
        return blocking_squares(self.reachability, self.graph)


@computed_once
def analysis_of(pruned: PrunedLevel, backwards: bool) -> Analysis:
    """Return the analysis of a level, for a search forwards or backwards."""
    return Analysis(pruned, backwards)
