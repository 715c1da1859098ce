"""The interface of an engine: how it runs, what PDDL it accepts, and what its answer proves."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar

from ..errors import ConfigError, FileError
from . import search_errors, search_strings
from .limits import Limits
from .process.pool import POOL
from .process.run import run_in_worker
from .process.spawn import WorkerKind
from .process.worker.protocol import Request
from .reproduce import Command, keep_run
from .result import PlannerResult
from .search_strings import SearchProperties

Watcher = Callable[[str, tuple[str, ...]], None]
"""A function that is shown a running planner's log, and the texts of its plan files."""
# Longer plan files are read only at the end, so that watching does not delay the deadline.
_MOST_BYTES_WATCHED = 200_000


@dataclass(frozen=True)
class PlanningTask:
    """A PDDL domain and problem, with what an engine must know about the domain."""

    domain: str
    problem: str
    has_axioms: bool = False
    accepts_bound: bool = True
    """Whether the limit on cost may be given to the search as its bound."""
    translate_options: tuple[str, ...] = ()
    """The options that the domain needs. The engine's own come after these."""
    takes_patches: bool = False
    """Whether our patches to the translator are sound for the domain."""


@dataclass(frozen=True)
class Engine(ABC):
    """A planner with its settings. Each module in backends/ has one subclass."""

    name: str
    search: str | None = None
    translate_options: tuple[str, ...] = ()
    params: Mapping[str, Any] = field(default_factory=dict, hash=False)
    command: tuple[str, ...] = ()
    plan_file: str | None = None

    worker_kind: ClassVar[WorkerKind]
    needs_search: ClassVar[bool] = False
    fits_in_a_bundle: ClassVar[bool] = False

    def plan(
        self,
        task: PlanningTask,
        limits: Limits,
        own_build: Path | None = None,
        keep: Path | None = None,
        watch: Watcher | None = None,
    ) -> PlannerResult:
        """Run the planner on a task. Raises `ConfigError` if the planner refuses it.

        `own_build` is the user's Fast Downward, `keep` is a folder for the run's files, and `watch`
        is called several times a second.
        """
        search = self.search
        if search and self.takes_search and task.accepts_bound and limits.max_cost is not None:
            bound = limits.max_cost + 1  # a plan must cost less than the bound
            search = search_strings.with_bound(search, bound, has_axioms=task.has_axioms)
        arguments = self.worker_arguments(task, search, own_build)
        pddl = {"domain": task.domain, "problem": task.problem}
        try:
            with _working_folder(keep, is_needed=self.writes_files) as folder:
                request = Request(
                    module=self.worker_kind.module,
                    function="solve",
                    arguments=arguments | pddl | {"keep": keep is not None},
                    memory_mb=limits.memory_mb,
                    folder=folder,
                    keep=keep is not None,
                )

                def look(log: str) -> None:
                    if watch:
                        watch(log, self.plan_texts(folder, _MOST_BYTES_WATCHED))

                result = run_in_worker(self.worker_kind, request, limits, look, self.require_in)
                result = self.with_files(result, folder)
        except ConfigError as refusal:
            refusal.args = (search_errors.explained(str(refusal), f"{search} {self.params}"),)
            raise
        if watch and self.is_anytime:
            watch(result.log, ())  # its last plans may have come since the last look
        if keep:
            keep_run(keep, task.domain, task.problem, result, self.commands_to_repeat(arguments))
        return result if search == self.search else replace(result, bound=limits.max_cost)

    def warm_up(self, own_build: Path | None, workers: int = 1) -> None:
        """Have workers ready. Raises `PlannerMissingError` if the planner is not installed."""
        self.worker_arguments(PlanningTask("", ""), self.search, own_build)
        self.require_in(POOL.warm_up(self.worker_kind, workers))

    @property
    def takes_pddl(self) -> bool:
        """Whether the engine reads PDDL. Another gets a task with no domain, and a file's text."""
        return True

    @property
    def takes_search(self) -> bool:
        """Whether the engine reads Fast Downward's search strings."""
        return self.needs_search

    @property
    def is_anytime(self) -> bool:
        """Whether the engine goes on to look for better plans after its first."""
        return search_strings.is_anytime(self.search or "")

    @property
    def writes_files(self) -> bool:
        """Whether the engine needs a folder to work in."""
        return True

    @property
    def packages(self) -> tuple[str, ...]:
        """The Python packages that the engine needs."""
        return ()

    @property
    def missing_package(self) -> str | None:
        """The package to install for this engine, if it is known to be missing."""
        return None

    def plan_texts(self, folder: str | None, most_bytes: int) -> tuple[str, ...]:  # noqa: ARG002
        """Return the plans that are in files and not in the log, up to so many bytes in all."""
        return ()

    def with_files(self, result: PlannerResult, folder: str | None) -> PlannerResult:  # noqa: ARG002
        """Return the result with whatever the planner left in its folder, and not in its log."""
        return result

    def require_in(self, installed: list[str]) -> None:  # noqa: B027 - most engines need no check
        """Raise `PlannerMissingError` unless this engine is among those that a worker can run."""

    @abstractmethod
    def check_settings(self, domain_name: str, *, has_axioms: bool) -> None:
        """Raise `ConfigError` if the engine cannot plan in this domain with these settings."""

    @abstractmethod
    def search_properties(self, *, has_axioms: bool) -> SearchProperties:
        """Return whether the engine's search is complete, and whether it is optimal."""

    @abstractmethod
    def worker_arguments(
        self, task: PlanningTask, search: str | None, own_build: Path | None
    ) -> dict[str, Any]:
        """Return the arguments of `solve` in the engine's worker module, apart from the PDDL."""

    @abstractmethod
    def commands_to_repeat(self, arguments: dict[str, Any]) -> list[Command]:
        """Return the commands with which a user can repeat a kept run by hand."""


@contextmanager
def _working_folder(keep: Path | None, *, is_needed: bool) -> Iterator[str | None]:
    if keep or not is_needed:
        yield str(keep.absolute()) if keep else None
        return
    try:
        Path(tempfile.gettempdir()).mkdir(parents=True, exist_ok=True)  # it may have been removed
        private = tempfile.TemporaryDirectory(prefix="sokoban-pddl-", ignore_cleanup_errors=True)
    except OSError as error:
        raise FileError(f"cannot write the planner's temporary files: {error}") from None
    with private as folder:
        yield folder
