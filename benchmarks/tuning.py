"""What `tune` finds for the pack domain alone, on a collection."""

import tempfile
from pathlib import Path

from .tools import Setting, python, use_cores

_PRESET = """\
version: 1
presets:
  packing:
    domain: pack
    search: let(h, goalcount(), lazy(pareto([h, g()])))
"""


def run(setting: Setting) -> None:
    use_cores(1)
    with tempfile.TemporaryDirectory() as folder:
        preset = Path(folder, "packing.yaml")
        preset.write_text(_PRESET)
        levels = "--levels", setting.folder / "boxxle-1.xsb", "--level", "1-60", "--time-limit", 2
        options = "--config", preset, "--budget", 900, "--out", Path(folder)
        print(python("-m", "translator", "tune", *levels, *options)[0])
        print(Path(folder, "tuned.yaml").read_text())
