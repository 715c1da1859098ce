"""Exports collections as a benchmark suite, in the layout that Downward Lab reads."""

import csv
import io
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from ..config.model import Preset
from ..errors import FileError, LevelError, UsageError
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd
from ..formats.solutions.snapshots import best_solution
from ..formulations.domain import Domain
from ..game.level import Level
from ..support.disk import write_whole
from ..support.tables import csv_cell
from ..support.text import decode
from .export import valid_levels, ways_to_write
from .export_folder import ExportFolder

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
]


def export_suite(
    collections: Mapping[str, Sequence[Entry]],
    preset: Preset,
    out: Path,
    on_invalid: Callable[[LevelError], None],
) -> dict[Path, int]:
    """Write a folder for each collection, and the manifest. Return each folder's problem count."""
    (domain, rules), *others = ways_to_write(preset)
    if others:
        raise UsageError("a suite has one domain, and this preset has several; give --domain")

    earlier = _earlier_rows(out / MANIFEST)
    rows, folders = [row for row in earlier if row[0] not in collections], []
    for name, entries in collections.items():
        levels, digits = {}, max(2, len(str(entries[-1].number)))
        for entry, level in valid_levels(entries, on_invalid):
            levels[file := f"p{entry.number:0{digits}}.pddl"] = level
            about = [name, file, entry.source, entry.number, entry.title]
            figures = [*level.shape, len(level.boxes), *_best_cost(entry, level, domain)]
            rows.append([str(csv_cell(value)) for value in (*about, *figures)])
        folder = ExportFolder(out / name, domain, rules, levels, partial(_problem_name, name))
        old, new = (_sources(name, table) for table in (earlier, rows))
        folder.require_no_loss(has_other_source=bool(old) and old.isdisjoint(new))
        folders.append(folder)
    for folder in folders:
        folder.write()
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *rows])
    write_whole(out / MANIFEST, text.getvalue().encode(errors="replace"))
    return {folder.path: len(folder.levels) for folder in folders}


def _problem_name(collection: str, file: str) -> str:
    return f"{collection}-{Path(file).stem}"


def _sources(collection: str, rows: list[list[str]]) -> set[Path]:
    """Return the level files that the manifest's rows name for a collection."""
    named = {source for row in rows if row[0] == collection for source in row[2:3]}
    return {Path(source).resolve() for source in named}


def _best_cost(entry: Entry, level: Level, domain: Domain) -> tuple[int | str, str]:
    """Return what the best stored solution would cost in the domain, and the unit of that."""
    unit = domain.cost_unit
    solution = best_solution(level, [entry.notes], unit or "moves")
    return "" if solution is None else lurd.score(solution, unit or "moves")[0], unit or "moves"


def _earlier_rows(manifest: Path) -> list[list[str]]:
    if not manifest.exists():
        return []
    rows = list(csv.reader(io.StringIO(decode(manifest.read_bytes()))))
    if rows[:1] != [_COLUMNS]:
        raise FileError(f"{manifest} is not a suite's, and would be lost; choose another --out")
    return [row for row in rows[1:] if row]
