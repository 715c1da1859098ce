"""Any engine of unified-planning, chosen by its name."""

import sys
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from ...errors import ConfigError, PlannerMissingError
from .. import search_strings
from ..engine import Engine, PlanningTask
from ..installation import import_root, package_folder
from ..process.spawn import WorkerKind
from ..process.worker.protocol import DOMAIN_FILE, PROBLEM_FILE
from ..reproduce import REPEATED_PLAN, Command
from ..search_strings import SearchProperties
from .fast_path import FAST_PATH

WELL_KNOWN_ENGINES = ("fast-downward", "symk", "pyperplan", "enhsp", "tamer")
"""Each of these comes from the package up-NAME."""
_OPTIMAL_ENGINES = ("fast-downward-opt", "symk-opt", "pyperplan-opt")
_OPTIMAL = SearchProperties(complete=True, optimal=True)
_ALIASES = {"lama-first": SearchProperties(complete=True), "seq-opt-lmcut": _OPTIMAL}
_SCRIPT = """\
from unified_planning.io import PDDLReader, PDDLWriter
from unified_planning.shortcuts import {mode}
problem = PDDLReader().parse_problem("{domain}", "{problem}")
with {mode}(name={engine!r}, params={params!r}) as planner:
    result = {call}
print(result)
if result.plan:
    PDDLWriter(problem).write_plan(result.plan, "{plan}")
"""


class UnifiedPlanning(Engine):
    """An engine of unified-planning. `params` go to its constructor."""

    worker_kind = WorkerKind(
        "unified-planning", "unified", partial(import_root, "unified_planning")
    )

    def __str__(self) -> str:
        return self.name

    @property
    def takes_search(self) -> bool:
        """Whether the engine is Fast Downward."""
        return self.name == "fast-downward"

    @property
    def is_anytime(self) -> bool:
        """Whether the alias or the search string is an anytime search."""
        alias, search = self._param("alias"), self.search or self._param("search_config")
        return alias == "lama" or alias.startswith("seq-sat-") or search_strings.is_anytime(search)

    @property
    def packages(self) -> tuple[str, ...]:
        """The framework's package, and the one that the engine's name suggests."""
        return "unified-planning", f"up-{self.name.removesuffix('-opt').removesuffix('-any')}"

    @property
    def missing_package(self) -> str | None:
        """The package of a well-known engine, unless it is installed."""
        family = self.name.removesuffix("-opt")
        is_missing = family in WELL_KNOWN_ENGINES and not package_folder(f"up_{self._prefix}")
        return f"up-{family}" if is_missing else None

    def require_in(self, installed: list[str]) -> None:
        """Raise `PlannerMissingError` with the likely cure, unless the engine is installed."""
        if self.name in installed:
            return
        known, advice = sorted({FAST_PATH, *installed}), "Install its up-* package."
        if self.missing_package:
            advice = f"Run: pip install {self.missing_package}"
        elif near := get_close_matches(self.name, known, 1, 0.7):
            advice = f"Did you mean {near[0]!r}?"
        raise PlannerMissingError(
            f"the engine {self.name!r} is not installed; these are: {', '.join(known)}. {advice}"
        )

    def check_settings(self, domain_name: str, *, has_axioms: bool) -> None:
        """Refuse a domain with axioms."""
        if has_axioms:
            raise ConfigError(
                f"the {domain_name} domain has derived predicates, which unified-planning cannot "
                f"read, so it needs the engine {FAST_PATH}, not {self.name}"
            )

    def search_properties(self, *, has_axioms: bool) -> SearchProperties:
        """Return the properties of the engine's default, or of Fast Downward's search or alias."""
        if not self.search and not self.params:
            return _OPTIMAL if self.name in _OPTIMAL_ENGINES else SearchProperties(complete=True)
        if self._prefix != "fast_downward" or len(self.params) + bool(self.search) > 1:
            return SearchProperties()
        search = self.search or self._param("search_config")
        of_alias = _ALIASES.get(self._param("alias"))
        return of_alias or search_strings.search_properties(search, has_axioms=has_axioms)

    def worker_arguments(
        self, task: PlanningTask, search: str | None, _own_build: Path | None
    ) -> dict[str, Any]:
        """Return the engine's name, and its `params` with the search and the options added."""
        search = "".join((search or self._param("search_config")).split())  # a space would split it
        options = [*task.translate_options, *self.translate_options]
        added, prefix = {"search_config": search, "translate_options": options}, self._prefix
        params = {**self.params, **{f"{prefix}_{key}": v for key, v in added.items() if v}}
        # When it is asked for one plan, an engine misses the numbered plans of an anytime search.
        for key in ("alias", "search_config") if self.is_anytime else ():
            if f"{prefix}_{key}" in params:
                params[f"{prefix}_anytime_{key}"] = params.pop(f"{prefix}_{key}")
        return {"engine": self.name, "params": params, "anytime": self.is_anytime}

    def commands_to_repeat(self, arguments: dict[str, Any]) -> list[Command]:
        """Return a Python script that calls unified-planning."""
        mode, call = "OneshotPlanner", "planner.solve(problem)"
        if self.is_anytime:
            mode, call = "AnytimePlanner", "list(planner.get_solutions(problem))[-1]"
        files = {"domain": DOMAIN_FILE, "problem": PROBLEM_FILE, "plan": REPEATED_PLAN}
        script = _SCRIPT.format(mode=mode, call=call, **files, **arguments)
        return [Command([sys.executable, "-c", script])]

    @property
    def _prefix(self) -> str:
        return self.name.removesuffix("-opt").replace("-", "_")

    def _param(self, key: str) -> str:
        return str(self.params.get(f"{self._prefix}_{key}") or "")
