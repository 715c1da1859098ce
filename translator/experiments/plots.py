"""The report's plots, as SVG."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ..support import extras

_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "sokoban-pddl",
    "text.parse_math": False,  # a name with a $ in it stays text
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e9e6df",
}
_DASHES = ("-", "--", "-.", ":")
_MOST_VECTOR_POINTS = 1000


def cactus(times: Mapping[str, Sequence[float]]) -> str:
    """How many levels each configuration solves, each within a given time."""
    svg = io.StringIO()
    with _axes(svg, width=6.2) as axes:
        lines = [
            axes.plot(
                sorted(seconds),
                range(1, len(seconds) + 1),
                _DASHES[index % len(_DASHES)],
                drawstyle="steps-post",
                marker="o",
                markersize=4,
                markevery=[len(seconds) - 1] if seconds else [],
            )[0]
            for index, seconds in enumerate(times.values())
        ]
        axes.legend(lines, [f"{name} ({len(times[name])})" for name in times], loc="lower right")
        axes.set(xscale="log", xlabel="Seconds for a level", ylabel="Levels solved", ylim=(0, None))
        axes.yaxis.get_major_locator().set_params(integer=True)
        _label_plainly(axes.xaxis)
    return _element(svg)


def scatter(names: tuple[str, str], pairs: Sequence[tuple[float | None, float | None]]) -> str:
    """Two configurations' times on each level. None is a miss, which is drawn at the edge."""
    known = [seconds for pair in pairs for seconds in pair if seconds]
    low, edge = min(known) / 1.5, max(known) * 2
    both = [pair for pair in pairs if None not in pair]
    missed = [(x or edge, y or edge) for x, y in pairs if None in (x, y)]
    svg = io.StringIO()
    with _axes(svg, width=4.4) as axes:
        axes.plot([low, edge], [low, edge], color="#9aa1ad", linewidth=1)
        for points, style in ((both, {"alpha": 0.45}), (missed, {"marker": "x", "c": "#b93a2f"})):
            if points:
                is_dense = len(points) > _MOST_VECTOR_POINTS
                axes.scatter(*zip(*points, strict=True), s=14, rasterized=is_dense, **style)
        axes.set(xscale="log", yscale="log", xlim=(low, edge * 1.2), ylim=(low, edge * 1.2))
        axes.set(xlabel=f"{names[0]}, seconds", ylabel=f"{names[1]}, seconds")
        _label_plainly(axes.xaxis)
        _label_plainly(axes.yaxis)
    return _element(svg)


@contextmanager
def _axes(svg: io.StringIO, width: float) -> Iterator[Any]:
    with extras.require("matplotlib", "report").rc_context(_STYLE):
        figures = extras.require("matplotlib.figure", "report")
        figure = figures.Figure((width, 4.2), layout="constrained")
        yield figure.subplots()
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(svg, format="svg", dpi=150, metadata=unsigned)


def _label_plainly(axis: Any) -> None:
    ticker = extras.require("matplotlib.ticker", "report")
    low, high = axis.get_view_interval()
    axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(ticker.NullFormatter())


def _element(svg: io.StringIO) -> str:
    text = svg.getvalue()
    return text[text.index("<svg") :]
