"""What a worker and its caller agree on.

The caller sends a `Request` as a line of JSON. All that the worker and its children then print
is the log, with the plans in it. It ends with `REPLY_MARK`, and a `Reply` as a line of JSON.
"""

from enum import IntEnum
from typing import Any, TypedDict

DOMAIN_FILE = "domain.pddl"
PROBLEM_FILE = "problem.pddl"
TASK_FILE = "output.sas"
PLAN_FILE = "plan"
REPLY_MARK = b"\x1e\x00"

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
    engine: str
    domain: str
    problem: str
    settings: dict[str, Any]
    """As the engine's own module in the worker wants them."""
    anytime: bool
    memory_mb: int | None
    folder: str | None
    """To work in, for a planner that writes files."""
    keep: bool
    """Whether the folder outlives the run."""


class Reply(TypedDict, total=False):
    engines: list[str]
    """Sent once, when the worker is ready."""
    exit: int | None
    """Sent for each request. None means that it was told to stop."""
    reason: str
    answer: Any
    """To an errand."""


class RefusedError(Exception):
    """The planner will not take the request, for the reason given."""

    def __init__(self, code: Exit, reason: object) -> None:
        super().__init__(str(reason) or type(reason).__name__)
        self.code = code
