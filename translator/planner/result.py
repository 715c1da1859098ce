"""Says how a planner's run ended. What that proves depends on the search's properties."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from ..errors import ConfigError, PddlError
from . import log as logs
from .process.worker.protocol import ExitCode, Reply


class Termination(Enum):
    """The ways in which a planner's run can end."""

    FINISHED = auto()
    """The planner ended by itself, with a plan."""
    UNREACHABLE = auto()
    """The translator found the goal unreachable even in the delete relaxation."""
    EXHAUSTED = auto()
    """The search ran out of states to expand."""
    GAVE_UP = auto()
    OUT_OF_TIME = auto()
    OUT_OF_MEMORY = auto()
    FAILED = auto()


@dataclass(frozen=True)
class PlannerResult:
    """What a planner's run gave."""

    termination: Termination
    plan: list[str] | None = None
    """The actions, such as `(move r1c1 r1c2)`. A run that was cut short may have a plan too."""
    message: str = ""
    log: str = ""
    statistics: dict[str, float] = field(default_factory=dict)
    bound: int | None = None
    """The limit on cost, if it was given to the search."""
    plan_texts: tuple[str, ...] = ()
    """The plan files of a program, the shortest first. Any of them may be half written."""
    answer: Any = None
    """The answer to a request that was not for a plan."""


_TERMINATIONS: dict[int | None, Termination] = {
    ExitCode.SOLVED: Termination.FINISHED,
    ExitCode.TRANSLATE_UNSOLVABLE: Termination.UNREACHABLE,
    ExitCode.UNSOLVABLE: Termination.EXHAUSTED,
    ExitCode.INCOMPLETE: Termination.GAVE_UP,
    ExitCode.EXHAUSTED_BOUND: Termination.EXHAUSTED,
    ExitCode.TRANSLATE_OUT_OF_MEMORY: Termination.OUT_OF_MEMORY,
    ExitCode.OUT_OF_MEMORY: Termination.OUT_OF_MEMORY,
    ExitCode.OUT_OF_BOTH: Termination.OUT_OF_MEMORY,
    ExitCode.TRANSLATE_OUT_OF_TIME: Termination.OUT_OF_TIME,
    ExitCode.OUT_OF_TIME: Termination.OUT_OF_TIME,
}
# Hill climbing and dominance pruning have time limits of their own, which end no search.
_SEARCH_TIMED_OUT = "Time limit reached. Abort search."
# The last words of Python and Java, of C++, and of Fast Downward.
_NO_MEMORY = ("MemoryError", "bad_alloc", "Memory limit has been reached")
_REFUSALS = (ExitCode.BAD_SEARCH, ExitCode.UNSUPPORTED, ExitCode.BAD_DRIVER_OPTION)


def result_from_reply(reply: Reply, log: str, *, stopped: bool) -> PlannerResult:
    """Interpret a worker's exit code and log. Raises `ConfigError` if the task was refused."""
    code, reason = reply.get("exit"), reply.get("reason", "")
    if "answer" in reply:
        return PlannerResult(Termination.FINISHED, answer=reply["answer"])
    if code == ExitCode.BAD_PDDL:
        raise PddlError(reason or logs.refusal_reason(log))
    if code in _REFUSALS or (code == ExitCode.CRASH and "compiled without support for it" in log):
        raise ConfigError(" ".join((reason or logs.refusal_reason(log)).split())[:400])
    plan = logs.best_plan(log)
    termination, message = _TERMINATIONS.get(code, Termination.FAILED), ""
    if termination is Termination.FAILED and stopped:
        termination = Termination.OUT_OF_TIME
    elif termination is Termination.FAILED and any(sign in log[-4000:] for sign in _NO_MEMORY):
        termination = Termination.OUT_OF_MEMORY
    elif termination is Termination.FAILED or (
        termination is Termination.FINISHED and plan is None
    ):
        termination, message = Termination.FAILED, reason or _describe(code)
    elif "Generating unsolvable task" in log:
        termination = Termination.UNREACHABLE
    elif termination is not Termination.FINISHED and _SEARCH_TIMED_OUT in log:
        # An iterated search exits as if it had run out of states, so only the log can tell.
        termination, message = Termination.OUT_OF_TIME, "the search used up its own max_time"
    elif termination is Termination.OUT_OF_TIME:
        message = "the planner used up a time limit of its own"
    return PlannerResult(termination, plan, message, log, logs.statistics(log))


def _describe(code: int | None) -> str:
    if code is None:
        return "the planner's process was killed"
    if code < 0:
        return f"the planner was killed by signal {-code}"
    if code == ExitCode.SOLVED:
        return "the planner left no complete plan"
    return f"the planner failed with exit code {code}"
