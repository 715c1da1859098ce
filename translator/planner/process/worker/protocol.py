"""The messages between a worker and its caller.

The caller sends a `Request` as a line of JSON. All that the worker and its children then print is
the log, with the plans in it. The log ends with `REPLY_MARK` and a `Reply` as a line of JSON.
"""

from enum import IntEnum
from typing import Any, TypedDict

DOMAIN_FILE = "domain.pddl"
LEVEL_FILE = "level.xsb"
PROBLEM_FILE = "problem.pddl"
SAS_FILE = "output.sas"
PLAN_FILE = "plan"
REPLY_MARK = b"\x1e\x00"


class ExitCode(IntEnum):
    """Fast Downward's exit codes. Other engines report how they ended with the same codes."""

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
    """A call of a function in one of the worker's modules. The function returns a `Reply`."""

    module: str
    function: str
    arguments: dict[str, Any]
    memory_mb: int | None
    folder: str | None
    """The folder to work in, for a planner that writes files."""
    keep: bool
    """Whether the folder must outlive the run."""


class Reply(TypedDict, total=False):
    """The worker's message that it is ready, or that a request has ended."""

    engines: list[str]
    """The engines that the worker can run. This is sent once, when it is ready."""
    exit: int | None
    """The exit code of a request. None means that the worker was told to stop."""
    reason: str
    answer: Any
    """The answer to a request that was not for a plan."""


class RefusedError(Exception):
    """The planner will not take the request, for the reason given."""

    def __init__(self, code: ExitCode, reason: object) -> None:
        super().__init__(str(reason) or type(reason).__name__)
        self.code = code
