"""Turns how a planner ended, and the files that it left, into a truthful outcome."""

import re
from pathlib import Path

from ..errors import ConfigError
from ..solving.status import Status
from . import log as logs
from . import search
from .job import Job, Outcome
from .worker.protocol import LOG_FILE, PLAN_FILE, Exit, Reply

STATUS_OF_EXIT: dict[int, Status] = {
    Exit.TRANSLATE_UNSOLVABLE: Status.UNSOLVABLE,
    Exit.UNSOLVABLE: Status.UNSOLVABLE,
    Exit.INCOMPLETE: Status.GAVE_UP,
    Exit.EXHAUSTED_BOUND: Status.NO_PLAN_WITHIN_BOUND,
    Exit.TRANSLATE_OUT_OF_MEMORY: Status.OUT_OF_MEMORY,
    Exit.OUT_OF_MEMORY: Status.OUT_OF_MEMORY,
    Exit.OUT_OF_BOTH: Status.OUT_OF_MEMORY,
    Exit.TRANSLATE_OUT_OF_TIME: Status.TIMEOUT,
    Exit.OUT_OF_TIME: Status.TIMEOUT,
}
_REFUSALS = (Exit.BAD_PDDL, Exit.BAD_SEARCH, Exit.UNSUPPORTED, Exit.BAD_DRIVER_OPTION)
_LAST_LINE_OF_PLAN = re.compile(r"^; cost = \d+.*\n?\Z", re.MULTILINE)
_TRANSLATOR_PROOF = "Generating unsolvable task"
_NO_LP_SOLVER = "compiled without support for it"


def read_plan(file: Path) -> list[str] | None:
    """None unless the file is there, and complete."""
    text = _read(file)
    if not _LAST_LINE_OF_PLAN.search(text):
        return None
    return [line for line in text.lower().splitlines() if line.strip() and line[0] != ";"]


def numbered_plans(folder: Path, first: int = 1) -> list[list[str]]:
    """The plans of an anytime search so far, each better than the last."""
    plans: list[list[str]] = []
    while (plan := read_plan(folder / f"{PLAN_FILE}.{first + len(plans)}")) is not None:
        plans.append(plan)
    return plans


def outcome(job: Job, folder: Path, reply: Reply | None, *, stopped: bool) -> Outcome:
    """`reply` is None if the worker died. Raises `ConfigError` if the planner refused the job."""
    log = _read(folder / LOG_FILE)
    code = reply["exit"] if reply else None
    reason = reply.get("reason", "") if reply else ""
    if code in _REFUSALS or (code == Exit.CRASH and _NO_LP_SOLVER in log):
        raise ConfigError(" ".join((reason or logs.complaint(log)).split())[:400])
    statistics, log_end = logs.statistics(log), logs.ending(log)

    # A planner that wrote a plan and then crashed is not to be trusted with "optimal".
    plan = read_plan(folder / PLAN_FILE)
    optimal = plan is not None and code == Exit.SOLVED and job.planner.is_optimal
    if plan is None and (plans := numbered_plans(folder)):
        plan = plans[-1]
    if plan is not None:
        return Outcome(Status.SOLVED, plan, optimal, "", statistics, log_end)

    status = Status.ERROR if code is None else STATUS_OF_EXIT.get(code, Status.ERROR)
    message = ""
    if status is Status.ERROR and stopped:
        status = Status.TIMEOUT
    elif status is Status.ERROR:
        message = f"{reason or _describe(code)}; its log ends:\n{log_end}"
    elif _TRANSLATOR_PROOF in log and status is not Status.OUT_OF_MEMORY:
        status = Status.UNSOLVABLE
    elif status is Status.NO_PLAN_WITHIN_BOUND and not job.bound_is_proof:
        status, message = Status.GAVE_UP, "the search ran out of states, which is no proof for it"
    elif status is Status.UNSOLVABLE and search.has_bound(job.search or ""):
        status = Status.GAVE_UP  # older relatives of Fast Downward do not tell the two apart
    elif status is Status.GAVE_UP and "Time limit reached" in log:
        status, message = Status.TIMEOUT, "the search used up its own max_time"
    return Outcome(status, None, False, message, statistics, log_end)


def _describe(code: int | None) -> str:
    if code is None:
        return "the planner's process was killed"
    if code < 0:
        return f"the planner was killed by signal {-code}"
    if code == Exit.SOLVED:
        return "the planner left no complete plan"
    return f"the planner failed with exit code {code}"


def _read(file: Path) -> str:
    try:
        return file.read_text("utf-8", errors="replace")
    except FileNotFoundError:
        return ""
