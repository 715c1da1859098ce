"""Draws plots as SVG, with matplotlib."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os.path import commonprefix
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
        labels = zip(_labels(list(times)), times.values(), strict=True)
        axes.legend(lines, [f"{label} ({len(each)})" for label, each in labels], loc="lower right")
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
        across, up = _labels(names)
        axes.set(xlabel=f"{across}, seconds", ylabel=f"{up}, seconds")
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


def lines(points: Mapping[str, Sequence[tuple[int, int]]], across: str, up: str) -> str:
    """Plot several named lines. The first is black, as the one that the others are judged by."""
    svg = io.StringIO()
    with _axes(svg, width=6.2, height=3.4) as axes:
        for index, (name, line) in enumerate(points.items()):
            style = {
                "linestyle": _DASHES[index % len(_DASHES)],
                "color": None if index else "black",
            }
            axes.plot(*zip(*line, strict=True), label=name, marker="o", markersize=3, **style)
        axes.set(xlabel=across, ylabel=up, ylim=(0, None))
        for axis in (axes.xaxis, axes.yaxis):
            axis.get_major_locator().set_params(integer=True)
        axes.legend()
    return _element(svg)


def _labels(names: Sequence[str]) -> list[str]:
    """Return labels that are short, and keep the part in which each name differs from the rest."""

    def short(name: str) -> str:
        if len(name) <= _LONGEST_NAME:
            return name
        shared = max((len(commonprefix([name, n])) for n in names if n != name), default=0)  # noqa: RUF071
        half = _LONGEST_NAME // 2
        if shared < _LONGEST_NAME - 6:
            return f"{name[: _LONGEST_NAME - 1]}…"
        start = min(shared - half // 2, len(name) - half)
        return f"{name[: half - 2]}…{name[start : start + half]}{'…' * (start + half < len(name))}"

    labels = list(map(short, names))
    if len(set(labels)) < len(labels):
        return [f"{number}: {label}" for number, label in enumerate(labels, 1)]
    return labels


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
