"""Writes the report on a folder of records: tables, a CSV file, and a self-contained page."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import FileError, UsageError
from ..solving.result import Status
from ..support import tables
from ..support.disk import refuse_if_input, whole_file, write_whole
from . import records, report_page
from .answer_table import by_optimum
from .coverage import coverage_tables, misses_by_cause
from .records import Record
from .summary import Summary

FILE_NAME = "report.html"
TABLE_FILES = {"tables.md": "markdown", "tables.tex": "latex"}
FORMATS = {"text": tables.text, "markdown": tables.markdown, "latex": tables.latex}
CSV_FILE = "results.csv"
_CSV_COLUMNS = {
    "algorithm": "config",
    "domain": "benchmark",
    "problem": "problem",
    "title": "title",
    "size": "size",
    "boxes": "boxes",
    "status": "status",
    "coverage": "coverage",
    "plan_length": "moves",
    "pushes": "pushes",
    "optimal": "optimal",
    "seconds": "seconds",
    "stage": "stage",
    "expansions": "expansions",
    "search_time": "search_time",
    "total_time": "total_time",
    "memory": "memory",
    "solution": "solution",
    "message": "message",
    "cost": "cost",
    "collection": "collection",
    "level": "level",
    "pddl_domain": "domain",
    "evaluated": "evaluated",
    "evaluations": "evaluations",
    "generated": "generated",
    "first_plan_seconds": "first_plan_seconds",
    "blocked": "blocked",
    "fewest_moves": "fewest_moves",
}


class Report(NamedTuple):
    """What was written about a run."""

    summary: Summary
    without_plots: str | None
    """The reason why the page has no plots, if it has none."""


def write(folder: Path, pair: tuple[str, str] | None = None) -> Report:
    """Write the report's files. The scatter plots are of `pair`, or else of every pair."""
    summary = Summary(records.read(folder))
    if not summary.wins:
        raise FileError(f"{folder / records.FILE_NAME} holds no finished record")
    for name in pair or ():
        if name not in summary.wins:
            raise UsageError(f"the records have no {name!r}, only: {', '.join(summary.wins)}")
    page, without_plots = report_page.build(summary, records.read(folder), pair)
    write_csv(folder, records.read(folder))
    write_whole(folder / FILE_NAME, page)
    for name, form in TABLE_FILES.items():
        write_whole(folder / name, tables_as(form, summary) + "\n")
    return Report(summary, without_plots)


def tables_as(form: str, summary: Summary) -> str:
    """Return the summary's tables and notes as text, Markdown or LaTeX."""
    table = FORMATS[form]
    parts = [table(rows, int(rows[0][0] == "Collection")) for rows in coverage_tables(summary)]
    parts += [table(by_optimum(summary))] if summary.answer_columns else []
    parts += [table(misses_by_cause(summary))] if summary.misses else []
    parts += table(summary.overview()), table(summary.scores()), table(summary.effort())
    notes = [*summary.notes(), *filter(None, [summary.unfinished()])]
    mark = "% " if form == "latex" else ""
    return "\n\n".join([*parts, "\n".join(mark + " ".join(note.split()) for note in notes)])


def write_csv(folder: Path, found: Iterable[Record]) -> None:
    """Write the records as CSV, under Downward Lab's column names where it has them."""
    refuse_if_input(folder / CSV_FILE)
    _require_no_added_column(folder / CSV_FILE)
    with (
        whole_file(folder / CSV_FILE) as draft,
        # Excel reads a file as UTF-8 only if it has the byte-order mark.
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        table = csv.writer(file)
        table.writerow(_CSV_COLUMNS)
        for record in found:
            flat = _flattened(record)
            table.writerow(tables.csv_cell(flat.get(key)) for key in _CSV_COLUMNS.values())


def _flattened(record: Record) -> Record:
    """Return a record with Lab's meanings, in which a domain is a set of problems."""
    flat: Record = {"problem": record["level"]} | record.get("statistics", {}) | record
    flat["benchmark"] = record.get("collection", "levels")
    flat["coverage"] = int(record["status"] == Status.SOLVED)
    if record.get("own_rules") and record["plan"]:
        flat["moves"] = len(record["plan"])
    if record.get("is_answer"):
        del flat["seconds"]
    if "evaluated" not in flat:  # earlier records have the evaluated states under the other name
        flat["evaluated"] = flat.pop("evaluations", None)
    return flat


def _require_no_added_column(file: Path) -> None:
    if file.is_file():
        with file.open(encoding="utf-8-sig", errors="replace") as table:
            names = re.findall(r'[^,;\t"\n]+', table.readline())
        if added := [name for name in names if name not in _CSV_COLUMNS]:
            raise FileError(
                f"{file} has the column {added[0]!r}, which would be lost. Rename the file, and "
                f"run: sokoban-pddl report {file.parent}"
            )
