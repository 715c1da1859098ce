"""The analysis of a level for the pack domain, which all the stages that work on it share."""

from functools import lru_cache

from ..deadlocks.pruning import PrunedLevel
from ..game.level import Cell
from .box_reachability import BoxReachability
from .detours import Obstacles
from .features import PackOptions, blocking_squares
from .floor_graph import FloorGraph
from .packing_order import PackingStep, packing_order


class Analysis:
    """All that is known of a level in one direction of search, whatever the features' weights."""

    def __init__(self, pruned: PrunedLevel, backwards: bool) -> None:
        self.graph = FloorGraph(pruned, backwards=backwards)
        self.reachability = BoxReachability(pruned, backwards=backwards)
        self.shifts = sorted(self.graph.shifts())
        self.obstacles = Obstacles(self.graph)
        self.detours = list(self.obstacles.detours())
        self.blocking_squares: list[Cell] = blocking_squares(self.reachability, self.graph)
        self._orders: dict[tuple[str, bool], list[list[PackingStep]]] = {}

    def packing_order(self, options: PackOptions) -> list[list[PackingStep]]:
        """Return the layers of the packing order that the options ask for."""
        if (key := (options.order, options.parking)) not in self._orders:
            self._orders[key] = packing_order(self.reachability, options)
        return self._orders[key]


analysis_of = lru_cache(maxsize=6)(Analysis)
