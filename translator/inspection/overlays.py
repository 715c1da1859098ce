"""What the analysis finds, in a form to lay over a board."""

from collections import defaultdict
from typing import Any

from ..analysis.carrying import Carrier
from ..analysis.cells import dead_cells
from ..analysis.guidance import Guidance
from ..analysis.packing import packing_order
from ..analysis.pruning import Rule, prune
from ..game.level import Cell, Level


def order_of_packing(level: Level, guidance: Guidance | None = None) -> dict[Cell, list[int]]:
    """For each cell, the steps that put a box there."""
    carrier = Carrier(prune(level, frozenset({Rule.DEAD_CELLS})))
    numbers = defaultdict(list)
    for number, layer in enumerate(packing_order(carrier, guidance or Guidance()), 1):
        for step in layer:
            numbers[step.cell].append(number)
    return numbers


def for_page(level: Level, order: dict[Cell, list[int]]) -> dict[str, Any]:
    labels = [[*cell, ",".join(map(str, numbers))] for cell, numbers in sorted(order.items())]
    return {"rows": level.rows(), "dead": sorted(dead_cells(level)), "order": labels}
