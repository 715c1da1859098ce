"""`first` on turned boards of the classic collections, against another version and Festival."""

from translator.game.level import Level
from translator.inspection.plots import cactus

from . import festival
from .tools import XSOKOBAN, Setting, moved, on_levels, solve, table, use_cores, varied_levels

_SECONDS = 10


def run(setting: Setting) -> None:
    use_cores(2)
    varied = varied_levels(setting)
    sets = {
        "xsokoban": setting.levels(XSOKOBAN),
        "sasquatch": setting.levels("sasquatch.xsb"),
        "set-aside": varied.set_aside,
        "studied": varied.studied,
    }
    setting.out.mkdir(parents=True, exist_ok=True)
    for name, levels in sets.items():
        if setting.only in (None, name):
            times = _times(setting, name, [moved(level, mirror=False) for level in levels])
            (setting.out / f"{name}.svg").write_text(cactus(times), encoding="utf-8")
            counts = [sum(seconds <= _SECONDS for seconds in each) for each in times.values()]
            table(("Set", "Levels", *times), (name, len(levels), *counts))


def _times(setting: Setting, name: str, levels: list[Level]) -> dict[str, list[float]]:
    """Each solver's seconds for the levels that it solved."""
    limit = "--time-limit", _SECONDS
    peer = festival.as_engine(setting.festival) if setting.festival else ()
    words = "-m", "translator", "compare", "-", "--json", "--config", "first", *peer, *limit
    both = on_levels(levels, *words)
    runs = {
        solver: both._replace(records=[r for r in both.records if r["column"] == column])
        for column, solver in enumerate(["first", "Festival"] if peer else ["first"], 1)
    }
    if setting.release:
        runs["other-version"] = solve(levels, "first", *limit, root=setting.release)
    for solver, timed in runs.items():
        timed.save(setting.out / f"{name}-{solver}.jsonl")
    return {solver: [r["seconds"] for r in timed.wins()] for solver, timed in runs.items()}
