"""Keeps the files of a planner's run, with scripts that repeat the run by hand."""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from ..support.disk import write_whole
from . import log as logs
from .process.worker.protocol import DOMAIN_FILE, PLAN_FILE, PROBLEM_FILE
from .result import PlannerResult

REPEATED_PLAN = "repeated.plan"
_PYTHON_HEAD = (
    "import os\nimport subprocess\n\nos.chdir(os.path.dirname(os.path.abspath(__file__)))"
)
_SHELL_HEAD = '#!/bin/sh\nset -e\ncd "$(dirname "$0")"'


class Command(NamedTuple):
    """A program with its arguments, and the file that is its standard input."""

    words: list[str]
    stdin: str | None = None

    def in_python(self) -> str:
        """Return the command as a line of Python."""
        source = f", stdin=open({self.stdin!r}, 'rb')" if self.stdin else ""
        return f"subprocess.run({self.words!r}, check=True{source})"

    def in_shell(self) -> str:
        """Return the command as a line for a POSIX shell."""
        return shlex.join(self.words) + (f" < {self.stdin}" if self.stdin else "")


def keep_run(
    folder: Path, domain: str, problem: str, result: PlannerResult, commands: list[Command]
) -> None:
    """Add the PDDL, the log, the plan and the scripts to the folder in which a planner has run."""
    files = {
        **({DOMAIN_FILE: domain, PROBLEM_FILE: problem} if domain else {}),
        "planner.log": result.log,
        "repeat.py": "\n".join([_PYTHON_HEAD, *map(Command.in_python, commands), ""]),
        "repeat.sh": "\n".join([_SHELL_HEAD, *map(Command.in_shell, commands), ""]),
    }
    if sys.platform == "win32":
        python = sys.executable.replace("%", "%%")
        switch = "" if python.isascii() else "@chcp 65001 >nul\r\n"
        files["repeat.cmd"] = f'{switch}@"{python}" "%~dp0repeat.py"\r\n'
    if result.plan is not None and not (folder / PLAN_FILE).exists():
        costs = logs.action_costs(result.log, result.plan)
        files[PLAN_FILE] = plan_file(result.plan, sum(costs) if costs else None)
    for name, text in files.items():
        write_whole(folder / name, text)
    (folder / "repeat.sh").chmod(0o755)


def plan_file(plan: list[str], cost: float | None) -> str:
    """Return a plan in the format of the planning competitions."""
    total = f"{len(plan)} (unit cost)" if cost in (None, len(plan)) else f"{cost} (general cost)"
    return "\n".join([*plan, f"; cost = {total}\n"])
