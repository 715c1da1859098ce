"""What `shorten` takes off Festival's solutions, at 5 s each on two cores."""

import sys

from translator.config.load import load_preset
from translator.formats.solutions import lurd
from translator.game.rules import Measure
from translator.solving.api import shorten
from translator.solving.preflight import warm_up

from . import festival
from .tools import MICROBAN, XSOKOBAN, Setting, table, use_cores

_SECONDS = 5
# With the step between the levels that are taken.
_RUNS: list[tuple[str, int, Measure]] = [
    (MICROBAN, 1, "moves"),
    (XSOKOBAN, 6, "moves"),
    (XSOKOBAN, 6, "pushes"),
]


def run(setting: Setting) -> None:
    if not setting.festival:
        sys.exit("This benchmark needs --festival PROGRAM.")
    use_cores(2)
    warm_up(load_preset("shortest"), cores=2)
    theirs = {
        name: festival.solutions(setting.festival, setting.levels(name)[::step], 10)
        for name, step in {run[:2] for run in _RUNS if setting.only in (None, run[0])}
    }
    rows = []
    for name, _, measure in _RUNS:
        before = after = 0
        for level, _seconds, solution in theirs.get(name, []):
            result = shorten(level, solution, measure=measure, time_limit=_SECONDS)
            before += lurd.score(solution, measure)[0]
            after += getattr(result, measure)
        if before:
            saved = f"{1 - after / before:.1%}"
            rows.append((name, len(theirs[name]), measure, f"{before:,}", f"{after:,}", saved))
    table(("Set", "Solutions", "For", "Festival's", "After", "Removed"), *rows)
