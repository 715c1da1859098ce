"""Chooses which way up a board is, since the facts fit all of its eight images alike."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise

from ...game.level import Cell, neighbours
from ...game.rules import Action
from ..simulation import Simulation
from .layout import SYMMETRIES, Layout, Symmetry

_WORDS = {
    Action.UP: "up north top above upward n u",
    Action.DOWN: "down south bottom below downward s d",
    Action.LEFT: "left west w l",
    Action.RIGHT: "right east e r",
}
_STATES_TRIED, _ACTIONS_TRIED = 30, 8


def named_direction(text: str) -> Action | None:
    """Return the direction that a name such as move-left, dirUp or to-n mentions, if any."""
    words = re.findall(r"[a-z]+", text)
    for direction, known in _WORDS.items():
        if any(w in text if len(w) > 1 else w in words[1:2] for w in known.split()):
            return direction
    return None


def best_symmetry(simulation: Simulation, layout: Layout, objects: Iterable[str]) -> Symmetry:
    """Turn the grid so that actions such as move-left go that way, or else into reading order."""
    queue, named = [(simulation.level.player, simulation.task.init)], []
    for player, state in islice(queue, _STATES_TRIED):
        for operator in islice(simulation.task.applicable(state), _ACTIONS_TRIED):
            after = operator.applied(state)
            for cell in simulation.player_cells(neighbours(player), after & operator.adds):
                words = [word for word in operator.name if word not in layout.objects]
                named += [(_step(player, cell), way) for way in map(named_direction, words) if way]
                if (cell, after) not in queue:
                    queue.append((cell, after))
    # The player may be too hemmed in to show both axes. Facts such as (adjacent a b up) still do.
    stated = []
    for _, *words in simulation.task.static:
        cells = [layout.cells[word,] for word in words if (word,) in layout.cells]
        if len(cells) == 2:
            ways = (named_direction(word) for word in words if word not in layout.objects)
            stated += [(_step(*cells), way) for way in ways if way]
    declared = [layout.cells[name,] for name in objects if (name,) in layout.cells]

    def merit(symmetry: Symmetry) -> tuple[int, ...]:
        as_named = (
            sum(symmetry.apply(step) == way.ahead_of((0, 0)) for step, way in evidence)
            for evidence in (named, stated)
        )
        return *as_named, sum(symmetry.apply(a) < symmetry.apply(b) for a, b in pairwise(declared))

    return max(SYMMETRIES, key=merit)


def _step(first: Cell, second: Cell) -> Cell:
    return second[0] - first[0], second[1] - first[1]
