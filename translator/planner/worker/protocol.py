"""What a worker and its caller agree on.

The caller writes the domain and the problem into a private folder, and sends a `Request` as a
line of JSON. The worker leaves its log and its plans in that folder, and answers with a `Reply`.
"""

from enum import IntEnum
from typing import Any, TypedDict

DOMAIN_FILE = "domain.pddl"
PROBLEM_FILE = "problem.pddl"
TASK_FILE = "output.sas"
LOG_FILE = "planner.log"
PLAN_FILE = "plan"

FAST_PATH = "fast-path"
UNIFIED_PLANNING = "unified-planning"


class Exit(IntEnum):
    """Fast Downward's exit codes, in which the endings of other engines are told too."""

    SOLVED = 0
    SOLVED_THEN_OUT_OF_MEMORY = 1
    SOLVED_THEN_OUT_OF_TIME = 2
    SOLVED_THEN_OUT_OF_BOTH = 3
    TRANSLATE_UNSOLVABLE = 10
    UNSOLVABLE = 11
    INCOMPLETE = 12
    EXHAUSTED_BOUND = 13
    TRANSLATE_OUT_OF_MEMORY = 20
    TRANSLATE_OUT_OF_TIME = 21
    OUT_OF_MEMORY = 22
    OUT_OF_TIME = 23
    OUT_OF_BOTH = 24
    TRANSLATE_CRASH = 30
    BAD_PDDL = 31
    CRASH = 32
    BAD_SEARCH = 33
    UNSUPPORTED = 34
    BAD_DRIVER_OPTION = 36


class Request(TypedDict):
    folder: str
    engine: str
    program: list[str]
    """The command that starts the search program, on the fast path."""
    search: str | None
    anytime: bool
    translate_options: list[str]
    params: dict[str, Any]
    memory_mb: int | None
    keep_task: bool


class Reply(TypedDict, total=False):
    engines: list[str]
    """Sent once, when the worker is ready."""
    exit: int | None
    """Sent for each request. None means that it was told to stop."""
    reason: str


def engine_settings(request: Request) -> dict[str, Any]:
    """The search and the translator's options, as unified-planning's engines name them."""
    prefix = request["engine"].removesuffix("-opt").replace("-", "_")
    search = "anytime_search_config" if request["anytime"] else "search_config"
    settings = {
        f"{prefix}_{search}": "".join((request["search"] or "").split()),  # they split at spaces
        f"{prefix}_translate_options": request["translate_options"],
    }
    return {name: value for name, value in settings.items() if value}


class RefusedError(Exception):
    """The planner will not take the request, for the reason given."""

    def __init__(self, code: Exit, reason: object) -> None:
        super().__init__(str(reason) or type(reason).__name__)
        self.code = code
