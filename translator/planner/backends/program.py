"""Any program as an engine: a planner gets two PDDL files, and a solver gets a level's file."""

import os
import re
import shutil
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from ...errors import ConfigError, PlannerMissingError
from .. import log as logs
from ..engine import Engine
from ..process.spawn import WORKER_FOLDER, WorkerKind
from ..process.worker.protocol import DOMAIN_FILE, LEVEL_FILE, PLAN_FILE, PROBLEM_FILE
from ..reproduce import Command
from ..result import PlannerResult, Termination
from ..search_strings import SearchProperties
from . import COMMAND

_FILES = {
    "{domain}": DOMAIN_FILE,
    "{problem}": PROBLEM_FILE,
    "{plan}": PLAN_FILE,
    "{level}": LEVEL_FILE,
}
_MOST_PLAN_BYTES = 20_000_000
# LPG writes this as its plan, under some comments.
_NO_SOLUTION = re.compile(r"(?:[ \t\r]*(?:;.*)?\n)*no solution\s*", re.IGNORECASE)


class Program(Engine):
    """A command, which is run without a shell in a folder of its own."""

    worker_kind = WorkerKind(
        COMMAND, "program", lambda: WORKER_FOLDER.parent, is_isolated=True, is_single_use=True
    )

    def __str__(self) -> str:
        return " ".join(self.command)

    @property
    def takes_pddl(self) -> bool:
        """Whether the command has no {level}."""
        return "{level}" not in str(self)

    def check_settings(self, domain_name: str, *, has_axioms: bool) -> None:  # noqa: ARG002
        """Require a command that gets the task, and that says where its plan goes."""
        if self.search or self.params or self.translate_options:
            raise ConfigError("a program takes no search, params or translate_options of ours")
        given = [name for name in ("{domain}", "{problem}", "{level}") if name in str(self)]
        if given not in (["{domain}", "{problem}"], ["{level}"]):
            raise ConfigError(
                "a command must be a program with {domain} and {problem} after it, or with {level}"
            )
        if not self.takes_pddl and domain_name != "step":
            raise ConfigError(
                "a command with {level} plays Sokoban, and takes no PDDL of any domain"
            )
        if self.takes_pddl and not self._has_plan_file:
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
        if self.plan_file:  # if the user has a file of that name, the word has been made absolute
            plan = self._plan_name
            arguments = [plan if _is_absolute_for(plan, word) else word for word in arguments]
        words = [str(Path(program).absolute()), *map(_filled, arguments)]
        return {"words": words, "python_path": os.environ.get("PYTHONPATH")}

    def plan_texts(self, folder: str | None, most_bytes: int) -> tuple[str, ...]:
        """Return the texts of the plan files. The shortest come first, as the likeliest best."""
        texts = []
        for size, file in self._plan_files(folder):
            if (most_bytes := most_bytes - size) < 0:
                break
            with suppress(OSError):
                texts.append(file.read_bytes().decode(errors="replace"))
        return tuple(text for text in texts if not _NO_SOLUTION.fullmatch(text[:2000]))

    def with_files(self, result: PlannerResult, folder: str | None) -> PlannerResult:
        """Return the result with the texts of the plan files, and with no claim of proof."""
        texts = self.plan_texts(folder, _MOST_PLAN_BYTES)
        result = replace(result, plan=None, plan_texts=texts)
        if not texts and any(size > _MOST_PLAN_BYTES for size, _ in self._plan_files(folder)):
            message = f"the program's plan is larger than the limit of {_MOST_PLAN_BYTES:,} bytes"
            return replace(result, termination=Termination.FAILED, message=message)
        if result.termination not in (Termination.GAVE_UP, Termination.UNREACHABLE):
            return result
        where = f"the file {self._plan_name}" if self._has_plan_file else "its output"
        message = f"the program ended without a plan in {where}"
        message = logs.with_tail(message, result.log)
        return replace(result, termination=Termination.GAVE_UP, message=message)

    def commands_to_repeat(self, arguments: dict[str, Any]) -> list[Command]:
        """Return the command itself."""
        return [Command(arguments["words"])]

    @property
    def _has_plan_file(self) -> bool:
        return "{plan}" in str(self) or bool(self.plan_file)

    @property
    def _plan_name(self) -> str:
        return str(PurePath(_filled(self.plan_file or "{plan}")))

    def _plan_files(self, folder: str | None) -> list[tuple[int, Path]]:
        """Return the plan file and any numbered ones, in the order of their sizes."""
        wanted, found = Path(folder or "", self._plan_name), []
        numbered = re.compile(re.escape(wanted.name) + r"([._-]\d+)?(\.sol)?", re.IGNORECASE)
        for file in wanted.parent.glob("*"):
            with suppress(OSError):  # the program may still be at work
                if numbered.fullmatch(file.name) and file.is_file():
                    found.append((file.stat().st_size, file))
        return sorted(found)


def _is_absolute_for(name: str, word: str) -> bool:
    return PurePath(word).is_absolute() and word.endswith(os.sep + name)


def _filled(word: str) -> str:
    for placeholder, name in _FILES.items():
        word = word.replace(placeholder, name)
    return word
