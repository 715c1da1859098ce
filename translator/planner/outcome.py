"""How a planner's run ended. What that proves depends on the engine's guarantees."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from ..errors import ConfigError, PddlError
from . import log as logs
from .worker.protocol import Exit, Reply


class Ending(Enum):
    FINISHED = auto()
    """The planner ended of its own accord, with a plan."""
    UNREACHABLE = auto()
    """The translator found that the goal cannot be reached, before any search."""
    OUT_OF_STATES = auto()
    GAVE_UP = auto()
    OUT_OF_TIME = auto()
    OUT_OF_MEMORY = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    plan: list[str] | None = None
    """Actions as a plan file gives them, such as `(move r1c1 r1c2)`. Any ending may have one."""
    message: str = ""
    log: str = ""
    statistics: dict[str, float] = field(default_factory=dict)
    bound: int | None = None
    """The limit on cost, if the search was given it."""
    answer: Any = None
    """To an errand."""


_ENDINGS: dict[int | None, Ending] = {
    Exit.SOLVED: Ending.FINISHED,
    Exit.TRANSLATE_UNSOLVABLE: Ending.UNREACHABLE,
    Exit.UNSOLVABLE: Ending.OUT_OF_STATES,
    Exit.INCOMPLETE: Ending.GAVE_UP,
    Exit.EXHAUSTED_BOUND: Ending.OUT_OF_STATES,
    Exit.TRANSLATE_OUT_OF_MEMORY: Ending.OUT_OF_MEMORY,
    Exit.OUT_OF_MEMORY: Ending.OUT_OF_MEMORY,
    Exit.OUT_OF_BOTH: Ending.OUT_OF_MEMORY,
    Exit.TRANSLATE_OUT_OF_TIME: Ending.OUT_OF_TIME,
    Exit.OUT_OF_TIME: Ending.OUT_OF_TIME,
}
# Hill climbing and dominance pruning have time limits of their own, which end no search.
_SEARCH_TIMED_OUT = "Time limit reached. Abort search."
_REFUSALS = (Exit.BAD_SEARCH, Exit.UNSUPPORTED, Exit.BAD_DRIVER_OPTION)


def outcome_of(reply: Reply, log: str, *, stopped: bool) -> Outcome:
    """Raises `ConfigError` if the planner refused the job."""
    code, reason = reply.get("exit"), reply.get("reason", "")
    if "answer" in reply:
        return Outcome(Ending.FINISHED, answer=reply["answer"])
    if code == Exit.BAD_PDDL:
        raise PddlError(reason or logs.complaint(log))
    if code in _REFUSALS or (code == Exit.CRASH and "compiled without support for it" in log):
        raise ConfigError(" ".join((reason or logs.complaint(log)).split())[:400])
    plan = [None, *logs.plans(log)][-1]  # those of an anytime search get better and better
    ending, message = _ENDINGS.get(code, Ending.FAILED), ""
    if ending is Ending.FAILED and stopped:
        ending = Ending.OUT_OF_TIME
    elif ending is Ending.FAILED or (ending is Ending.FINISHED and plan is None):
        ending, message = Ending.FAILED, reason or _describe(code)
    elif "Generating unsolvable task" in log:
        ending = Ending.UNREACHABLE
    elif ending is not Ending.FINISHED and _SEARCH_TIMED_OUT in log:
        # An iterated search exits as if it had run out of states, so only the log can tell.
        ending, message = Ending.OUT_OF_TIME, "the search used up its own max_time"
    return Outcome(ending, plan, message, log, logs.statistics(log))


def _describe(code: int | None) -> str:
    if code is None:
        return "the planner's process was killed"
    if code < 0:
        return f"the planner was killed by signal {-code}"
    if code == Exit.SOLVED:
        return "the planner left no complete plan"
    return f"the planner failed with exit code {code}"
