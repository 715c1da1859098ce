"""Merges the records of several runs, so that one report covers them all."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..errors import FileError
from . import records
from .records import Record


def merge(folders: Sequence[Path], out: Path) -> None:
    """Write the runs' records to a new folder. A board that several runs have is one level."""
    if (out / records.FILE_NAME).exists():
        raise FileError(f"{out} has records already; choose another --out")
    numbers: dict[object, int] = {}
    fingerprints: dict[str, object] = {}
    merged: dict[tuple[str, int], Record] = {}
    setups: Record = {}
    # For each configuration on each set of levels: how many it was to play, and which it has.
    trials: dict[tuple[str, str], tuple[int, set[int]]] = {}
    for folder in folders:
        own_setups: Record = {}
        repeats = Counter[object]()
        for record in records.read(folder):
            own_setups |= record.pop("setups", {})
            name, fingerprint = record["config"], (record.get("fingerprint"), record.get("planner"))
            if fingerprints.setdefault(name, fingerprint) != fingerprint:
                name = f"{name} ({folder})"
            setups.setdefault(name, own_setups.get(record["config"], {}))
            # A board may be there several times, as with several answers, and each time counts.
            board = record["board"] or (folder, record["level"]), record.get("task")
            repeats[name, board] += 1
            level = board, repeats[name, board]
            number = numbers.setdefault(level, len(numbers) + 1)
            about = record.get("experiment", {})
            expected = own_setups.get(record["config"], {}).get("trials", about.get("count", 0))
            trials.setdefault((name, str(about)), (expected, set()))[1].add(number)
            if (known := merged.get((name, number))) is None or known.get("cannot_start"):
                merged[name, number] = record | {"config": name, "level": number}
    # Runs of other levels or configurations leave gaps, which do not make the whole unfinished.
    counts = Counter(name for name, _ in merged)
    for (name, _), (expected, played) in trials.items():
        counts[name] += max(0, expected - len(played))
    setups = {name: setup | {"trials": counts[name]} for name, setup in setups.items()}
    experiment = _merged_experiment([each.get("experiment", {}) for each in merged.values()])
    experiment |= {"levels": [1, len(numbers)], "count": len(numbers)}
    with records.appending(out) as log:
        for index, record in enumerate(merged.values()):
            log.append(record | {"experiment": experiment} | ({} if index else {"setups": setups}))


def _merged_experiment(experiments: list[Record]) -> Record:
    limits = {each.get("max_moves") for each in experiments}
    if len(limits) > 1:
        raise FileError("the runs have different limits on moves, and so cannot be compared")
    sources = dict.fromkeys(each.get("source", "") for each in experiments)
    return {"max_moves": next(iter(limits), None), "source": ", ".join(filter(None, sources))}
