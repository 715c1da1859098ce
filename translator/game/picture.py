"""A board as SVG that needs no script and no style sheet, for a notebook."""

import re
from collections.abc import Sequence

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
    """Each run of like cells is one thick stroke."""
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
