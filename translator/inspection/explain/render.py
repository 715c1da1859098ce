"""Renders an explanation as text, or as a web page."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from html import escape

from ...errors import MissingExtraError
from ...game.drawing import side_by_side
from ...game.level import Cell, Level
from ...support import tables
from .. import page, plots
from .relaxed_plan import Arrow
from .report import Explanation
from .search_curve import SearchCurve
from .section import Section

_WIDTH, _BAR, _MOST_BARS = 96, 40, 12


def as_text(title: str, explanation: Explanation) -> str:
    """Return the explanation for a terminal."""
    parts, level = [title], explanation.level
    for section in explanation.sections:
        parts.append(f"{section.title}\n{'=' * len(section.title)}")
        parts += [
            textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in section.paragraphs
        ]
        if level and section is explanation.sections[0]:
            parts.append(_drawing(level, explanation.order, set(explanation.dead)))
        if level and section.arrows:
            parts.append(_with_arrows(level, section.arrows))
        if section.table:
            parts.append(tables.text(section.table, section.text_columns))
        if section.search_curve:
            parts.append(_bars(section.search_curve))
    return "\n\n".join(parts)


def as_page(title: str, explanation: Explanation) -> str:
    """Return the explanation as a self-contained web page."""
    board = '<div class="card"><svg id="board" role="img" aria-label="The board"></svg></div>'
    parts = [f"<h2>{section.title}</h2>{_html(section)}" for section in explanation.sections]
    parts[0] += board if explanation.level else ""
    sections = (f"<section>{part}</section>" for part in parts)
    body = f"<header><h1>{escape(title)}</h1></header><main>{''.join(sections)}</main>"
    arrows = [
        {"from": start, "to": end, "kind": kind}
        for section in explanation.sections
        for start, end, kind in section.arrows
    ]
    rows, order = (
        explanation.level and explanation.level.rows(),
        page.order_labels(explanation.order),
    )
    data = {"rows": rows, "order": order, "arrows": arrows, "dead": explanation.dead}
    return page.document(title, body, ["explain.css"], "explain-page.js", data)


def _html(section: Section) -> str:
    parts = [f"<p>{escape(text)}</p>" for text in section.paragraphs]
    if section.arrows:
        parts.append(
            '<figure class="card"><svg id="relaxed" role="img" aria-label="The relaxed plan"></svg>'
            "<figcaption>Thick arrows move a box, and any thin ones the player."
            "</figcaption></figure>"
        )
    if section.lines:
        with suppress(MissingExtraError):  # the table has the same figures
            plot = plots.lines(section.lines.points, "Actions done", section.lines.unit)
            parts.append(f'<figure id="along" class="card">{plot}</figure>')
    if section.table:
        parts.append(f'<div class="card">{tables.html(section.table, section.text_columns)}</div>')
    if search_curve := section.search_curve:
        try:
            plot = plots.steps(search_curve.points, "States evaluated", search_curve.measure)
        except MissingExtraError:
            plot = f"<pre>{escape(_bars(search_curve))}</pre>"
        parts.append(f'<figure id="progress" class="card">{plot}</figure>')
    return "".join(parts)


def _drawing(level: Level, order: dict[Cell, list[int]], dead: set[Cell]) -> str:
    """Draw the board, and beside it a copy with the packing order, and x on dead squares."""
    labels = {cell: ",".join(map(str, numbers)) for cell, numbers in order.items()}
    size = max(map(len, labels.values()), default=1)
    if size > 1:
        size += 1  # so that long labels stand apart

    def marked(cell: tuple[int, int]) -> str:
        if cell in order:
            return labels[cell].rjust(size)
        return "#" * size if cell in level.walls else ("x" if cell in dead else " ").rjust(size)

    height, width = level.shape
    analysed = ["".join(marked((r, c)) for c in range(width)) for r in range(height)]
    return "\n".join(side_by_side(level.rows(), analysed) if order or dead else level.rows())


def _with_arrows(level: Level, arrows: Sequence[Arrow]) -> str:
    """Draw the board, and beside it a copy with an arrow on each cell that a box is moved off."""
    heads: dict[tuple[int, int], str] = {}
    for start, end, kind in arrows:
        if kind == "box":
            head = "^v"[end > start] if start[0] != end[0] else "<>"[end > start]
            heads[start] = "+" if start in heads else head
    marked = [
        "".join(heads.get((r, c), symbol if symbol == "#" else " ") for c, symbol in enumerate(row))
        for r, row in enumerate(level.rows())
    ]
    legend = ["", "On a +, a box goes several ways at once."] if "+" in heads.values() else []
    return "\n".join([*side_by_side(level.rows(), marked), *legend])


def _bars(search_curve: SearchCurve) -> str:
    points = search_curve.points
    every = -(-len(points) // _MOST_BARS)
    most = max(states for states, _ in points) or 1
    rows = [
        [value, f"{states:,}", "#" * round(_BAR * states / most)]
        for states, value in points[::-every][::-1]
    ]
    return tables.text([[search_curve.measure, "States evaluated", ""], *rows], text_columns=3)
