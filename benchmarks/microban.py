"""Microban at 10 s a level on two cores, against another version."""

from .tools import MICROBAN, Setting, Timed, moved, solve, table, use_cores

_SECONDS = 10


def run(setting: Setting) -> None:
    use_cores(2)
    levels, fewest = setting.levels(MICROBAN), setting.fewest_moves(MICROBAN)
    limit = ("--time-limit", _SECONDS)
    runs = {"first": solve(levels, "first", *limit)}
    if setting.release:
        runs["first, of the other version"] = solve(levels, "first", *limit, root=setting.release)
    runs["first, turned"] = solve([moved(lv, mirror=False) for lv in levels], "first", *limit)
    runs["first, mirrored"] = solve([moved(lv, mirror=True) for lv in levels], "first", *limit)
    table(
        ("", f"Solved of {len(levels)}", "Seconds", "Moves / fewest", "Planner's peak MB", "Left"),
        *((name, *_figures(each, fewest)) for name, each in runs.items()),
    )


def _figures(timed: Timed, fewest: list[int]) -> tuple[object, ...]:
    pairs = zip(timed.records, fewest, strict=True)
    known = [(record["moves"], best) for record, best in pairs if record["moves"] and best > 0]
    ours, best = map(sum, zip(*known, strict=True))
    peak = max(record.get("statistics", {}).get("memory", 0) for record in timed.records)
    left = [str(n) for n, record in enumerate(timed.records, 1) if record["moves"] is None]
    return (
        len(timed.wins()),
        f"{timed.seconds:.0f}",
        f"{ours / best:.3f} over {len(known)}",
        peak // 1000 or "",
        ", ".join(left) if len(left) < 4 else "",
    )
