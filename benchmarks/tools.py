"""What the benchmarks share."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from translator.formats.levels import xsb
from translator.formats.levels.files import read_levels
from translator.game.level import Cell, Level

ROOT = Path(__file__).resolve().parents[1]
COURSE, SIX_BOXES = "course-400.xsb", "course-six-boxes.xsb"
MICROBAN, BOXOBAN = "microban.xsb", "boxoban-hard-000.txt"
XSOKOBAN = "xsokoban.xsb"
_STUDIED = 10, 14, 68, 84, 105, 116, 128, 133, 159, 173
# A plain stage in the pack domain, which stays the same when `first`'s race is chosen again.
PACK_STAGE: dict[str, Any] = {
    "domain": "pack",
    "search": "let(h, goalcount(), "
    "eager(alt([pareto([h, g()]), tiebreaking([h, g()]), type_based([h, g()])])))",
    "guidance": {"packed": 6, "regions": 0, "pockets": 1},
}

Record = dict[str, Any]


class Setting(NamedTuple):
    folder: Path
    course: Path | None
    out: Path
    release: Path | None
    festival: Path | None
    ipc: Path | None
    only: str | None

    def levels(self, name: str) -> list[Level]:
        return [entry.level() for entry in read_levels(self.folder / name)]

    def fewest_moves(self, name: str) -> list[int]:
        """From an independent breadth-first search. Negative where it gave up."""
        with (self.folder / name).with_suffix(".tsv").open() as file:
            return [int(row["fewest_moves"]) for row in csv.DictReader(file, delimiter="\t")]


class Varied(NamedTuple):
    """The parts of varied.xsb."""

    for_tuning: list[Level]
    set_aside: list[Level]
    studied: list[Level]
    """Levels for tuning that Festival solves at once, and whose misses were taken apart."""


def varied_levels(setting: Setting) -> Varied:
    levels = dict(enumerate(setting.levels("varied.xsb"), 1))
    aside = [number for number in levels if number % 3 == 1 and number not in _STUDIED]
    parts = sorted(levels.keys() - aside), aside, _STUDIED
    return Varied(*([levels[number] for number in part] for part in parts))


class Timed(NamedTuple):
    """A program's lines of JSON, and its wall-clock time, start-up included."""

    records: list[Record]
    seconds: float

    def wins(self, max_moves: float = float("inf")) -> list[Record]:
        return [r for r in self.records if r["moves"] is not None and r["moves"] <= max_moves]

    def save(self, file: Path) -> None:
        file.write_text("".join(json.dumps(record) + "\n" for record in self.records))


def use_cores(count: int) -> None:
    """For this process and its children."""
    if sys.platform != "linux":
        sys.exit("The benchmarks pin themselves to cores, which takes Linux.")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-count:])


def python(
    *words: object, text: str = "", statuses: Sequence[int] = (0,), root: Path = ROOT
) -> tuple[str, float]:
    """Run Python in an empty folder, on the checkout at `root`. Gives its output and its time."""
    # Users have byte code cached, and so has every peer.
    environment = os.environ | {"PYTHONPATH": str(root.absolute()), "PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        child = subprocess.run(
            [sys.executable, *(str(w.absolute() if isinstance(w, Path) else w) for w in words)],
            input=text,
            capture_output=True,
            text=True,
            cwd=folder,
            env=environment,
        )
        seconds = time.perf_counter() - started
    if child.returncode not in statuses:
        sys.exit(child.stderr)
    return child.stdout, seconds


def on_levels(levels: Iterable[Level], *words: object, root: Path = ROOT) -> Timed:
    text = "".join(xsb.write(level, "level") for level in levels)
    output, seconds = python(*words, text=text, statuses=(0, 1), root=root)
    if not output:
        sys.exit(f"{words} gave no result")
    return Timed([json.loads(line) for line in output.splitlines()], seconds)


def solve(levels: Iterable[Level], config: object, *options: object, root: Path = ROOT) -> Timed:
    command = "-m", "translator", "solve", "-", "--json", "--config", config
    return on_levels(levels, *command, *options, root=root)


def solve_with(levels: Iterable[Level], preset: dict[str, Any], *options: object) -> Timed:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "preset.yaml")
        file.write_text(yaml.safe_dump({"version": 1, "presets": {"one": preset}}))
        return solve(levels, file, *options)


def moved(level: Level, *, mirror: bool) -> Level:
    """Mirrored left to right, or else turned clockwise."""
    height, width = level.shape

    def move(cell: Cell) -> Cell:
        return (cell[0], width - 1 - cell[1]) if mirror else (cell[1], height - 1 - cell[0])

    parts = level.walls, level.floor, level.targets, level.boxes
    walls, floor, targets, boxes = (frozenset(map(move, cells)) for cells in parts)
    return Level(walls, floor, targets, boxes, move(level.player))


def baseline(levels: Iterable[Level], time_limit: int) -> Timed:
    return on_levels(levels, "-m", "benchmarks.programs.baseline", time_limit)


def table(heading: Sequence[str], *rows: Sequence[object]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
