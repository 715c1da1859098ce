"""Reads a planner's log, which holds its plans too."""

import re
from collections.abc import Iterator
from itertools import islice

from .worker.protocol import Exit

# The names are Downward Lab's. Where a search reports more than once, the last is the total.
_STATISTICS = {
    "Translator variables: ": "variables",
    "Translator operators: ": "operators",
    "Translator time: ": "translator_time",
    "] Expanded ": "expansions",
    "] Evaluated ": "evaluations",
    "] Generated ": "generated",
    "] Search time: ": "search_time",
    "] Total time: ": "total_time",
    "Peak memory: ": "memory",
}
_STATISTIC = re.compile(f"({'|'.join(map(re.escape, _STATISTICS))})" + r"(\d+(?:\.\d+)?)")
_END_OF_PLAN = re.compile(r"Plan length: (\d+) step\(s\)\.")
_STATES = re.compile(r"(\d+) evaluated, |\] Evaluated (\d+)")
_GOAL_COUNT = re.compile(r"New best heuristic value for goalcount: (\d+)")
_BOILERPLATE = re.compile(
    r"\[t=|\s+\S|INFO|Traceback:|Translator |Peak memory|Terminating|Usage error|Tried to use uns"
    r"|Unexplained|Remove intermediate|Driver aborting|\w+ exit code|Done!|Running |Start |See http"
    r"|to install"
)
# Without /proc, the search program says this within each line, and aborts as it exits.
_NO_MEMORY_FIGURE = "warning: could not determine peak memory\n"
_LAST_WORDS = re.compile(r"(.*)\n(?:critical error: could not open /proc/self/status\n)+\Z")
_EXITS = {
    "Solution found.": Exit.SOLVED,
    "Task is provably unsolvable.": Exit.UNSOLVABLE,
    "Search stopped without finding a solution.": Exit.INCOMPLETE,
    "Task is provably unsolvable within the given bound.": Exit.EXHAUSTED_BOUND,
    "Memory limit has been reached.": Exit.OUT_OF_MEMORY,
    "Usage error occurred.": Exit.BAD_SEARCH,
    "Tried to use unsupported feature.": Exit.UNSUPPORTED,
}


def text_of(output: bytes | bytearray) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n").replace(_NO_MEMORY_FIGURE, "")


def intended_exit(log: str, code: int) -> int:
    """Of a program that a signal ended."""
    last = _LAST_WORDS.search(log[-400:])
    return _EXITS.get(last[1], code) if last else code


def plans(log: str, first: int = 0) -> Iterator[list[str]]:
    """The whole plans, as they were found. Each line before an end is an action and its cost."""
    for end in islice(_END_OF_PLAN.finditer(log), first, None):
        lines = log[: end.start()].rsplit("\n", int(end[1]) + 1)[-int(end[1]) - 1 : -1]
        yield [f"({line.rpartition(' (')[0].strip().lower()})" for line in lines]


def cost(log: str) -> int | None:
    """Of the last plan."""
    _, found, rest = log.rpartition("] Plan cost: ")
    return int(number[0]) if found and (number := re.match(r"\d+", rest)) else None


def statistics(log: str) -> dict[str, float]:
    found = dict(_STATISTIC.findall(log))
    return {
        name: float(found[label]) if "." in found[label] else int(found[label])
        for label, name in _STATISTICS.items()
        if label in found
    }


def progress(log: str) -> tuple[int, int | None]:
    """The states evaluated at the search's last report, and the lowest goal count so far."""
    tail = log[-3000:]
    states = [int("".join(groups)) for groups in _STATES.findall(tail)]
    return max(states, default=0), min(map(int, _GOAL_COUNT.findall(tail)), default=None)


def ending(log: str, lines: int = 8) -> str:
    return "\n".join(log[-2000:].strip().splitlines()[-lines:])


def complaint(log: str) -> str:
    """The search program's own reason for refusing, without its trace."""
    after_input = log.rpartition("done reading input!")[2]
    lines = [line for line in after_input.splitlines() if line and not _BOILERPLATE.match(line)]
    return " ".join(lines[-2:])[:400] or ending(log, 2)
