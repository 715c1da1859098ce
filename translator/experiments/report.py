"""One self-contained page about a folder of records."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from ..errors import FileError, MissingExtraError, UsageError
from ..inspection.page import asset
from ..support.disk import write_whole
from ..support.text import count_of
from . import plots, records, spreadsheet
from .summary import Miss, Rows, Summary

FILE_NAME = "report.html"

# A browser does not lay out what is folded away, so even thousands of boards open at once.
_MISSES_PER_FOLD = 60


class Report(NamedTuple):
    summary: Summary
    without_plots: str | None
    """Why the page has none."""


def write(folder: Path, pair: tuple[str, str] | None = None) -> Report:
    """Write the CSV and the page. The scatter plot is of `pair`, or of the first two."""
    summary = Summary(records.read(folder))
    if not summary.wins:
        raise FileError(f"{folder / records.FILE_NAME} holds no finished record")
    for name in pair or ():
        if name not in summary.wins:
            raise UsageError(f"the records have no {name!r}, only: {', '.join(summary.wins)}")
    without_plots = None
    try:
        figures = "".join(_figures(summary, pair))
    except MissingExtraError as error:
        without_plots = f"The page has no plots: {error}"
        figures = f"<p>{escape(without_plots)}</p>"
    here = Path(__file__)
    page = Template(here.with_suffix(".html").read_text("utf-8")).substitute(
        style=asset("page.css") + here.with_suffix(".css").read_text("utf-8"),
        title=escape(" and ".join(summary.wins) if len(summary.wins) < 3 else "A comparison"),
        setting=escape(_setting(summary)),
        overview=_table(summary.overview()),
        common=count_of(len(summary.solved_by_all()), "level"),
        figures=figures,
        coverage="".join(map(_table, summary.coverage())),
        causes=_table(summary.causes()) if summary.misses else "<p>None.</p>",
        misses="".join(_folds(summary)),
        versions=escape(
            ", ".join(f"{p} {'/'.join(sorted(v))}" for p, v in summary.versions.items())
        ),
    )
    spreadsheet.write(folder, records.read(folder))
    write_whole(folder / FILE_NAME, page)
    return Report(summary, without_plots)


def _setting(summary: Summary) -> str:
    moves, seconds = (summary.experiment.get(key) for key in ("max_moves", "time_limit"))
    parts = (
        count_of(len(summary.kinds), "level"),
        "any number of moves" if moves is None else f"at most {count_of(moves, 'move')}",
        "each configuration's own time limit" if seconds is None else f"{seconds:g} s a level",
    )
    return " · ".join(parts)


def _table(rows: Rows) -> str:
    def line(cells: list[object], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    return f'<div class="card table"><table>{line(rows[0], "th")}{body}</table></div>'


def _figures(summary: Summary, pair: tuple[str, str] | None) -> Iterator[str]:
    def figure(name: str, svg: str, caption: str) -> str:
        return f'<figure id="{name}" class="card">{svg}<figcaption>{caption}</figcaption></figure>'

    times = {c: {n: win.seconds for n, win in wins.items()} for c, wins in summary.wins.items()}
    if any(times.values()):
        svg = plots.cactus({config: list(each.values()) for config, each in times.items()})
        yield figure("cactus", svg, "Cactus plot. Higher and further left is better.")
    if len(times) > 1:
        first, second = pair or list(times)[:2]
        shared = sorted(summary.tried(first) & summary.tried(second))
        points = [(times[first].get(number), times[second].get(number)) for number in shared]
        if any(map(any, points)):
            caption = f"Above the line, {escape(first)} is faster. Crosses are misses."
            yield figure("scatter", plots.scatter((first, second), points), caption)


def _folds(summary: Summary) -> Iterator[str]:
    numbers = sorted(summary.misses)
    for start in range(0, len(numbers), _MISSES_PER_FOLD):
        fold = numbers[start : start + _MISSES_PER_FOLD]
        cards = "".join(_card(number, summary.misses[number], summary) for number in fold)
        yield (
            f"<details{'' if start else ' open'}><summary>{count_of(len(fold), 'missed level')}, "
            f'from {fold[0]} to {fold[-1]}</summary><div class="misses">{cards}</div></details>'
        )


def _card(number: int, miss: Miss, summary: Summary) -> str:
    def ending(config: str) -> str:
        if win := summary.wins[config].get(number):
            return f'<b class="won">solved</b> in {count_of(win.moves, "move")}'
        status, message = miss.causes.get(config, ("not run", ""))
        return f"<b>{escape(status)}</b> {escape(message)}"

    endings = "".join(f"<p>{escape(config)}: {ending(config)}</p>" for config in summary.wins)
    title = f"Level {number} <span>{escape(miss.title)}</span>"
    drawing = _drawing(miss.board) if miss.board else ""
    return f'<div class="card"><h3>{title}</h3>{drawing}{endings}</div>'


def _drawing(board: str) -> str:
    """Each run of like cells is one thick stroke, which keeps a board to a few hundred bytes."""
    rows = board.split("\n")
    paths = []
    for kind, pattern in (
        ("wall", "#+"),
        ("box", r"\$"),
        ("home", r"\*"),
        ("player", "[@+]"),
        ("target", "[.+]"),
    ):
        runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer(pattern, row))
        # Browsers draw no square ends on a stroke of no length.
        if strokes := "".join(f"M{run.start()} {y}h{len(run[0]) - 1}.01" for y, run in runs):
            paths.append(f'<path class="{kind}" d="{strokes}"/>')
    box = f"-.5 -.5 {max(map(len, rows))} {len(rows)}"
    return f'<svg viewBox="{box}" role="img" aria-label="The board">{"".join(paths)}</svg>'
