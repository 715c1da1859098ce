"""The states a second of one stage in the pack domain, against another version."""

import re
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from translator.game.level import Level

from .tools import ROOT, XSOKOBAN, Setting, solve, table, use_cores

_PRESET = """\
version: 1
presets:
  one:
    domain: pack
    search: let(h, goalcount(), eager(pareto([h, g()]), max_time=0.5))
    guidance: {packed: 6, regions: 0, pockets: 1}
"""


def run(setting: Setting) -> None:
    if not setting.release:
        sys.exit("This benchmark needs --release DIR.")
    use_cores(1)
    # The versions take turns, so that a busy machine slows both alike.
    rates = [(_rate(lv, ROOT), _rate(lv, setting.release)) for lv in setting.levels(XSOKOBAN)[9::5]]
    ours, theirs = map(geometric_mean, zip(*rates, strict=True))
    table(
        ("States a second", "In the other version", "Ratio"),
        (f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"),
    )


def _rate(level: Level, root: Path) -> float:
    """Every state that is generated has its axioms evaluated, even a duplicate."""
    with tempfile.TemporaryDirectory() as folder:
        (preset := Path(folder, "one.yaml")).write_text(_PRESET)
        solve([level], preset, "--keep", Path(folder, "run"), root=root)
        log = next(Path(folder).rglob("planner.log")).read_text()
    states, seconds = (
        re.findall(rf"{key} ([\d.]+)", log)[-1] for key in ("Generated", "Search time:")
    )
    return int(states) / float(seconds)
