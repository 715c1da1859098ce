"""Writes positions as planes, which show the whole state."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..formats.observation import PLANES
from ..game.level import Level
from ..game.rules import State


def planes(level: Level, states: Sequence[State], shape: tuple[int, int]) -> NDArray[np.uint8]:
    """Return an array of the shape (states, planes, rows, columns), padded with walls."""
    array = np.zeros((len(states), len(PLANES), *shape), np.uint8)
    walls, targets, boxes, player = array.swapaxes(0, 1)
    walls[:] = 1
    rows, columns = np.transpose(list(level.floor))
    walls[:, rows, columns] = 0
    rows, columns = np.transpose(list(level.targets))
    targets[:, rows, columns] = 1
    for number, state in enumerate(states):
        player[number][state.player] = 1
        for box in state.boxes:
            boxes[number][box] = 1
    return array
