"""Results in words."""

import textwrap
from collections import Counter
from collections.abc import Collection

from ..formats.entry import Entry
from ..game.level import Cell, Level
from ..solving.result import Result
from ..solving.status import Status
from ..support.text import count_of, level_name, spans

STORED = "stored"
"""In place of a stage, for a solution from the user's file."""

_WIDTH = 100
_STATISTICS = {
    "variables": "{:,} variables",
    "operators": "{:,} operators",
    "expansions": "{:,} states expanded",
    "search_time": "{:.3f} s of search",
}


def briefly(entry: Entry, result: Result) -> str:
    return f"{level_name(entry.number, entry.title)}: {_verdict(result).splitlines()[0]}"


def fully(entry: Entry, level: Level | None, result: Result) -> str:
    lines = [level_name(entry.number, entry.title)]
    lines += [f"  {row}" for row in _drawing(level, result.marked)] if level else []
    lines += [f"Result   {_verdict(result)}"]
    if result.solution:
        actions = " ".join(str(int(action)) for action in result.actions)
        lines += [f"Moves    {result.solution}"]  # on one line, to be copied
        lines += textwrap.wrap(
            actions, _WIDTH, initial_indent="Actions  ", subsequent_indent=" " * 9
        )
    if result.domain:
        known = result.statistics
        figures = [text.format(known[key]) for key, text in _STATISTICS.items() if key in known]
        planner = [f"stage {result.stage}", f"{result.domain} domain", *figures]
        lines += [f"Planner  {', '.join(planner)}"]
    return "\n".join(lines) + "\n"


def total(by_level: dict[int, Status], seconds: float) -> str:
    statuses = Counter(by_level.values())
    left = spans(number for number, status in by_level.items() if status is not Status.SOLVED)
    misses = [f"{n} {status}" for status, n in statuses.items() if status is not Status.SOLVED]
    score = f"Solved {statuses[Status.SOLVED]} of {statuses.total()} in {seconds:.1f} s"
    return f"{score} ({', '.join(misses)})\nLeft: --level {left}" if misses else score


def _drawing(level: Level, marked: Collection[Cell]) -> list[str]:
    """The board, and beside it the same with the marked cells crossed."""
    rows, width = level.rows(), level.shape[1]
    if not marked:
        return rows
    crossed = (
        "".join("X" if (r, c) in marked else symbol for c, symbol in enumerate(row))
        for r, row in enumerate(rows)
    )
    return [f"{row:{width}}    {other}" for row, other in zip(rows, crossed, strict=True)]


def _verdict(result: Result) -> str:
    if result.moves is None or result.pushes is None:
        return f"{result.status}: {result.message}"
    moves = count_of(result.moves, "move") + (" (proved fewest)" if result.optimal else "")
    pushes = count_of(result.pushes, "push") + (" (proved fewest)" if result.fewest_pushes else "")
    if result.origin and result.origin.domain.is_edited and result.origin.domain.outline.has_costs:
        pushes += f", at a cost of {result.cost}"
    if result.stage == STORED:
        return f"solved before, with {moves} and {pushes}"
    return f"solved in {result.seconds:.2f} s, with {moves} and {pushes}"
