"""What is asked of a planner, and what comes back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..solving.status import Status
from . import search
from .worker.protocol import FAST_PATH, UNIFIED_PLANNING

_TAKE_A_BOUND = (FAST_PATH, "fast-downward")
_OPTIMAL_ENGINES = ("fast-downward-opt", "symk-opt", "pyperplan-opt")


@dataclass(frozen=True)
class Planner:
    """An engine, and how it is set up."""

    engine: str = FAST_PATH
    search: str | None = None
    translate_options: tuple[str, ...] = ()
    params: dict[str, Any] = field(default_factory=dict, hash=False)
    """Passed to an engine of unified-planning as they are."""
    program: Path | None = None
    """The user's own search program, for the fast path."""

    @property
    def way(self) -> str:
        return FAST_PATH if self.engine == FAST_PATH else UNIFIED_PLANNING

    @property
    def takes_search(self) -> bool:
        """Whether it reads Fast Downward's search strings."""
        return self.engine in _TAKE_A_BOUND

    @property
    def is_anytime(self) -> bool:
        """Whether it goes on to better plans after its first."""
        return search.is_anytime(self.search or "")

    @property
    def is_optimal(self) -> bool:
        """Whether its plans are known to be the cheapest."""
        if self.params:
            return False
        if self.search:
            return self.takes_search and search.is_optimal(self.search)
        return self.engine in _OPTIMAL_ENGINES


@dataclass(frozen=True)
class Job:
    domain: str
    problem: str
    planner: Planner
    max_cost: int | None = None
    memory_mb: int | None = None
    keep: Path | None = None
    """A folder in which to keep the run's files."""

    @property
    def search(self) -> str | None:
        """The search string as it is run."""
        text = self.planner.search
        if text and self.max_cost is not None and self.planner.takes_search:
            return search.with_bound(text, self.max_cost + 1)  # bounds are strict
        return text

    @property
    def bound_is_proof(self) -> bool:
        """Whether running out of states shows that no plan costs `max_cost` or less."""
        text = self.planner.search
        return text is not None and text != self.search and search.is_exhaustive(text)


@dataclass(frozen=True)
class Outcome:
    status: Status
    plan: list[str] | None = None
    """Actions as a plan file gives them, such as `(move r1c1 r1c2)`."""
    optimal: bool = False
    message: str = ""
    statistics: dict[str, float] = field(default_factory=dict)
    log_end: str = ""
