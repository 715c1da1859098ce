"""Exports collections as a benchmark suite, in the layout that Downward Lab reads."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain, repeat
from pathlib import Path

from ..config.model import Preset
from ..errors import FileError, LevelError, UsageError
from ..formats.levels.entry import Entry
from ..inspection.explain.estimates import cost_unit
from ..solving.export import valid_levels, ways_to_write
from ..solving.export_folder import ExportFolder
from ..support.disk import write_whole
from ..support.tables import csv_cell
from ..support.text import decode
from .answer_key import Answer, plan_path, prove, require_unedited

MANIFEST = "manifest.csv"
_COLUMNS = [
    "collection",
    "problem",
    "source",
    "level",
    "title",
    "rows",
    "columns",
    "boxes",
    "best_cost",
    "cost_unit",
    "optimal",
    "plan",
]
_COLUMNS_WITHOUT_A_KEY = _COLUMNS[:-2]


def export_suite(
    collections: Mapping[str, Sequence[Entry]],
    preset: Preset,
    out: Path,
    on_invalid: Callable[[LevelError], None],
    time_limit: float | None = None,
) -> tuple[dict[Path, int], list[Answer]]:
    """Write a folder for each collection, the answer key and the manifest.

    Return each folder's number of problems, and the answers.
    """
    (domain, rules), *others = ways_to_write(preset)
    if others:
        raise UsageError("a suite has one domain, and this preset has several; give --domain")

    earlier = _earlier_rows(out / MANIFEST)
    folders, answers = [], list[Answer]()
    for name, entries in collections.items():
        digits = max(2, len(str(entries[-1].number)))
        names = {entry.number: f"p{entry.number:0{digits}}.pddl" for entry in entries}
        valid = list(valid_levels(entries, on_invalid))
        levels = {names[entry.number]: level for entry, level in valid}
        folder = ExportFolder(out / name, domain, rules, levels, partial(_problem_name, name))
        old = {Path(row["source"]).resolve() for row in earlier if row["collection"] == name}
        new = {Path(str(csv_cell(entry.source))).resolve() for entry, _ in valid}
        folder.require_no_loss(has_other_source=bool(old) and old.isdisjoint(new))
        folders.append(folder)
        answers += (Answer(entry, folder, names[entry.number]) for entry, _ in valid)
    own_rows = (row for row in earlier if row["collection"] in collections)
    replaced = {plan_path(out / row["collection"], row["problem"]): row for row in own_rows}
    files = {answer.file for answer in answers}
    for file in {*replaced, *files}:
        require_unedited(file)
    for folder in folders:
        folder.write()
    for file in replaced.keys() - files:
        file.unlink(missing_ok=True)
    try:
        for answer in answers:
            row = replaced.get(answer.file, {})
            answer.recall(proved=row["best_cost"] if row.get("optimal") == "True" else "")
        prove(answers, time_limit)
    finally:
        kept = (list(row.values()) for row in earlier if row["collection"] not in collections)
        rows: list[Sequence[object]] = [_COLUMNS, *kept, *(_row(each, out) for each in answers)]
        csv.writer(text := io.StringIO()).writerows(rows)
        write_whole(out / MANIFEST, text.getvalue().encode(errors="replace"))
    return {folder.path: len(folder.levels) for folder in folders}, answers


def _row(answer: Answer, out: Path) -> list[object]:
    entry, folder, level = answer.entry, answer.folder, answer.folder.levels[answer.name]
    plan = answer.file.relative_to(out).as_posix() if answer.file.is_file() else ""
    about = [folder.path.name, answer.name, entry.source, entry.number, entry.title]
    key = [answer.cost, cost_unit(folder.domain), answer.is_optimal, plan]
    return list(map(csv_cell, (*about, *level.shape, len(level.boxes), *key)))


def _problem_name(collection: str, file: str) -> str:
    return f"{collection}-{Path(file).stem}"


def _earlier_rows(manifest: Path) -> list[dict[str, str]]:
    if not manifest.exists():
        return []
    header, *rows = list(csv.reader(io.StringIO(decode(manifest.read_bytes())))) or [[]]
    if header not in (_COLUMNS, _COLUMNS_WITHOUT_A_KEY):
        raise FileError(f"{manifest} is not a suite's, and would be lost; choose another --out")
    return [dict(zip(_COLUMNS, chain(row, repeat("")), strict=False)) for row in rows if row]
