"""Formats results for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Collection

from ..formats.levels.entry import Entry
from ..game.drawing import side_by_side
from ..game.level import Cell, Level
from ..planner.log import without_tail
from ..solving.batch import STORED_STAGE
from ..solving.portfolio import NOTICEABLE_SECONDS
from ..solving.result import Result, Status
from ..support.text import number_ranges

PLANNED_ADVICE = (
    "check-domain finds where a domain breaks the rules. For another game, add --own-rules."
)
_WIDTH = 100
_STATISTICS = {
    "variables": "{:,} variables",
    "operators": "{:,} operators",
    "expansions": "{:,} states expanded",
    "search_time": "{:.3f} s of search",
}


def briefly(entry: Entry, result: Result) -> str:
    """Return a level's result on one line."""
    return f"{entry.name}: {without_tail(_outcome(result))}"


def fully(entry: Entry, level: Level | None, result: Result) -> str:
    """Return a level's board, result, solution and statistics."""
    lines = [entry.name]
    lines += [f"  {row}" for row in _drawing(level, result.marked)] if level else []
    lines += [f"Result   {_outcome(result)}"]
    if result.status is Status.PLANNED:
        lines += [f"         {PLANNED_ADVICE}"]
    if result.solution:
        actions = " ".join(str(int(action)) for action in result.actions)
        lines += [f"Moves    {result.solution}"]  # on one line, to be copied
        lines += textwrap.wrap(
            actions, _WIDTH, initial_indent="Actions  ", subsequent_indent=" " * 9
        )
    if result.domain:
        known, texts = result.statistics, _STATISTICS
        if "interrupted_searches" in known:
            texts = texts | {"expansions": f"at least {texts['expansions']}"}
        figures = [text.format(known[key]) for key, text in texts.items() if key in known]
        planner = [f"stage {result.stage}", f"{result.domain} domain", *figures]
        lines += [f"Planner  {', '.join(planner)}"]
    return "\n".join(lines) + "\n"


def total(by_level: dict[int, Status], seconds: float) -> str:
    """Return the summary of a run, with the levels that are left."""
    statuses = Counter(by_level.values())
    left = number_ranges(
        number for number, status in by_level.items() if status is not Status.SOLVED
    )
    misses = [f"{n} {status}" for status, n in statuses.items() if status is not Status.SOLVED]
    score = f"Solved {statuses[Status.SOLVED]} of {statuses.total()} in {seconds:.1f} s"
    return f"{score} ({', '.join(misses)})\nLeft: --level {left}" if misses else score


def _drawing(level: Level, marked: Collection[Cell]) -> list[str]:
    """Draw the board, and beside it a copy with an X on each marked cell."""
    crossed = [
        "".join("X" if (r, c) in marked else symbol for c, symbol in enumerate(row))
        for r, row in enumerate(level.rows())
    ]
    return side_by_side(level.rows(), crossed) if marked else level.rows()


def _outcome(result: Result) -> str:
    if result.status is Status.PLANNED:
        return f"{result.status}, at a cost of {result.cost}: {result.message}"
    if not result.solved:
        return f"{result.status}: {result.message}"
    length, run = result.describe_length(), result.origin
    if run and run.domain.files and run.domain.info.has_costs and not result.own_rules:
        length += f", at a cost of {result.cost}"
    when = "before" if result.stage == STORED_STAGE else f"in {result.seconds:.2f} s"
    first = result.first_plan_seconds
    if first is not None and result.seconds - first > NOTICEABLE_SECONDS:
        length += f"; the first plan came after {first:.2f} s"
    return f"solved {when}, with {length}"
