"""Merges the records of several runs, so that one report covers them all."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..errors import FileError
from . import records
from .records import Record


def merge(folders: Sequence[Path], out: Path) -> None:
    """Write the runs' records to a new folder. Levels with the same board count as one level."""
    if (out / records.FILE_NAME).exists():
        raise FileError(f"{out} has records already; choose another --out")
    numbers: dict[object, int] = {}
    fingerprints: dict[str, object] = {}
    merged: dict[tuple[str, int], Record] = {}
    setups: Record = {}
    missing = Counter[str]()
    for folder in folders:
        own_setups: Record = {}
        left: dict[str, int] = {}
        repeats = Counter[object]()
        for record in records.read(folder):
            own_setups |= record.pop("setups", {})
            name, fingerprint = record["config"], (record.get("fingerprint"), record.get("planner"))
            if fingerprints.setdefault(name, fingerprint) != fingerprint:
                name = f"{name} ({folder})"
            setups.setdefault(name, own_setups.get(record["config"], {}))
            count = record.get("experiment", {}).get("count", 0)
            expected = own_setups.get(record["config"], {}).get("trials", count)
            left[name] = left.get(name, expected) - 1
            # A board may be there several times, as with several answers, and each time counts.
            board = record["board"] or (folder, record["level"]), record.get("task")
            repeats[name, board] += 1
            level = board, repeats[name, board]
            number = numbers.setdefault(level, len(numbers) + 1)
            if (known := merged.get((name, number))) is None or known.get("cannot_start"):
                merged[name, number] = record | {"config": name, "level": number}
        missing.update({name: count for name, count in left.items() if count > 0})
    # Runs of other levels or configurations leave gaps, which do not make the whole unfinished.
    for name, done in Counter(name for name, _ in merged).items():
        setups[name] = setups[name] | {"trials": done + missing[name]}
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
