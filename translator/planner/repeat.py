"""Keeps a run's files, with a command that repeats it by hand."""

import shlex
import sys
from pathlib import Path

from .outcome import Outcome
from .worker.protocol import DOMAIN_FILE, FAST_PATH, PLAN_FILE, PROBLEM_FILE, TASK_FILE, Request

_REPEATED_PLAN = "repeated.plan"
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


def keep_run(folder: Path, request: Request, outcome: Outcome) -> None:
    """The planner has run in this folder, and left its own files there."""
    script = ["#!/bin/sh", "set -e", 'cd "$(dirname "$0")"', *_commands(request), ""]
    files = {
        DOMAIN_FILE: request["domain"],
        PROBLEM_FILE: request["problem"],
        "planner.log": outcome.log,
        "repeat.sh": "\n".join(script),
    }
    if outcome.plan is not None and request["engine"] != FAST_PATH:
        files[PLAN_FILE] = "\n".join([*outcome.plan, f"; cost = {len(outcome.plan)} (unit cost)\n"])
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    (folder / "repeat.sh").chmod(0o755)


def _commands(request: Request) -> list[str]:
    settings = request["settings"]
    if request["engine"] == FAST_PATH:
        translate = [sys.executable, "-m", "fast_downward.translate", DOMAIN_FILE, PROBLEM_FILE]
        search = ["--search", settings["search"], "--internal-plan-file", _REPEATED_PLAN]
        return [
            shlex.join([*translate, *settings["options"]]),
            f"{shlex.join([*settings['program'], *search])} < {TASK_FILE}",
        ]
    anytime = request["anytime"]
    script = _THROUGH_UNIFIED_PLANNING.format(
        mode="AnytimePlanner" if anytime else "OneshotPlanner",
        call="list(planner.get_solutions(problem))[-1]" if anytime else "planner.solve(problem)",
        engine=request["engine"],
        params=settings,
        domain=DOMAIN_FILE,
        problem=PROBLEM_FILE,
        plan=_REPEATED_PLAN,
    )
    return [f"{shlex.quote(sys.executable)} - <<'END'\n{script}END"]
