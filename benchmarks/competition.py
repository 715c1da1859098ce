"""The competitions' problems: `first` against LAMA on the original encoding, one core each."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

from translator.formats.levels.files import read_levels
from translator.planner.installation import package_folder

from .tools import Setting, python, table, use_cores

_SECONDS = 5

_Run = tuple[float, int] | None
"""The seconds and the pushes, if it was solved."""


def run(setting: Setting) -> None:
    if not setting.ipc:
        sys.exit("This benchmark needs --ipc DIR.")
    use_cores(2)
    files = sorted(setting.ipc.glob("ipc-20*/domains/sokoban-sequential*/instances/*.pddl"))
    distinct = list({read_levels(file)[0].level(): file for file in files}.values())
    with ThreadPoolExecutor(2) as threads:
        runs = {
            "LAMA's first search": list(threads.map(_lama, distinct)),
            "`first`": list(threads.map(_ours, distinct)),
        }
    common = [pair for pair in zip(*runs.values(), strict=True) if all(pair)]
    rows = []
    for column, (name, results) in enumerate(runs.items()):
        seconds, pushes = zip(*(pair[column] for pair in common), strict=True)
        rows.append((name, sum(map(bool, results)), f"{geometric_mean(seconds):.2f}", sum(pushes)))
    table(("", f"Solved of {len(distinct)}", "Geometric mean, s", "Pushes"), *rows)
    print(f"{len(files)} files hold {len(distinct)} levels, of which both solved {len(common)}.")


def _lama(problem: Path) -> _Run:
    driver = (package_folder("up_fast_downward") or Path()) / "downward/fast-downward.py"
    files = (problem.parents[1] / "domain.pddl").absolute(), problem.absolute()
    command = [sys.executable, str(driver), "--alias", "lama-first", *map(str, files)]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, start_new_session=True
        ) as lama:
            try:
                cost = re.search(rb"Plan cost: (\d+)", lama.communicate(timeout=_SECONDS)[0])
            except subprocess.TimeoutExpired:
                os.killpg(lama.pid, signal.SIGKILL)
                return None
    return (time.perf_counter() - started, int(cost[1])) if cost else None


def _ours(problem: Path) -> _Run:
    # A process for each level, as LAMA has, which takes itself to have one core.
    script = (
        "import os, sys; os.sched_getaffinity = lambda _: {0}\n"
        "from translator.cli.main import main; sys.exit(main())"
    )
    options = "--config", "first", "--time-limit", _SECONDS, "--json"
    output, seconds = python("-c", script, "solve", problem, *options, statuses=(0, 1))
    pushes = json.loads(output)["pushes"]
    return (seconds, pushes) if pushes and seconds <= _SECONDS else None
