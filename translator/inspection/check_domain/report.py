"""Writes a class's verdicts: a table for the teacher, and a page for each student."""

import csv
import io
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from ...support.disk import write_whole
from ...support.tables import csv_cell
from .. import page
from .submissions import Marking

TABLE_NAME = "verdicts.csv"


def write_report(folder: Path, markings: Sequence[Marking]) -> None:
    """Write the table and the pages into a folder."""
    text, taken = io.StringIO(), set[str]()
    table = csv.writer(text)
    table.writerow(["submission", "domain", "verdict", "message", "warnings", "page"])
    for marking in markings:
        name, domain = marking.submission.name, str(marking.submission.domain)
        stem = re.sub(r"[^\w.-]+", "-", name)[:100].strip(".-") or "submission"
        names = (f"{stem}{f'-{n}' if n > 1 else ''}.html" for n in range(1, len(markings) + 1))
        file = next(each for each in names if each.lower() not in taken)
        taken.add(file.lower())
        write_whole(folder / file, as_page(marking))
        row = [name, domain, marking.verdict, marking.summary, "\n".join(marking.warnings), file]
        table.writerow(map(csv_cell, row))
    write_whole(folder / TABLE_NAME, text.getvalue().encode(errors="replace"))


def as_page(marking: Marking) -> str:
    """Return one submission's verdict as a page, with any counterexample to step through."""
    title = f"{marking.submission.name}: {marking.verdict}"
    style = "good" if marking.verdict == "passed" else "bad"
    body = [
        f"<header><h1>{escape(title)}</h1><p>{escape(marking.submission.domain.name)}</p></header>",
        f'<p class="{style}">{escape(marking.summary)}</p>',
        *(f'<p class="alert">Warning: {escape(warning)}</p>' for warning in marking.warnings),
    ]
    if marking.replay:
        details = escape(marking.message.removeprefix(marking.summary).strip("\n"))
        body += [f'<pre class="card verdict">{details}</pre>', '<main id="replay"></main>']
    script = "replay-page.js" if marking.replay else "dom.js"
    return page.document(title, "\n".join(body), ["replay.css"], script, marking.replay)
