"""The engines. Each knows how to run, what PDDL it accepts, and what its answer proves."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from ..errors import ConfigError
from . import hints, locate, repeat, search
from .limits import Limits
from .outcome import Outcome
from .run import run, warm_up
from .search import Guarantees
from .worker.protocol import FAST_PATH, UNIFIED_PLANNING, Request

_OPTIMAL = Guarantees(complete=True, cheapest=True)
_OPTIMAL_ENGINES = ("fast-downward-opt", "symk-opt", "pyperplan-opt")
_ALIASES = {"lama-first": Guarantees(complete=True), "seq-opt-lmcut": _OPTIMAL}
# They are for the translator as a program, which the fast path does not run.
_IDLE_OPTIONS = ("--relaxed", "--sas-file")


@dataclass(frozen=True)
class Job:
    domain: str
    problem: str
    has_derived_predicates: bool = False
    takes_bound: bool = True
    """Whether the limit on cost may go into the search."""
    translate_options: tuple[str, ...] = ()
    """What the domain needs. The engine's own come after these."""
    program: Path | None = None
    """The user's own build of Fast Downward."""
    keep: Path | None = None
    """A folder in which to keep the run's files."""
    watch: Callable[[str], None] | None = None
    """Is shown the log several times a second."""
    use_patches: bool = False
    """Whether the translator may be patched, which is only for the built-in domains."""


@dataclass(frozen=True)
class Engine(ABC):
    name: str
    search: str | None = None
    translate_options: tuple[str, ...] = ()
    params: dict[str, Any] = field(default_factory=dict, hash=False)

    way: ClassVar[str]
    """The kind of worker that runs it."""
    needs_search: ClassVar[bool] = False
    fits_in_a_bundle: ClassVar[bool] = False

    def plan(self, job: Job, limits: Limits) -> Outcome:
        """Raises `ConfigError` if the planner refuses the job."""
        text = self.search
        if text and self.takes_search and job.takes_bound and limits.max_cost is not None:
            bound = limits.max_cost + 1  # bounds are strict
            text = search.with_bound(text, bound, derived=job.has_derived_predicates)
        options = [*job.translate_options, *self.translate_options]
        settings = self._settings(text, options, job.program)
        if self.way == FAST_PATH:
            settings["patch"] = job.use_patches
        request = Request(
            engine=self.name,
            domain=job.domain,
            problem=job.problem,
            settings=settings,
            anytime=self.is_anytime,
            memory_mb=limits.memory_mb,
            folder=str(job.keep.absolute()) if job.keep else None,
            keep=job.keep is not None,
        )
        try:
            outcome = run(self.way, request, limits, job.watch)
        except ConfigError as refusal:
            refusal.args = (f"{refusal}{hints.for_older_syntax(f'{text} {self.params}')}",)
            raise
        if job.keep:
            repeat.keep_run(job.keep, request, outcome)
        return outcome if text == self.search else replace(outcome, bound=limits.max_cost)

    def prepare(self, program: Path | None, workers: int = 1) -> None:
        """Have workers ready. Raises `PlannerMissingError` if the planner is not there."""
        self._settings(self.search, list(self.translate_options), program)
        warm_up(self.way, self.name, workers)

    @property
    def takes_search(self) -> bool:
        """Whether it reads Fast Downward's search strings."""
        return self.name in (FAST_PATH, "fast-downward")

    @property
    def is_anytime(self) -> bool:
        """Whether it goes on to better plans after its first."""
        return search.is_anytime(self.search or "")

    @property
    def missing_package(self) -> str | None:
        return locate.missing_package(self.name)

    @abstractmethod
    def check(self, domain: str, *, derived: bool) -> None:
        """Raise `ConfigError` if it cannot plan in this domain, as it is set up."""

    @abstractmethod
    def guarantees(self, *, derived: bool) -> Guarantees: ...

    @abstractmethod
    def _settings(self, text: str | None, options: list[str], build: Path | None) -> dict[str, Any]:
        """What its worker needs, given the search string and the translator's options."""


class FastPath(Engine):
    """Fast Downward's translator, kept warm, and its search program, started directly."""

    way, needs_search, fits_in_a_bundle = FAST_PATH, True, True

    def __str__(self) -> str:
        return f"Fast Downward ({self.name})"

    def check(self, domain: str, *, derived: bool) -> None:  # noqa: ARG002
        if not self.search:
            raise ConfigError(f"the engine {self.name} needs a search, such as astar(blind())")
        if self.params:
            raise ConfigError(f"params are for engines of unified-planning, not for {self.name}")

    def guarantees(self, *, derived: bool) -> Guarantees:
        return search.guarantees(self.search or "", derived=derived)

    def _settings(self, text: str | None, options: list[str], build: Path | None) -> dict[str, Any]:
        _warn_of_idle(self.translate_options)
        return {"program": locate.search_command(build), "search": text, "options": options}


class UnifiedPlanning(Engine):
    """Any engine of unified-planning, by name. `params` are its constructor's."""

    way = UNIFIED_PLANNING

    def __str__(self) -> str:
        return self.name

    def check(self, domain: str, *, derived: bool) -> None:
        if derived:
            raise ConfigError(
                f"the {domain} domain has derived predicates, which unified-planning cannot "
                f"read, so it needs the engine {FAST_PATH}, not {self.name}"
            )

    def guarantees(self, *, derived: bool) -> Guarantees:
        if not self.search and not self.params:
            return _OPTIMAL if self.name in _OPTIMAL_ENGINES else Guarantees(complete=True)
        if self._prefix != "fast_downward" or len(self.params) + bool(self.search) > 1:
            return Guarantees()
        text = self.search or self._param("search_config")
        return _ALIASES.get(self._param("alias")) or search.guarantees(text, derived=derived)

    @property
    def is_anytime(self) -> bool:
        alias = self._param("alias")
        is_anytime_alias = alias == "lama" or alias.startswith("seq-sat-")
        return is_anytime_alias or search.is_anytime(self.search or self._param("search_config"))

    @property
    def _prefix(self) -> str:
        return self.name.removesuffix("-opt").replace("-", "_")

    def _param(self, key: str) -> str:
        return str(self.params.get(f"{self._prefix}_{key}") or "")

    def _settings(self, text: str | None, options: list[str], _: Path | None) -> dict[str, Any]:
        prefix = self._prefix
        text = "".join((text or self._param("search_config")).split())  # they split it at spaces
        ours = {"search_config": text, "translate_options": options}
        params = self.params | {f"{prefix}_{key}": value for key, value in ours.items() if value}
        # Called for one plan, they miss the numbered plans of an anytime search.
        for key in ("alias", "search_config") if self.is_anytime else ():
            if f"{prefix}_{key}" in params:
                params[f"{prefix}_anytime_{key}"] = params.pop(f"{prefix}_{key}")
        return params


def engine_named(name: str | None = None, search: str | None = None, **setup: Any) -> Engine:
    """The fast path, unless another is named."""
    kind = FastPath if name in (None, FAST_PATH) else UnifiedPlanning
    return kind(name or FAST_PATH, search, **setup)


@cache
def _warn_of_idle(options: tuple[str, ...]) -> None:
    for option in options:
        start = option.partition("=")[0]  # the translator accepts the start of a name
        if len(start) > 2 and any(idle.startswith(start) for idle in _IDLE_OPTIONS):
            message = "translate_options: %s has no effect with the engine %s"
            logging.getLogger("sokoban_pddl").warning(message, option, FAST_PATH)
