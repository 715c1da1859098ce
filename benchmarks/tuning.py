"""What `tune` builds from one default pack stage. `--only first` chooses that preset's race."""

import sys
from pathlib import Path

from translator.formats.levels import xsb

from . import festival
from .tools import XSOKOBAN, Setting, python, use_cores, varied_levels

_ONE_STAGE = """\
version: 1
presets:
  packing:
    domain: pack
    search: let(h, goalcount(), lazy(pareto([h, g()])))
"""


def run(setting: Setting) -> None:
    if not setting.festival:
        sys.exit("This benchmark needs --festival PROGRAM.")
    use_cores(2)
    setting.out.mkdir(parents=True, exist_ok=True)
    if not (levels := setting.out / "training.xsb").exists():
        # The levels that even Festival finds hard would take most of the time, and teach nothing.
        known = [*setting.levels(XSOKOBAN), *setting.levels("sasquatch.xsb")]
        easier = festival.solutions(
            setting.festival, [*known, *varied_levels(setting).for_tuning], 4
        )
        levels.write_text("".join(xsb.write(each.level, "level") for each in easier))
    if setting.only == "first":
        start, out = Path(__file__).with_name("candidates.yaml"), setting.out / "first"
        # Each trial analyses a level afresh, which a race does only once. So the limit is longer.
        options = "--budget", 1300, "--time-limit", 18, "--test-share", 0.02
    else:
        start, out = setting.out / "packing.yaml", setting.out / "packing"
        options = "--budget", 1200, "--time-limit", 6, "--test-share", 0.4
        start.write_text(_ONE_STAGE)
    words = "tune", "--levels", levels, "--config", start, "--out", out, *options
    print(python("-m", "translator", *words)[0])
