"""The order in which targets are best filled: the far end of a goal room first."""

from ..game.level import Cell, neighbours
from ..support.stopping import checkpoint
from .cells import beyond, useful_pushes

# The work grows with the floor times the targets.
MAX_WORK = 100_000


def fill_order(
    floor: frozenset[Cell], boxes: frozenset[Cell], targets: frozenset[Cell]
) -> list[set[Cell]]:
    """The targets in layers, found by peeling off those that could be filled last."""
    if len(floor) * len(targets) > MAX_WORK:
        return [set(targets)]
    filled, layers = set(targets), []
    while filled:
        checkpoint()
        free = set(floor - filled)
        reached = free & boxes
        reached |= {push.to for push in useful_pushes(free, reached, free)}
        last = {
            target
            for target in filled
            if any(near in reached and beyond(target, near) in free for near in neighbours(target))
        }
        layers.append(last or filled)
        filled = filled - layers[-1]
    return layers[::-1]
