"""`demos --npz` on Boxoban hard, against `solve` on every tenth level."""

import tempfile
from pathlib import Path

import numpy as np

from translator.formats.levels import xsb

from .tools import BOXOBAN, Setting, python, solve, table, use_cores


def run(setting: Setting) -> None:
    use_cores(2)
    levels = setting.levels(BOXOBAN)
    text = "".join(xsb.write(level, "level") for level in levels)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "labels.npz")
        words = "-m", "translator", "demos", "--levels", "-", "--npz", file, "--jobs", 2
        _, seconds = python(*words, text=text)
        with np.load(file) as arrays:
            proved, rows = len(set(arrays["level"][arrays["optimal"]])), len(arrays["level"])
    peer = solve(levels[::10], "optimal", "--jobs", 2)
    ratio = seconds / len(levels) / (peer.seconds / len(peer.records))
    table(
        ("Levels", "With proved fewest moves", "Rows", "Seconds", "Time for a level, to `solve`'s"),
        (len(levels), proved, rows, f"{seconds:.0f}", f"{ratio:.2f}"),
    )
