"""Draws the rows of a board as text for a terminal, or as SVG for a notebook."""

import re
from collections.abc import Sequence
from itertools import zip_longest

_CELL_PIXELS, _MOST_PIXELS = 28, 560
# What is drawn for which symbols: its colour, its width in cells, and the shape of its ends.
_STROKES = (
    ("#+", "#546278", 1.02, "square"),
    (r"\$", "#e0a348", 0.78, "square"),
    (r"\*", "#58b074", 0.78, "square"),
    ("[@+]", "#2b6fd6", 0.7, "round"),
    ("[.+]", "#d65448", 0.34, "round"),
)


def svg(rows: Sequence[str]) -> str:
    """Return SVG that needs no script or style sheet. Each run of equal cells is one stroke."""
    width, height, paths = max(map(len, rows)), len(rows), []
    for pattern, colour, thickness, ends in _STROKES:
        runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer(pattern, row))
        # Browsers draw no square ends on a stroke of no length.
        strokes = "".join(f"M{run.start()} {y}h{len(run[0]) - 1}.01" for y, run in runs)
        style = f'stroke="{colour}" stroke-width="{thickness}" stroke-linecap="{ends}"'
        paths.append(f'<path {style} d="{strokes}"/>')
    scale = min(_CELL_PIXELS, _MOST_PIXELS // max(width, height))
    size = f'width="{width * scale}" height="{height * scale}" viewBox="-.5 -.5 {width} {height}"'
    return f'<svg {size} role="img" aria-label="A Sokoban board">{"".join(paths)}</svg>'


def with_rulers(rows: Sequence[str], margin: int = 2) -> list[str]:
    """Return the rows with their numbers on the left, and the columns' numbers above."""
    columns = range(max(map(len, rows)))
    tens = "".join(" " if column % 10 else str(column // 10 % 10) for column in columns)
    units = "".join(str(column % 10) for column in columns)
    labelled = [("c", units), *((f"r{number}", row) for number, row in enumerate(rows))]
    if len(columns) > 10:
        labelled.insert(0, ("", tens))
    return [f"{label:>{margin}} {row}".rstrip() for label, row in labelled]


def side_by_side(*drawings: Sequence[str]) -> list[str]:
    """Return the lines of several drawings, set next to each other."""
    width = max(map(len, drawings[0])) + 4
    rows = zip_longest(*drawings, fillvalue="")
    return ["".join(f"{part:{width}}" for part in row).rstrip() for row in rows]
