"""Counts the levels that each configuration solved, and those that it missed, in groups."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from .summary import LevelKind, Summary, Table

_MOST_GROUPS = 24


def coverage_tables(summary: Summary) -> list[Table]:
    """Return coverage by collection, or else by size and box count, in one table or two."""
    if len(set(summary.collections.values())) > 1:
        return [_by_collection(summary)]
    if len(set(summary.kinds.values())) <= _MOST_GROUPS:
        return [_by_kind(summary, ["Size", "Boxes"], lambda kind: kind)]
    return [
        _by_kind(summary, ["Size"], lambda kind: kind[:1]),
        _by_kind(summary, ["Boxes"], lambda kind: kind[1:]),
    ]


def misses_by_cause(summary: Summary) -> Table:
    """Return the table of misses by status."""
    counts = Counter(
        (status, config)
        for miss in summary.misses.values()
        for config, (status, _) in miss.causes.items()
    )
    statuses = sorted({status for status, _ in counts})
    rows: Table = [["Cause", *summary.wins]]
    return rows + [[status, *(counts[status, c] for c in summary.wins)] for status in statuses]


def _by_collection(summary: Summary) -> Table:
    groups = defaultdict(set)
    for number in sorted(summary.kinds):
        groups[summary.collections.get(number, "other")].add(number)
    rows: Table = [["Collection", *summary.wins]]
    for name, numbers in (*groups.items(), ("Total", set(summary.kinds))):
        solved = (len(numbers.intersection(wins)) for wins in summary.wins.values())
        rows.append([f"{name} ({len(numbers)})", *solved])
    return rows


def _by_kind(
    summary: Summary, heading: list[str], group_of: Callable[[LevelKind], tuple[int, ...]]
) -> Table:
    def counted(numbers: Iterable[int]) -> Counter[tuple[int, ...]]:
        return Counter(group_of(summary.kinds[number]) for number in numbers)

    columns = [(counted(wins), counted(summary.tried(c))) for c, wins in summary.wins.items()]
    rows: Table = [[*heading, *summary.wins]]
    for group in sorted(counted(summary.kinds)):
        scores = (f"{won[group]}/{tried[group]}" for won, tried in columns)
        rows.append([*(number or "?" for number in group), *scores])
    return rows
