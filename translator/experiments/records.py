"""Reads and appends to runs.jsonl, which has a line of JSON for each level and configuration."""

import hashlib
import json
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import FileIO
from pathlib import Path
from typing import Any

from voluptuous import ALLOW_EXTRA, Invalid, Maybe, Or, Schema

from ..errors import FileError
from ..formats.levels.entry import Entry
from ..game.level import Level
from ..planner.backends.unified_planning import WELL_KNOWN_ENGINES
from ..support import __version__
from ..support.disk import refuse_if_input
from ..support.locks import locked
from ..support.packages import installed_version
from ..user_pddl.problem_file import task_of

FILE_NAME = "runs.jsonl"
FORMAT_VERSION = 1

Record = dict[str, Any]

_READ_BACK = Schema(
    {
        **dict.fromkeys(("config", "title", "status"), str),
        **dict.fromkeys(("size", "boxes", "moves"), Maybe(int)),
        "level": int,
        "board": Maybe(str),
        "seconds": Or(int, float),
    },
    required=True,
    extra=ALLOW_EXTRA,
)
_PACKAGES = (
    "unified-planning",
    "fast-downward.translate",
    *(f"up-{n}" for n in WELL_KNOWN_ENGINES),
)


def level_keys(entry: Entry, level: Level | None) -> Record:
    """Return the keys of a record that describe its level."""
    return {
        "level": entry.number,
        "title": entry.title,
        "size": level and (entry.size or level.size),
        "boxes": level and len(level.boxes),
        "board": level and str(level),
        **({"task": digest} if (digest := task_digest(entry)) else {}),
    }


def task_digest(entry: Entry) -> str | None:
    """Return a hash of the entry's PDDL, if that is planned as given and not as its board."""
    if not (task := task_of(entry)):
        return None
    return hashlib.sha256((task.text + task.problem()).encode()).hexdigest()[:16]


@cache
def versions() -> dict[str, str]:
    """Return the versions of Python, of this project and of the installed planners."""
    found = {name: installed_version(name) for name in _PACKAGES}
    ours = {"sokoban-pddl": __version__, "python": platform.python_version()}
    return ours | {name: version for name, version in found.items() if version}


def read(folder: Path) -> Iterator[Record]:
    """Yield a record for each trial. A later one replaces one that says "cannot start"."""
    refusals: dict[tuple[str, int], Record] = {}
    setups: Record = {}
    for record in _lines_of(folder):
        setups |= record.pop("setups", {})
        refusals.pop(trial := (record["config"], record["level"]), None)
        if record.get("cannot_start"):
            refusals[trial] = record
        else:
            yield record | ({"setups": setups} if setups else {})
            setups = {}
    for record in refusals.values():
        yield record | ({"setups": setups} if setups else {})
        setups = {}


def _lines_of(folder: Path) -> Iterator[Record]:
    """Yield the finished records. A last line that was cut off by a kill is skipped."""
    path = folder / FILE_NAME
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    yield _checked(json.loads(line))
            except (ValueError, RecursionError) as error:
                if line.endswith(b"\n"):
                    cause = "it is not JSON" if type(error) is not ValueError else error
                    raise FileError(f"{path}, line {number} is not a record: {cause}") from None


def _checked(record: Any) -> Record:
    if not isinstance(record, dict) or "version" not in record:
        raise ValueError("it has no version")
    if record["version"] != FORMAT_VERSION:
        raise ValueError(
            f"it is of version {record['version']}; this release reads {FORMAT_VERSION}"
        )
    try:
        _READ_BACK(record)
    except Invalid as fault:
        raise ValueError(f"its {str(fault.path[0])!r} is missing or of the wrong type") from None
    return record


class Log:
    """The file of records, open for appending."""

    def __init__(self, file: FileIO) -> None:
        self._file = file
        self._is_repaired = False

    def append(self, record: Record) -> None:
        """Append one record, after removing a last line that was cut off."""
        rest = json.dumps({"version": FORMAT_VERSION} | record).encode() + b"\n"
        try:
            if not self._is_repaired:
                self._repair_last_line()
            while rest:
                rest = rest[self._file.write(rest) or 0 :]
        except OSError as error:
            raise FileError(
                f"cannot write {self._file.name}: {error.strerror}. The finished records are "
                "kept, and the same command goes on from them"
            ) from None

    def _repair_last_line(self) -> None:
        self._is_repaired = True
        size = Path(self._file.name).stat().st_size
        self._file.seek(max(0, size - 10_000_000))
        tail = self._file.read(size).rpartition(b"\n")[2]
        try:
            _checked(json.loads(tail))
        except ValueError:
            if tail:
                self._file.truncate(size - len(tail))
        else:
            self._file.write(b"\n")


@contextmanager
def appending(folder: Path) -> Iterator[Log]:
    """Open a folder's records for appending, and lock them against other runs."""
    refuse_if_input(folder / FILE_NAME)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = FileIO(str(folder / FILE_NAME), "a+")
    except OSError as error:
        raise FileError(f"cannot write to {folder}: {error.strerror}") from None
    with file, locked(folder / FILE_NAME, folder):
        yield Log(file)
