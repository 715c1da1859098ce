"""Keeps a run's files, with scripts that repeat it by hand."""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from ..support.disk import write_whole
from . import log as logs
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
_PYTHON_HEAD = (
    "import os\nimport subprocess\n\nos.chdir(os.path.dirname(os.path.abspath(__file__)))"
)
_SHELL_HEAD = '#!/bin/sh\nset -e\ncd "$(dirname "$0")"'


class _Command(NamedTuple):
    words: list[str]
    reads: str | None = None

    def in_python(self) -> str:
        source = f", stdin=open({self.reads!r}, 'rb')" if self.reads else ""
        return f"subprocess.run({self.words!r}, check=True{source})"

    def in_shell(self) -> str:
        return shlex.join(self.words) + (f" < {self.reads}" if self.reads else "")


def keep_run(folder: Path, request: Request, outcome: Outcome) -> None:
    """The planner has run in this folder, and left its own files there."""
    commands = _commands(request)
    files = {
        DOMAIN_FILE: request["domain"],
        PROBLEM_FILE: request["problem"],
        "planner.log": outcome.log,
        "repeat.py": "\n".join([_PYTHON_HEAD, *map(_Command.in_python, commands), ""]),
        "repeat.sh": "\n".join([_SHELL_HEAD, *map(_Command.in_shell, commands), ""]),
    }
    if sys.platform == "win32":
        python = sys.executable.replace("%", "%%")
        switch = "" if python.isascii() else "@chcp 65001 >nul\r\n"
        files["repeat.cmd"] = f'{switch}@"{python}" "%~dp0repeat.py"\r\n'
    if outcome.plan is not None and request["engine"] != FAST_PATH:
        files[PLAN_FILE] = plan_file(outcome.plan, logs.cost(outcome.log))
    for name, text in files.items():
        write_whole(folder / name, text)
    (folder / "repeat.sh").chmod(0o755)


def plan_file(plan: list[str], cost: int | None) -> str:
    is_unit = cost in (None, len(plan))
    ending = f"{len(plan)} (unit cost)" if is_unit else f"{cost} (general cost)"
    return "\n".join([*plan, f"; cost = {ending}\n"])


def _commands(request: Request) -> list[_Command]:
    settings = request["settings"]
    if request["engine"] == FAST_PATH:
        translate = [sys.executable, "-m", "fast_downward.translate", DOMAIN_FILE, PROBLEM_FILE]
        search = ["--search", settings["search"], "--internal-plan-file", _REPEATED_PLAN]
        return [
            _Command([*translate, *settings["options"]]),
            _Command([*settings["program"], *search], TASK_FILE),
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
    return [_Command([sys.executable, "-c", script])]
