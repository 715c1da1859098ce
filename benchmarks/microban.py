"""Microban at 10 s a level on two cores, against the baseline."""

from translator import Level
from translator.experiments.plots import cactus
from translator.game.level import Cell

from .tools import MICROBAN, Setting, Timed, baseline, solve, table, use_cores

_SECONDS = 10


def run(setting: Setting) -> None:
    use_cores(2)
    levels, fewest = setting.levels(MICROBAN), setting.fewest_moves(MICROBAN)
    limit = ("--time-limit", _SECONDS)
    runs = {name: solve(levels, name, *limit) for name in ("first", "auto", "optimal", "stock")}
    runs["baseline"] = baseline(levels, _SECONDS)
    setting.out.mkdir(parents=True, exist_ok=True)
    plot = cactus({name: [r["seconds"] for r in each.wins()] for name, each in runs.items()})
    (setting.out / "cactus.svg").write_text(plot, encoding="utf-8")

    runs["first, turned"] = solve([_moved(lv, mirror=False) for lv in levels], "first", *limit)
    runs["first, mirrored"] = solve([_moved(lv, mirror=True) for lv in levels], "first", *limit)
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


def _moved(level: Level, *, mirror: bool) -> Level:
    """Mirrored left to right, or else turned clockwise."""
    height, width = level.shape

    def move(cell: Cell) -> Cell:
        return (cell[0], width - 1 - cell[1]) if mirror else (cell[1], height - 1 - cell[0])

    parts = level.walls, level.floor, level.targets, level.boxes
    walls, floor, targets, boxes = (frozenset(map(move, cells)) for cells in parts)
    return Level(walls, floor, targets, boxes, move(level.player))
