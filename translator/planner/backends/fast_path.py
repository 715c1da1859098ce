"""The fast path: Fast Downward's translator, kept warm, and its search program, run directly."""

import logging
import sys
from functools import cache
from pathlib import Path
from typing import Any

from ...errors import ConfigError
from .. import installation, search_strings
from ..engine import Engine, PlanningTask
from ..process.spawn import WorkerKind
from ..process.worker.protocol import DOMAIN_FILE, PROBLEM_FILE, SAS_FILE
from ..reproduce import REPEATED_PLAN, Command
from ..search_strings import SearchProperties

FAST_PATH = "fast-path"
# These are read only by the translator's own `main`, which the fast path does not run.
_INEFFECTIVE_OPTIONS = ("--relaxed", "--sas-file")


class FastPath(Engine):
    """Fast Downward without its driver script, which would cost 0.2 s for each level."""

    worker_kind = WorkerKind(FAST_PATH, "fast_path", installation.translator_root, is_isolated=True)
    needs_search = fits_in_a_bundle = True

    def __str__(self) -> str:
        return f"Fast Downward ({self.name})"

    @property
    def packages(self) -> tuple[str, ...]:
        """The packages of the search program and of the translator."""
        return "up-fast-downward", "fast-downward.translate"

    @property
    def writes_files(self) -> bool:
        """Whether the search numbers its plan files. Any other search needs no file."""
        return self.is_anytime

    def check_settings(self, domain_name: str, *, has_axioms: bool) -> None:  # noqa: ARG002
        """Require a search string, and refuse `params`."""
        if not self.search:
            raise ConfigError(f"the engine {self.name} needs a search, such as astar(blind())")
        if self.params:
            raise ConfigError(f"params are for engines of unified-planning, not for {self.name}")

    def search_properties(self, *, has_axioms: bool) -> SearchProperties:
        """Return the properties of the search string."""
        return search_strings.search_properties(self.search or "", has_axioms=has_axioms)

    def worker_arguments(
        self, task: PlanningTask, search: str | None, own_build: Path | None
    ) -> dict[str, Any]:
        """Return the search program with its search, and the translator's options."""
        _warn_of_ineffective(self.translate_options)
        return {
            "program": installation.search_command(own_build),
            "search": search,
            "options": [*task.translate_options, *self.translate_options],
            "use_patches": task.takes_patches,
        }

    def commands_to_repeat(self, arguments: dict[str, Any]) -> list[Command]:
        """Return a call of the stock translator, and one of the search program."""
        translate = [sys.executable, "-m", "fast_downward.translate", DOMAIN_FILE, PROBLEM_FILE]
        search = ["--search", arguments["search"], "--internal-plan-file", REPEATED_PLAN]
        return [
            Command([*translate, *arguments["options"]]),
            Command([*arguments["program"], *search], stdin=SAS_FILE),
        ]


@cache
def _warn_of_ineffective(options: tuple[str, ...]) -> None:
    for option in options:
        prefix = option.partition("=")[0]  # the translator accepts abbreviations
        if len(prefix) > 2 and any(name.startswith(prefix) for name in _INEFFECTIVE_OPTIONS):
            message = "translate_options: %s has no effect with the engine %s"
            logging.getLogger("sokoban_pddl").warning(message, option, FAST_PATH)
