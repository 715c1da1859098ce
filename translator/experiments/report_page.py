"""Builds the web page of a comparison."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import combinations
from typing import Any

from ..errors import MissingExtraError
from ..formats.levels.entry import level_name
from ..inspection import page, plots
from ..support import tables
from ..support.text import count_of
from .answer_table import by_optimum
from .coverage import coverage_tables, misses_by_cause
from .records import Record
from .summary import Summary, is_due_to_limit, length_of, limit_advice

_MOST_PAIRS, _MOST_SEARCHES_SHOWN = 6, 3
_NOT_RECORDED = "not recorded"


def build(
    summary: Summary, records: Iterable[Record], pair: tuple[str, str] | None
) -> tuple[str, str | None]:
    """Return the page, and the reason why it has no plots if it has none."""
    without_plots = None
    try:
        figures = "".join(_figures(summary, pair))
    except MissingExtraError as error:
        without_plots = f"The page has no plots: {error}"
        figures = f"<p>{escape(without_plots)}</p>"
    names, unfinished = list(summary.wins), summary.unfinished()
    title = " and ".join(names) if len(names) < 3 else f"{len(names)} configurations"
    coverage = "".join(
        _table(rows, int(rows[0][0] == "Collection")) for rows in coverage_tables(summary)
    )
    optima = _table(by_optimum(summary)) if summary.answer_columns else ""
    versions = ", ".join(f"{name} {'/'.join(sorted(v))}" for name, v in summary.versions.items())
    body = f"""\
<header><h1>{escape(title)}</h1><p>{escape(_setting(summary))}</p></header>
<main>
{f'<p id="unfinished" class="alert">{unfinished}</p>' if unfinished else ""}
<section id="setups"><h2>What was compared</h2><div class="card">{_setups(summary)}</div></section>
<section id="overview"><h2>Results</h2>{_table(summary.overview())}
{_table(summary.scores())}{_table(summary.effort())}
<p class="note">{escape(" ".join(summary.notes()))}</p></section>
{f'<section id="answers"><h2>Against the optimum</h2>{optima}</section>' if optima else ""}
<section class="row">{figures}</section>
<div class="row">
<section id="coverage"><h2>Coverage</h2>{coverage}</section>
<section id="causes"><h2>Misses by cause</h2>
{_table(misses_by_cause(summary)) if summary.misses else "<p>None.</p>"}</section>
</div>
<section id="levels"><h2>Level by level</h2></section>
</main>
<footer class="note">{escape(versions)}</footer>"""
    data = {"configs": names, "levels": _by_level(summary, records)}
    html = page.document(title, body, ["replay.css", "report.css"], "report-page.js", data)
    return html, without_plots


def _table(rows: tables.Rows, text_columns: int = 1) -> str:
    return f'<div class="card">{tables.html(rows, text_columns)}</div>'


def _setting(summary: Summary) -> str:
    moves, source = summary.experiment.get("max_moves"), summary.experiment.get("source")
    levels = count_of(summary.experiment.get("count", len(summary.kinds)), "level")
    limit = "any number of moves" if moves is None else f"at most {count_of(moves, 'move')}"
    if moves is None and any(
        setup.get("max_moves") is not None for setup in summary.setups.values()
    ):
        limit = "each configuration's own limit on moves"
    return f"{levels} from {source or 'a source that was not recorded'} · {limit}"


def _setups(summary: Summary) -> str:
    def described(config: str) -> str:
        setup = summary.setups.get(config, {})
        seconds = setup.get("time_limit", summary.experiment.get("time_limit"))
        limit = f"{seconds:g} s a level" if seconds else f"its own time limit, {_NOT_RECORDED}"
        limit = "answers, which are not timed" if config in summary.answer_columns else limit
        if setup.get("max_moves") is not None:
            limit += f", at most {count_of(setup['max_moves'], 'move')}"
        searches = setup.get("searches", [f"Its search was {_NOT_RECORDED}."])
        listed = "".join(f"<div><code>{escape(search)}</code></div>" for search in searches)
        if len(searches) > _MOST_SEARCHES_SHOWN:
            listed = f"<details><summary>{len(searches)} searches</summary>{listed}</details>"
        return f"<dt><b>{escape(config)}</b> · {limit}</dt><dd>{listed}</dd>"

    return f"<dl>{''.join(map(described, summary.wins))}</dl>"


def _figures(summary: Summary, pair: tuple[str, str] | None) -> Iterator[str]:
    def figure(kind: str, svg: str, caption: str) -> str:
        return (
            f'<figure class="card {kind}">{svg}<figcaption>{escape(caption)}</figcaption></figure>'
        )

    times = {
        config: {number: win.seconds for number, win in wins.items() if win.seconds}
        for config, wins in summary.wins.items()
        if config not in summary.answer_columns
    }
    if any(times.values()):
        svg = plots.cactus({config: list(each.values()) for config, each in times.items()})
        yield figure("cactus", svg, "Cactus plot. Higher and further left is better.")
    pairs = (
        [(pair[0], pair[1])] if pair and times.keys() >= {*pair} else list(combinations(times, 2))
    )
    for names in pairs[: max(_MOST_PAIRS, len(times) - 1)]:
        first, second = (times[name] for name in names)
        points = [(first[number], second[number]) for number in sorted(first.keys() & second)]
        caption = f"Above the line, {names[0]} is faster."
        if not points:
            caption = f"{names[0]} and {names[1]} solved no level in common."
        tried = summary.tried(names[0]) & summary.tried(names[1])
        missed = {
            f"only {names[0]} solved": tried & first.keys() - second.keys(),
            f"only {names[1]} solved": tried & second.keys() - first.keys(),
            "neither solved": tried - first.keys() - second.keys(),
        }
        if left_out := ", ".join(f"{len(ns)} that {who}" for who, ns in missed.items() if ns):
            caption += f" A miss has no time, so these are not drawn: {left_out}."
        yield figure("scatter", plots.scatter(names, points) if points else "", caption)


def _by_level(summary: Summary, records: Iterable[Record]) -> list[dict[str, Any]]:
    levels: dict[int, dict[str, Any]] = {}
    limit, columns = summary.experiment.get("max_moves"), list(summary.wins)
    for record in records:
        number, message = record["level"], record.get("message", "")
        about = {"number": number, "name": level_name(number, record["title"])}
        about |= {"board": record["board"], "boxes": record["boxes"], "runs": [None] * len(columns)}
        if limit and is_due_to_limit(record["status"], record.get("message", ""), limit):
            message += f" ({limit_advice(limit)})"
        run = {key: record.get(key) for key in ("status", "moves", "seconds", "solution")}
        run |= {"moves": length_of(record), "isCost": True} if record.get("own_rules") else {}
        run |= {"seconds": None} if record.get("is_answer") else {}
        run |= {"message": message} if message else {}
        levels.setdefault(number, about)["runs"][columns.index(record["config"])] = run
    return [levels[number] for number in sorted(levels)]
