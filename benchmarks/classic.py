"""`first` on turned boards of the classic collections, on two cores, against Festival on one."""

from translator.inspection.plots import cactus

from . import festival
from .tools import XSOKOBAN, Setting, moved, solve, table, use_cores

# A set is run once, with its longest limit, and the levels are counted by their times.
_LIMITS = {
    XSOKOBAN: (10, 60),
    "sasquatch.xsb": (10,),
    "boxxle-1.xsb": (5,),
    "held-out.xsb": (5,),
}


def run(setting: Setting) -> None:
    use_cores(2)
    rows = []
    for name, limits in _LIMITS.items():
        if setting.only not in (None, name):
            continue
        levels = [moved(level, mirror=False) for level in setting.levels(name)]
        ours = solve(levels, "first", "--time-limit", max(limits))
        times = {"sokoban-pddl": [record["seconds"] for record in ours.wins()]}
        if setting.festival:
            found = festival.solutions(setting.festival, levels, max(limits))
            times["Festival"] = [each.seconds for each in found]
        peak = max(record["statistics"].get("memory", 0) for record in ours.records) // 1000
        for limit in limits:
            counts = [sum(seconds <= limit for seconds in each) for each in times.values()]
            rows.append((name, len(levels), limit, peak, *counts))
        setting.out.mkdir(parents=True, exist_ok=True)
        (setting.out / name).with_suffix(".svg").write_text(cactus(times), encoding="utf-8")
        ours.save((setting.out / name).with_suffix(".jsonl"))
    peers = ["Festival"] if setting.festival else []
    table(("Set", "Levels", "Seconds for each", "A planner's peak MB", "`first`", *peers), *rows)
