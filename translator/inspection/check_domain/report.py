"""Writes a class's verdicts: a table for the teacher, and a page for each student."""

import codecs
import csv
import io
import re
from html import escape
from itertools import chain, count
from pathlib import Path

from ...errors import FileError
from ...support.disk import write_whole
from ...support.locks import locked
from ...support.stopping import uninterrupted
from ...support.tables import csv_cell
from ...support.text import decode
from .. import page
from .marking import Marking

TABLE_NAME = "verdicts.csv"
_COLUMNS = ["submission", "domain", "verdict", "message", "warnings", "page"]
_FURTHER_COLUMNS = ["student", "student_id", "late", "plans", "unused"]
"""These are added to a table that lacks them."""
_DIFF_STYLES = {"+": "good", "-": "bad"}
_LONGEST_STEM_BYTES, _SECONDS_TO_WAIT_FOR_LOCK = 100, 30

_Row = dict[str, str]


class Report:
    """A folder with the table and the pages. The teacher's own columns and rows stay in it."""

    def __init__(self, folder: Path) -> None:
        """Open the folder. Raises `FileError` if its table could not be added to without loss."""
        self._folder, self._file = folder, folder / TABLE_NAME
        folder.mkdir(parents=True, exist_ok=True)
        header, *rows = self._read()
        for row in (dict(zip(header, cells, strict=True)) for cells in rows):
            if self._is_edited(row):
                raise self._refusal(f"what was written on {row['submission']} is edited")

    def add(self, marking: Marking) -> None:
        """Write one submission's page, and its row in place of any earlier one."""
        with uninterrupted(), locked(self._folder, self._file, _SECONDS_TO_WAIT_FOR_LOCK):
            header, *rows = self._read()
            named = [dict(zip(header, cells, strict=True)) for cells in rows]
            at = next((n for n, row in enumerate(named) if _is_about(row, marking)), len(rows))
            file = _page_name(marking, [row for n, row in enumerate(named) if n != at])
            new = _cells(marking) | {"page": str(csv_cell(file))}
            old = rows[at] if at < len(rows) else [""] * len(header)
            rows[at : at + 1] = [list(map(new.get, header, old))]
            write_whole(self._folder / file, as_page(marking))
            csv.writer(text := io.StringIO()).writerows([header, *rows])
            write_whole(self._file, self._mark + text.getvalue())

    def _read(self) -> list[list[str]]:
        """Return the table's header and its rows, all of one length."""
        data = self._file.read_bytes() if self._file.exists() else b""
        # A spreadsheet that wrote a byte-order mark needs one to read the table again.
        self._mark = "\N{BYTE ORDER MARK}" if data.startswith(codecs.BOM_UTF8) else ""
        try:
            text = io.StringIO(data.decode("utf-8-sig"), newline="")
            table = list(csv.reader(text)) or [[*_COLUMNS]]
        except (UnicodeDecodeError, csv.Error):
            raise self._refusal("it is not a CSV file in UTF-8") from None
        if missing := [name for name in _COLUMNS if table[0].count(name) != 1]:
            raise self._refusal(f"its first line must have {missing[0]} once, between commas")
        width = max(map(len, table))
        table[0] += [""] * (width - len(table[0]))
        table[0] += (name for name in _FURTHER_COLUMNS if name not in table[0])
        return [[*row, *[""] * (len(table[0]) - len(row))] for row in table]

    def _is_edited(self, row: _Row) -> bool:
        """Return whether a row says something else than the page that was written with it."""
        file = self._folder / Path(row["page"]).name
        if not (row["page"].endswith(".html") and file.is_file()):
            return False
        text = " ".join(decode(file.read_bytes()).split())
        lists = (row[name].splitlines() for name in ("warnings", "plans", "unused"))
        cells = chain([row["message"]], *lists)
        said = (" ".join(escape(cell.removeprefix("'")).split()) + "</p>" for cell in cells)
        return not all(part in text for part in (f": {escape(row['verdict'])}</h1>", *said))

    def _refusal(self, cause: str) -> FileError:
        return FileError(
            f"cannot add to {self._file} without loss: {cause}. Rename it, or choose another --out"
        )


def _cells(marking: Marking) -> _Row:
    """Return what is written in a row. The teacher may have filled in who the student is."""
    submission, domain, check, plans, unused, _ = marking
    who = submission.student, submission.student_id, "late" if submission.is_late else ""
    cells = {name: cell for name, cell in zip(_FURTHER_COLUMNS, who, strict=False) if cell}
    cells |= {"submission": submission.name, "domain": domain}
    cells |= {"verdict": check.verdict, "message": check.summary}
    for name, lines in {"warnings": check.warnings, "plans": plans, "unused": unused}.items():
        cells[name] = "\n".join(map(str, lines))
    return {name: str(csv_cell(cell)) for name, cell in cells.items()}


def _is_about(row: _Row, marking: Marking) -> bool:
    """Return whether a row is for this submission, whose folder may have been moved since."""
    domain, submission = Path(row["domain"].removeprefix("'")), marking.submission
    is_there = domain.exists() or any(each.is_file() for each in domain.parents)  # as in a zip
    if row["domain"] and is_there and not submission.student_id:
        return domain.resolve() in {Path(file.source).resolve() for file in submission.files}
    return row["submission"] == str(csv_cell(submission.name)).encode(errors="replace").decode()


def _page_name(marking: Marking, others: list[_Row]) -> str:
    """Return a name that any file system takes, and that none of the other rows has."""
    name = re.sub(r"[^\w.-]+", "-", marking.submission.name).encode()[:_LONGEST_STEM_BYTES]
    stem = name.decode(errors="ignore").strip(".-") or "submission"
    taken = {row["page"].lower() for row in others}
    names = (f"{stem}{f'-{n}' if n > 1 else ''}.html" for n in count(1))
    return next(each for each in names if each.lower() not in taken)


def as_page(marking: Marking) -> str:
    """Return one submission's verdict as a page, with any repair and counterexample."""
    submission, domain, check, plans, unused, _ = marking
    title = f"{submission.name}: {check.verdict}"
    style = {"passed": "good", "differs": "bad", "unreadable": "bad"}.get(check.verdict, "")
    body = [
        f"<header><h1>{escape(title)}</h1><p>{escape(Path(domain).name)}</p></header>",
        f'<p class="{style}">{escape(check.summary)}</p>',
        *(f'<p class="alert">Warning: {escape(warning)}</p>' for warning in check.warnings),
        *(f'<p class="{"bad" if plan.fault else ""}">{escape(str(plan))}</p>' for plan in plans),
        *(f'<p class="note">Not used: {escape(file)}</p>' for file in unused),
    ]
    if check.diff:
        lines = (
            f'<span class="{_DIFF_STYLES.get(line[:1], "")}">{escape(line)}</span>'
            for line in check.diff.split("\n")
        )
        body.append('<pre class="card verdict" id="repair">{}</pre>'.format("\n".join(lines)))
    if check.witness:
        parts = (
            f'<pre class="{"drawing" if "#" in part else ""}">{escape(part)}</pre>'
            for part in check.witness.split("\n\n")
        )
        body.append(f'<div class="card verdict" id="witness">{"".join(parts)}</div>')
    if check.replay:
        body.append('<main id="replay"></main>')
    script = "replay-page.js" if check.replay else "dom.js"
    return page.document(title, "\n".join(body), ["replay.css"], script, check.replay)
