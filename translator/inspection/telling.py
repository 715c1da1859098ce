"""A level's story as text, or as a page."""

import textwrap
from html import escape

from ..analysis.cells import dead_cells
from ..errors import MissingExtraError
from ..support import tables
from . import overlays, page, plots
from .estimates import Progress
from .story import Chapter, Story

_WIDTH, _BAR, _MOST_BARS = 96, 40, 12


def as_text(title: str, story: Story) -> str:
    parts = [title]
    for chapter in story.chapters:
        parts.append(f"{chapter.title}\n{'=' * len(chapter.title)}")
        parts += [
            textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in chapter.paragraphs
        ]
        if chapter is story.chapters[0]:
            parts.append(_drawing(story))
        if chapter.table:
            parts.append(tables.text(chapter.table, chapter.text_columns))
        if chapter.progress:
            parts.append(_bars(chapter.progress))
    return "\n\n".join(parts)


def as_page(title: str, story: Story) -> str:
    board = '<div class="card"><svg id="board" role="img" aria-label="The board"></svg></div>'
    sections = (
        f"<section><h2>{chapter.title}</h2>{_html(chapter)}{board * (not at)}</section>"
        for at, chapter in enumerate(story.chapters)
    )
    body = f"<header><h1>{escape(title)}</h1></header><main>{''.join(sections)}</main>"
    data = overlays.for_page(story.level, story.order)
    return page.document(title, body, ["explain.css"], "explain-page.js", data)


def _html(chapter: Chapter) -> str:
    parts = [f"<p>{escape(text)}</p>" for text in chapter.paragraphs]
    if chapter.table:
        parts.append(f'<div class="card">{tables.html(chapter.table, chapter.text_columns)}</div>')
    if progress := chapter.progress:
        try:
            plot = plots.steps(progress.points, "States evaluated", progress.measure)
        except MissingExtraError:
            plot = f"<pre>{escape(_bars(progress))}</pre>"
        parts.append(f'<figure id="progress" class="card">{plot}</figure>')
    return "".join(parts)


def _drawing(story: Story) -> str:
    """The board, and beside it the same with x on dead cells and the order of packing."""
    level, dead = story.level, dead_cells(story.level)
    size = len(str(max(map(max, story.order.values()), default=0)))
    size += size > 1

    def marked(cell: tuple[int, int]) -> str:
        if cell in story.order:
            return str(story.order[cell][-1]).rjust(size)
        return "#" * size if cell in level.walls else ("x" if cell in dead else " ").rjust(size)

    width = level.shape[1]
    return "\n".join(
        f"{row:{width}}    {''.join(marked((r, c)) for c in range(width))}".rstrip()
        for r, row in enumerate(level.rows())
    )


def _bars(progress: Progress) -> str:
    points = progress.points
    every = -(-len(points) // _MOST_BARS)
    most = max(states for states, _ in points) or 1
    rows = [
        [value, f"{states:,}", "#" * round(_BAR * states / most)]
        for states, value in points[::-every][::-1]
    ]
    return tables.text([[progress.measure, "States evaluated", ""], *rows], text_columns=3)
