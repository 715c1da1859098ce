"""Keeps a run's files, with a command that repeats it by hand."""

import shlex
import shutil
import sys
from pathlib import Path

from .worker.protocol import (
    DOMAIN_FILE,
    FAST_PATH,
    PROBLEM_FILE,
    TASK_FILE,
    Request,
    engine_settings,
)

COMMAND_FILE = "repeat.sh"
REPEATED_PLAN = "repeated.plan"

_THROUGH_UNIFIED_PLANNING = """\
from unified_planning.io import PDDLReader, PDDLWriter
from unified_planning.shortcuts import {mode}
problem = PDDLReader().parse_problem("{domain}", "{problem}")
with {mode}(name={engine!r}, params={params!r}) as planner:
    result = {call}
print(result)
if result.plan:
    PDDLWriter(problem).write_plan(result.plan, "{plan}")
"""


def copy_run(folder: Path, destination: Path, request: Request) -> None:
    destination.mkdir(parents=True, exist_ok=True)
    for file in folder.iterdir():
        if file.is_file():
            shutil.copyfile(file, destination / file.name)
    lines = ["#!/bin/sh", "set -e", 'cd "$(dirname "$0")"', *_commands(request)]
    (destination / COMMAND_FILE).write_bytes("\n".join([*lines, ""]).encode())
    (destination / COMMAND_FILE).chmod(0o755)


def _commands(request: Request) -> list[str]:
    if request["engine"] == FAST_PATH:
        translate = [sys.executable, "-m", "fast_downward.translate", DOMAIN_FILE, PROBLEM_FILE]
        search = ["--search", request["search"] or "", "--internal-plan-file", REPEATED_PLAN]
        return [
            shlex.join([*translate, *request["translate_options"]]),
            f"{shlex.join([*request['program'], *search])} < {TASK_FILE}",
        ]
    anytime = request["anytime"]
    script = _THROUGH_UNIFIED_PLANNING.format(
        mode="AnytimePlanner" if anytime else "OneshotPlanner",
        call="list(planner.get_solutions(problem))[-1]" if anytime else "planner.solve(problem)",
        engine=request["engine"],
        params=request["params"] | engine_settings(request),
        domain=DOMAIN_FILE,
        problem=PROBLEM_FILE,
        plan=REPEATED_PLAN,
    )
    return [f"{shlex.quote(sys.executable)} - <<'END'\n{script}END"]
