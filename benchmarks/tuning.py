"""What `tune` finds for the pack domain alone, on two collections."""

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
_SETS = {"microban-2.xsb": ("61-120", 300), "boxxle-1.xsb": ("1-60", 900)}


def run(setting: Setting) -> None:
    use_cores(1)
    for name, (chosen, budget) in _SETS.items():
        if setting.only not in (None, name):
            continue
        with tempfile.TemporaryDirectory() as folder:
            preset = Path(folder, "packing.yaml")
            preset.write_text(_PRESET)
            levels = "--levels", setting.folder / name, "--level", chosen, "--time-limit", 2
            options = "--config", preset, "--budget", budget, "--out", Path(folder)
            print(python("-m", "translator", "tune", *levels, *options)[0])
            print(Path(folder, "tuned.yaml").read_text())
