"""The moves of `auto`'s last plan against those of its first, on the start of XSokoban."""

from translator import Result, load_preset, solve
from translator.solving.check import warm_up

from .tools import XSOKOBAN, Setting, table, use_cores

_LEVELS, _SECONDS = 8, 10


def run(setting: Setting) -> None:
    use_cores(2)
    warm_up(load_preset("auto"), 2)
    solved = first = last = 0
    for level in setting.levels(XSOKOBAN)[:_LEVELS]:
        plans: list[Result] = []
        if solve(level, "auto", time_limit=_SECONDS, on_plan=plans.append).solved:
            solved += 1
            first, last = first + len(plans[0].actions), last + len(plans[-1].actions)
    table(
        (f"Solved of {_LEVELS}", "Moves at first", "At last", "Ratio"),
        (solved, first, last, f"{last / first:.2f}"),
    )
