"""Draws a board as an array of pixels, and a solution as a GIF."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.level import Cell, Level
from ..game.rules import State
from ..support import packages

Pixels = NDArray[np.uint8]

# The colours of replay.css.
_OUTSIDE, _FLOOR, _GRID = (250, 249, 246), (241, 234, 218), (228, 219, 199)
_WALL, _MORTAR = (84, 98, 120), (66, 78, 98)
_TARGET, _PLAYER, _WHITE = (214, 84, 72), (43, 111, 214), (255, 255, 255)
_BOX, _BOX_EDGE = (224, 163, 72), (153, 101, 26)
_HOME, _HOME_EDGE = (88, 176, 116), (38, 112, 64)

_LONGEST_SIDE = 768
_SMOOTHING = 4


def draw(level: Level, state: State, shape: tuple[int, int] | None = None) -> Pixels:
    """Return an RGB image of a position, padded to `shape` cells."""
    height, width = shape or level.shape
    # Video encoders want even sides.
    side = max(4, min(48, _LONGEST_SIDE // max(height, width)) // 2 * 2)

    def tile(cell: Cell) -> Pixels:
        ground = "floor" if cell in level.floor else "wall" if cell in level.walls else "outside"
        piece = "player" if cell == state.player else "box" if cell in state.boxes else ""
        return _tile(side, ground, piece, cell in level.targets)

    rows = [np.hstack([tile((row, column)) for column in range(width)]) for row in range(height)]
    return np.vstack(rows)


def gif(level: Level, states: Sequence[State], marks: Sequence[Mapping[Cell, int]] = ()) -> bytes:
    """Return an animated GIF with a frame for each position, and any numbers on its cells."""
    pillow = packages.require("PIL.Image", "gif")
    drawing = packages.require("PIL.ImageDraw", "gif")
    # Every kind of tile is in the first frame or the last, so they give one palette for all.
    ends = pillow.fromarray(np.vstack([draw(level, states[0]), draw(level, states[-1])]))
    palette = ends.quantize(255)

    def frame(state: State, numbers: Mapping[Cell, int] | None) -> Any:
        image = pillow.fromarray(draw(level, state))
        side, pen = image.width // level.shape[1], drawing.Draw(image)
        for (row, column), number in (numbers or {}).items():
            corner = (column + 0.1) * side, (row + 0.05) * side
            pen.text(
                corner,
                str(number),
                _WHITE,
                font_size=side // 2,
                stroke_width=2,
                stroke_fill=_MORTAR,
            )
        return image.quantize(palette=palette, dither=pillow.Dither.NONE)

    frames = (frame(*pair) for pair in zip_longest(states, marks))
    pace = 180 if len(states) <= 150 else 70
    pauses = [700, *[pace] * (len(states) - 2), 1500][: len(states)]
    duration = pauses if states[1:] else pauses[0]
    file = BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=duration, loop=0)
    return file.getvalue()


@lru_cache(maxsize=64)
def _tile(side: int, ground: str, piece: str, is_target: bool) -> Pixels:
    fine = side * _SMOOTHING
    y, x = (np.mgrid[:fine, :fine] + 0.5) / fine - 0.5
    square, circle = np.maximum(abs(x), abs(y)), np.hypot(x, y)
    pixels = np.full((fine, fine, 3), _OUTSIDE, dtype=float)
    if ground != "outside":
        pixels[:] = _GRID if ground == "floor" else _MORTAR
        pixels[square < 0.48] = _FLOOR if ground == "floor" else _WALL
    if is_target:
        pixels[circle < (0.44 if piece == "player" else 0.2)] = _TARGET
        pixels[circle < (0.38 if piece == "player" else 0.1)] = _FLOOR
    if piece == "box":
        edge = _HOME_EDGE if is_target else _BOX_EDGE
        pixels[square < 0.41] = edge
        pixels[square < 0.35] = _HOME if is_target else _BOX
        pixels[(square < 0.22) & (abs(abs(x) - abs(y)) < 0.04)] = edge
    if piece == "player":
        pixels[circle < 0.33] = _PLAYER
        pixels[np.hypot(abs(x) - 0.12, y + 0.06) < 0.065] = _WHITE
    smooth = pixels.reshape(side, _SMOOTHING, side, _SMOOTHING, 3).mean(axis=(1, 3))
    return np.asarray(smooth.round(), dtype=np.uint8)
