"""Any planner that is a program: it is given two PDDL files, and writes a plan file."""

import os
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from ...errors import ConfigError, PlannerMissingError
from .. import log as logs
from ..engine import Engine
from ..process.spawn import WORKER_FOLDER, WorkerKind
from ..process.worker.protocol import DOMAIN_FILE, PLAN_FILE, PROBLEM_FILE
from ..reproduce import Command
from ..result import PlannerResult, Termination
from ..search_strings import SearchProperties
from . import COMMAND

_FILES = {"{domain}": DOMAIN_FILE, "{problem}": PROBLEM_FILE, "{plan}": PLAN_FILE}
_MOST_PLAN_BYTES, _MOST_PLANS_READ = 10_000_000, 5


class Program(Engine):
    """A command, which is run without a shell in a folder of its own."""

    worker_kind = WorkerKind(
        COMMAND, "program", lambda: WORKER_FOLDER.parent, is_isolated=True, is_single_use=True
    )

    def __str__(self) -> str:
        return " ".join(self.command)

    def check_settings(self, domain_name: str, *, has_axioms: bool) -> None:  # noqa: ARG002
        """Require a command that gets the task, and that says where its plan goes."""
        if self.search or self.params or self.translate_options:
            raise ConfigError("a program takes no search, params or translate_options of ours")
        if not self.command or "{domain}" not in str(self) or "{problem}" not in str(self):
            raise ConfigError("a command must be a program with {domain} and {problem} after it")
        if "{plan}" not in str(self) and not self.plan_file:
            raise ConfigError(
                "the command has no {plan}, so name the file that it writes, with --plan-file or "
                "plan_file"
            )
        if (file := PurePath(self.plan_file or "")).anchor or ".." in file.parts:
            raise ConfigError("the plan file must be inside the folder in which the program runs")

    def search_properties(self, *, has_axioms: bool) -> SearchProperties:  # noqa: ARG002
        """Return that nothing is known of the program's search."""
        return SearchProperties()

    def worker_arguments(self, *_: object) -> dict[str, Any]:
        """Return the command with its files filled in. Raises `PlannerMissingError`."""
        name, *arguments = self.command
        # A package's programs are beside its Python, which may be on no path.
        path = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
        if not (program := shutil.which(name, path=path)):
            raise PlannerMissingError(f"the program {name!r} is not found, or may not be run")
        words = [str(Path(program).absolute()), *map(_filled, arguments)]
        return {"words": words, "python_path": os.environ.get("PYTHONPATH")}

    def with_files(self, result: PlannerResult, folder: Path) -> PlannerResult:
        """Return the result with the texts of the last plan files, and with no claim of proof."""
        wanted = folder / _filled(self.plan_file or "{plan}")
        numbered = re.compile(re.escape(wanted.name) + r"(?:[._-](\d+))?(?:\.sol)?", re.IGNORECASE)
        found = ((numbered.fullmatch(file.name), file) for file in wanted.parent.glob("*"))
        files = sorted((int(name[1] or 0), file) for name, file in found if name and file.is_file())
        texts = tuple(_text_of(file) for _, file in files[-_MOST_PLANS_READ:])
        result = replace(result, plan=None, plan_texts=texts)
        if result.termination not in (Termination.GAVE_UP, Termination.UNREACHABLE):
            return result
        message = f"the program ended without a plan in the file {wanted.name}"
        message += f"; its log ends:\n{tail}" if (tail := logs.log_tail(result.log)) else ""
        return replace(result, termination=Termination.GAVE_UP, message=message)

    def commands_to_repeat(self, arguments: dict[str, Any]) -> list[Command]:
        """Return the command itself."""
        return [Command(arguments["words"])]


def _filled(word: str) -> str:
    for placeholder, name in _FILES.items():
        word = word.replace(placeholder, name)
    return word


def _text_of(file: Path) -> str:
    with file.open("rb") as opened:
        return opened.read(_MOST_PLAN_BYTES).decode(errors="replace")
