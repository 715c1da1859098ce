"""The records as CSV, under Downward Lab's column names where it has them."""

import csv
from collections.abc import Iterable
from pathlib import Path

from ..solving.status import Status
from ..support.disk import refuse_if_input, whole_file
from .records import Record

FILE_NAME = "results.csv"

_FROM_RECORD = {
    "algorithm": "config",
    "domain": "domain",
    "problem": "level",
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
}


def write(folder: Path, records: Iterable[Record]) -> None:
    refuse_if_input(folder / FILE_NAME)
    with (
        whole_file(folder / FILE_NAME) as draft,
        # Excel reads a file as UTF-8 only if it has the byte-order mark.
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        table = csv.writer(file)
        table.writerow(_FROM_RECORD)
        for record in records:
            flat = record.get("statistics", {}) | record
            flat["coverage"] = int(record["status"] == Status.SOLVED)
            table.writerow(_inert(flat.get(key)) for key in _FROM_RECORD.values())


def _inert(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
