"""Results in words."""

import textwrap
from collections import Counter

from ..formats.entry import Entry
from ..game.level import Level
from ..solving.result import Result
from ..solving.status import Status
from ..support.text import count_of

_WIDTH = 100
_STATISTICS = {
    "variables": "{:,} variables",
    "operators": "{:,} operators",
    "expansions": "{:,} states expanded",
    "search_time": "{:.3f} s of search",
}


def name(number: int, title: str) -> str:
    return f"Level {number}" + (f" ({title})" if title not in ("", str(number)) else "")


def briefly(entry: Entry, result: Result) -> str:
    return f"{name(entry.number, entry.title)}: {_verdict(result).splitlines()[0]}"


def fully(entry: Entry, level: Level | None, result: Result) -> str:
    lines = [name(entry.number, entry.title)]
    lines += [f"  {row}" for row in level.rows()] if level else []
    lines += [f"Result   {_verdict(result)}"]
    if result.solution:
        actions = " ".join(str(int(action)) for action in result.actions)
        lines += [f"Moves    {result.solution}"]  # on one line, to be copied
        lines += textwrap.wrap(
            actions, _WIDTH, initial_indent="Actions  ", subsequent_indent=" " * 9
        )
    if result.stage:
        known = result.statistics
        figures = [text.format(known[key]) for key, text in _STATISTICS.items() if key in known]
        planner = [f"stage {result.stage}", f"{result.domain} domain", *figures]
        lines += [f"Planner  {', '.join(planner)}"]
    return "\n".join(lines) + "\n"


def total(statuses: Counter[Status], seconds: float) -> str:
    misses = [f"{n} {status}" for status, n in statuses.items() if status is not Status.SOLVED]
    score = f"Solved {statuses[Status.SOLVED]} of {statuses.total()} in {seconds:.1f} s"
    return f"{score} ({', '.join(misses)})" if misses else score


def _verdict(result: Result) -> str:
    if result.moves is None or result.pushes is None:
        return f"{result.status}: {result.message}"
    moves = count_of(result.moves, "move") + (" (proved fewest)" if result.optimal else "")
    pushes = count_of(result.pushes, "push") + (" (proved fewest)" if result.fewest_pushes else "")
    return f"solved in {result.seconds:.2f} s, with {moves} and {pushes}"
