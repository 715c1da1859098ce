"""Reads plans, statistics and error messages from a planner's log."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .process.worker.protocol import ExitCode

# The names are Downward Lab's. Where a search reports more than once, the last is the total.
_STATISTICS = {
    "Translator variables: ": "variables",
    "Translator operators: ": "operators",
    "Translator time: ": "translator_time",
    "] Expanded ": "expansions",
    "] Evaluated ": "evaluated",
    "] Evaluations: ": "evaluations",
    "] Generated ": "generated",
    "] Search time: ": "search_time",
    "] Total time: ": "total_time",
    "Peak memory: ": "memory",
}
_NUMBER = r"\d+(?:\.\d+)?"
_STATISTIC = re.compile(f"({'|'.join(map(re.escape, _STATISTICS))})({_NUMBER})")
_BEFORE_THE_TAIL = "; its log ends:\n"
_END_OF_PLAN = re.compile(r"Plan length: (\d+) step\(s\)\.")
_STATES = re.compile(r"(\d+) evaluated, |\] Evaluated (\d+)")
_GOAL_COUNT = re.compile(r"New best heuristic value for goalcount: (\d+)")
_BOILERPLATE = re.compile(
    r"\[t=|\s+\S|INFO|Traceback:|Translator |Peak memory|Terminating|Usage error|Tried to use uns"
    r"|Unexplained|Remove intermediate|Driver aborting|\w+ exit code|Done!|Running |Start |See http"
    r"|to install"
)
# Without /proc, the search program prints this within each line, and aborts as it exits.
_NO_MEMORY_FIGURE = "warning: could not determine peak memory\n"
_LINE_BEFORE_ABORT = re.compile(r"(.*)\n(?:critical error: could not open /proc/self/status\n)+\Z")
_EXITS = {
    "Solution found.": ExitCode.SOLVED,
    "Task is provably unsolvable.": ExitCode.UNSOLVABLE,
    "Search stopped without finding a solution.": ExitCode.INCOMPLETE,
    "Task is provably unsolvable within the given bound.": ExitCode.EXHAUSTED_BOUND,
    "Memory limit has been reached.": ExitCode.OUT_OF_MEMORY,
    "Usage error occurred.": ExitCode.BAD_SEARCH,
    "Tried to use unsupported feature.": ExitCode.UNSUPPORTED,
}


def decode_log(output: bytes | bytearray) -> str:
    """Return a planner's output as text, with plain line ends."""
    return output.decode(errors="replace").replace("\r\n", "\n").replace(_NO_MEMORY_FIGURE, "")


def recovered_exit_code(log: str, code: int) -> int:
    """Recover the exit code from the log when Fast Downward aborts at exit for want of /proc."""
    last = _LINE_BEFORE_ABORT.search(log[-400:])
    return _EXITS.get(last[1], code) if last else code


class LoggedPlan(NamedTuple):
    """The actions of a plan in a log, and the cost of each."""

    actions: list[str]
    costs: list[float]


def plans(log: str, first: int = 0) -> Iterator[LoggedPlan]:
    """Yield each complete plan in the log, skipping the `first` ones. Each line is an action."""
    for end in islice(_END_OF_PLAN.finditer(log), first, None):
        lines = log[: end.start()].rsplit("\n", int(end[1]) + 1)[-int(end[1]) - 1 : -1]
        steps = [line.rstrip(") ").rpartition(" (") for line in lines]
        yield LoggedPlan(
            [f"({action.strip().lower()})" for action, _, _ in steps],
            [_number(cost) for _, _, cost in steps if re.fullmatch(_NUMBER, cost)],
        )


def best_plan(log: str) -> list[str] | None:
    """Return the cheapest plan in the log, and of equals the last."""
    best = min(reversed(list(plans(log))), key=lambda plan: sum(plan.costs), default=None)
    return best.actions if best else None


def action_costs(log: str, plan: list[str] | None) -> list[float] | None:
    """Return the cost of each action of a plan, or None if the log does not have that plan."""
    return next((each.costs for each in plans(log) if each.actions == plan), None)


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def statistics(log: str) -> dict[str, float]:
    """Return the statistics that the log reports, under Downward Lab's names."""
    found = dict(_STATISTIC.findall(log))
    return {name: _number(found[label]) for label, name in _STATISTICS.items() if label in found}


def states_evaluated(log: str) -> int:
    """Return the number of states that were evaluated at the search's last report."""
    return max((int("".join(groups)) for groups in _STATES.findall(log[-3000:])), default=0)


def states_expanded(log: str) -> int:
    """Return the number of states that were expanded at the search's last report of progress."""
    return max(map(int, re.findall(r"evaluated, (\d+) expanded", log[-3000:])), default=0)


def lowest_goal_count(log: str) -> int | None:
    """Return the lowest value of the heuristic `goalcount` so far."""
    return min(map(int, _GOAL_COUNT.findall(log[-3000:])), default=None)


def log_tail(log: str, lines: int = 8) -> str:
    """Return the last few lines of the log."""
    return "\n".join(log[-2000:].strip().splitlines()[-lines:])


def with_tail(message: str, log: str) -> str:
    """Return a message, followed by the last lines of the log if it has any."""
    return message + _BEFORE_THE_TAIL + tail if (tail := log_tail(log)) else message


def without_tail(message: str) -> str:
    """Return the first line of a message, without any words that announce the log."""
    return message.partition(_BEFORE_THE_TAIL)[0].partition("\n")[0]


def refusal_reason(log: str) -> str:
    """Return the search program's reason for refusing a task, without its trace."""
    after_input = log.rpartition("done reading input!")[2]
    lines = [line for line in after_input.splitlines() if line and not _BOILERPLATE.match(line)]
    return " ".join(lines[-2:])[:400] or log_tail(log, 2)
