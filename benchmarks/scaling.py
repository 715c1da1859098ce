"""Our own time and memory for each cell, from text to PDDL, against a board of the usual size."""

import timeit
import tracemalloc
from functools import partial

from translator.formats.levels.files import parse_level
from translator.solving.export import to_pddl

from .tools import Setting, table

_SIDES = (10, 32, 100)


def run(_: Setting) -> None:
    rows = []
    for domain in ("step", "push", "pull"):
        costs = [_cost(side, domain) for side in _SIDES]
        for side, (seconds, size) in zip(_SIDES, costs, strict=True):
            growth = (side / _SIDES[0]) ** 2
            rows.append(
                (
                    domain,
                    f"{side}x{side}",
                    f"{seconds * 1000:.0f}",
                    f"{seconds / costs[0][0] / growth:.1f}",
                    f"{size / 1e6:.1f}",
                    f"{size / costs[0][1] / growth:.1f}",
                )
            )
    table(("Domain", "Board", "ms", "For each cell", "MB", "For each cell"), *rows)


def _cost(side: int, domain: str) -> tuple[float, int]:
    """An open room is the worst case: every push is possible everywhere."""
    inner = ["@", " $ $ $", "", " . . ."] + [""] * (side - 6)
    rows = ["#" * side, *(f"#{row.ljust(side - 2)}#" for row in inner), "#" * side]
    work = partial(_translate, "\n".join(rows), domain)
    seconds = min(timeit.repeat(work, number=1, repeat=3))
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak


def _translate(text: str, domain: str) -> None:
    to_pddl(parse_level(text), domain)
