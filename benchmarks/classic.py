"""`first` on the classic collections, on two cores, against Festival on one."""

import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from translator import Level
from translator.experiments.plots import cactus
from translator.formats import xsb

from .tools import XSOKOBAN, Setting, solve, table, use_cores

# A set is run once, with its longest limit, and the levels are counted by their times.
_LIMITS = {
    XSOKOBAN: (10, 60),
    "sasquatch.xsb": (10,),
    "boxxle-1.xsb": (5,),
    "microban-2.xsb": (10,),
}
# Festival crashes when it is given 10.
_FESTIVALS_OWN_LIMIT = 60


def run(setting: Setting) -> None:
    use_cores(2)
    rows = []
    for name, limits in _LIMITS.items():
        if setting.only not in (None, name):
            continue
        levels = setting.levels(name)
        ours = solve(levels, "first", "--time-limit", max(limits))
        times = {"sokoban-pddl": [record["seconds"] for record in ours.wins()]}
        if setting.festival:
            with ThreadPoolExecutor(2) as threads:
                found = threads.map(partial(_festival, setting.festival, max(limits)), levels)
                times["Festival"] = list(filter(None, found))
        peak = max(record["statistics"].get("memory", 0) for record in ours.records) // 1000
        for limit in limits:
            counts = [sum(seconds <= limit for seconds in each) for each in times.values()]
            rows.append((name, len(levels), limit, peak, *counts))
        setting.out.mkdir(parents=True, exist_ok=True)
        (setting.out / name).with_suffix(".svg").write_text(cactus(times), encoding="utf-8")
        ours.save((setting.out / name).with_suffix(".jsonl"))
    peers = ["Festival"] if setting.festival else []
    table(("Set", "Levels", "Seconds for each", "A planner's peak MB", "`first`", *peers), *rows)


def _festival(program: Path, limit: int, level: Level) -> float | None:
    """Its seconds, if it solves the level within the limit."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "level.xsb").write_text(xsb.write(level, "level"), encoding="utf-8")
        options = "-cores", "1", "-time", str(_FESTIVALS_OWN_LIMIT), "-out_dir", "."
        started = time.perf_counter()
        try:
            finished = subprocess.run(
                [program.absolute(), "level.xsb", *options],
                cwd=folder,
                input=b"",
                capture_output=True,
                timeout=limit,
            )
        except subprocess.TimeoutExpired:
            return None
        return time.perf_counter() - started if b"SOLVED!" in finished.stdout else None
