"""Draws plots as SVG, with matplotlib."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ..support import packages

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
_MOST_VECTOR_POINTS, _LONGEST_NAME = 1000, 40


def cactus(times: Mapping[str, Sequence[float]]) -> str:
    """Plot how many levels each configuration solves within each time for a level."""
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
        axes.legend(
            lines, [f"{_short(name)} ({len(times[name])})" for name in times], loc="lower right"
        )
        axes.set(xscale="log", xlabel="Seconds for a level", ylabel="Levels solved", ylim=(0, None))
        axes.yaxis.get_major_locator().set_params(integer=True)
        _label_plainly(axes.xaxis)
    return _element(svg)


def scatter(names: tuple[str, str], pairs: Sequence[tuple[float, float]]) -> str:
    """Plot two configurations' times against each other, with a point for each level."""
    low, high = min(map(min, pairs)) / 1.5, max(map(max, pairs)) * 1.5
    svg = io.StringIO()
    with _axes(svg, width=4.4) as axes:
        axes.plot([low, high], [low, high], color="#9aa1ad", linewidth=1)
        is_dense = len(pairs) > _MOST_VECTOR_POINTS
        axes.scatter(*zip(*pairs, strict=True), s=14, alpha=0.5, rasterized=is_dense)
        axes.set(xscale="log", yscale="log", xlim=(low, high), ylim=(low, high))
        axes.set(xlabel=f"{_short(names[0])}, seconds", ylabel=f"{_short(names[1])}, seconds")
        _label_plainly(axes.xaxis)
        _label_plainly(axes.yaxis)
    return _element(svg)


def steps(points: Sequence[tuple[int, int]], across: str, up: str) -> str:
    """Plot a step function, with a logarithmic horizontal axis."""
    svg = io.StringIO()
    with _axes(svg, width=6.2, height=3.2) as axes:
        axes.plot(*zip(*points, strict=True), drawstyle="steps-post", marker="o", markersize=3)
        axes.set(xscale="log", xlabel=across, ylabel=up)
        axes.yaxis.get_major_locator().set_params(integer=True)
        _label_plainly(axes.xaxis)
    return _element(svg)


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


@contextmanager
def _axes(svg: io.StringIO, width: float, height: float = 4.2) -> Iterator[Any]:
    with packages.require("matplotlib", "report").rc_context(_STYLE):
        figures = packages.require("matplotlib.figure", "report")
        figure = figures.Figure((width, height), layout="constrained")
        yield figure.subplots()
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(svg, format="svg", dpi=150, metadata=unsigned)


def _label_plainly(axis: Any) -> None:
    ticker = packages.require("matplotlib.ticker", "report")
    low, high = axis.get_view_interval()
    axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    axis.set_major_formatter("{x:,.10g}")
    axis.set_minor_formatter(ticker.NullFormatter())


def _element(svg: io.StringIO) -> str:
    text = svg.getvalue()
    return text[text.index("<svg") :]
