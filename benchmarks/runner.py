"""The experiment runner against a plain loop, and its memory and report as the levels grow."""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from translator.config.load import load_preset
from translator.experiments.runner import Experiment, local_workers
from translator.formats.levels.files import read_levels
from translator.solving.api import solve

from .tools import BOXOBAN, Setting, python, table

_LEVELS, _REPEATS = 100, 3
_MEASURED = """\
import resource, sys
from translator.cli import main, report
def peak():
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)
report.show = lambda *_: peak()
main.main(["compare", "--config", "course", "--jobs", "2", *sys.argv[1:]])"""


def run(setting: Setting) -> None:
    _overhead(setting)
    with tempfile.TemporaryDirectory() as scratch:
        rows = []
        for count in (1000, 10_000):
            folder = Path(scratch, str(count))
            peak = float(python("-c", _MEASURED, "--count", count, "--out", folder)[0])
            writing = python("-m", "translator", "report", folder)[1]
            page = folder / "report.html"
            figures = peak, writing, page.stat().st_size / 1e3, _seconds_to_open(page)
            rows.append((f"{count:,}", *(f"{figure:.1f}" for figure in figures)))
    table(("Levels", "Runner's peak MB", "Writing the report, s", "Its kB", "Opening it, s"), *rows)


def _overhead(setting: Setting) -> None:
    entries, preset = read_levels(setting.folder / BOXOBAN)[:_LEVELS], load_preset("optimal")
    solve(entries[0].level(), preset)
    loops, runs = [], []
    for _ in range(_REPEATS):
        started = time.perf_counter()
        for entry in entries:
            solve(entry.level(), preset)
        loops.append(time.perf_counter() - started)
        with tempfile.TemporaryDirectory() as folder:
            started = time.perf_counter()
            Experiment(entries, [preset], None, None).run(local_workers(1), Path(folder))
            runs.append(time.perf_counter() - started)
    loop, runner = median(loops), median(runs)
    table(
        ("A plain loop, s", "The runner, s", "Ratio"),
        (f"{loop:.1f}", f"{runner:.1f}", f"{runner / loop:.2f}"),
    )


def _seconds_to_open(page: Path) -> float:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        tab.goto(page.as_uri())
        tab.screenshot()
        return time.perf_counter() - started
