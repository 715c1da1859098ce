"""Runs Festival, the dedicated solver that is our peer on classic levels."""

import subprocess
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from translator.formats.levels import xsb
from translator.formats.solutions.snapshots import best_solution
from translator.game.level import Level

# It crashes when it is given 10.
_ITS_OWN_LIMIT = 60


class Solved(NamedTuple):
    level: Level
    seconds: float
    solution: str


def solutions(program: Path, levels: Iterable[Level], limit: int) -> list[Solved]:
    """Those found within the limit, two levels at a time with a core for each."""
    with ThreadPoolExecutor(2) as threads:
        return list(filter(None, threads.map(partial(_solve, program, limit), levels)))


def _solve(program: Path, limit: int, level: Level) -> Solved | None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "level.xsb").write_text(xsb.write(level, "level"), encoding="utf-8")
        options = "-cores", "1", "-time", str(_ITS_OWN_LIMIT), "-out_dir", "."
        command = [str(program.absolute()), "level.xsb", *options]
        started = time.perf_counter()
        try:
            subprocess.run(command, cwd=folder, input=b"", capture_output=True, timeout=limit)
        except subprocess.TimeoutExpired:
            return None
        seconds = time.perf_counter() - started
        lines = [line for f in Path(folder).glob("*.sok") for line in f.read_text().splitlines()]
    solution = best_solution(level, [lines])
    return None if solution is None else Solved(level, seconds, solution)
