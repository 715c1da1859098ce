"""What is written about a folder of records: tables, a CSV, and one self-contained page."""

from pathlib import Path
from typing import NamedTuple

from ..errors import FileError, UsageError
from ..support import tables
from ..support.disk import write_whole
from . import records, report_page, spreadsheet
from .summary import Summary

FILE_NAME = "report.html"
TABLE_FILES = {"tables.md": "markdown", "tables.tex": "latex"}
FORMATS = {"text": tables.text, "markdown": tables.markdown, "latex": tables.latex}


class Report(NamedTuple):
    summary: Summary
    without_plots: str | None
    """Why the page has none."""


def write(folder: Path, pair: tuple[str, str] | None = None) -> Report:
    """The scatter plots are of `pair`, or of all."""
    summary = Summary(records.read(folder))
    if not summary.wins:
        raise FileError(f"{folder / records.FILE_NAME} holds no finished record")
    for name in pair or ():
        if name not in summary.wins:
            raise UsageError(f"the records have no {name!r}, only: {', '.join(summary.wins)}")
    page, without_plots = report_page.build(summary, records.read(folder), pair)
    spreadsheet.write(folder, records.read(folder))
    write_whole(folder / FILE_NAME, page)
    for name, form in TABLE_FILES.items():
        write_whole(folder / name, tables_as(form, summary) + "\n")
    return Report(summary, without_plots)


def tables_as(form: str, summary: Summary) -> str:
    table = FORMATS[form]
    parts = [table(rows, 0) for rows in summary.coverage()]
    parts += [table(summary.causes())] if summary.misses else []
    parts += table(summary.overview()), table(summary.effort())
    notes = [*summary.notes(), *filter(None, [summary.unfinished()])]
    mark = "% " if form == "latex" else ""
    return "\n\n".join([*parts, "\n".join(mark + " ".join(note.split()) for note in notes)])
