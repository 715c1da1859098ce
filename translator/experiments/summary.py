"""The figures of a report, from records alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from statistics import geometric_mean
from typing import NamedTuple

from ..solving.status import Status
from .records import Record

Rows = list[list[object]]
"""A heading, and then the rows of a table."""

_MOST_GROUPS = 24
_SHORTEST_TIME = 1e-4  # records are rounded to this


class Kind(NamedTuple):
    size: int
    boxes: int


class Win(NamedTuple):
    moves: int
    seconds: float


class Miss(NamedTuple):
    title: str
    board: str | None
    causes: dict[str, tuple[str, str]]
    """For each configuration that missed it, the status and the message."""


class Summary:
    """Keeps a few numbers for each record, and the boards of misses."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.kinds: dict[int, Kind] = {}
        self.wins: dict[str, dict[int, Win]] = {}
        self.misses: dict[int, Miss] = {}
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self.experiment: Record = {}
        self.versions: dict[str, set[str]] = defaultdict(set)
        self._columns: dict[str, int] = {}
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        config, number = record["config"], record["level"]
        self.kinds[number] = Kind(record["size"] or 0, record["boxes"] or 0)
        self.seconds[config] += record["seconds"]
        if config not in self.wins:
            # In the order asked for, whichever happened to finish first.
            self._columns[config] = record.get("column", 0)
            ordered = sorted(self._columns, key=self._columns.__getitem__)
            self.wins = {name: self.wins.get(name, {}) for name in ordered}
        wins = self.wins[config]
        if record["status"] == Status.SOLVED:
            wins[number] = Win(record["moves"], max(record["seconds"], _SHORTEST_TIME))
        else:
            miss = self.misses.setdefault(number, Miss(record["title"], record["board"], {}))
            miss.causes[config] = record["status"], record.get("message", "")
        self.experiment = record.get("experiment", {})
        for package, version in record.get("versions", {}).items():
            self.versions[package].add(version)

    def tried(self, config: str) -> set[int]:
        missed = (number for number, miss in self.misses.items() if config in miss.causes)
        return {*self.wins[config], *missed}

    def solved_by_all(self) -> set[int]:
        return set(self.kinds).intersection(*self.wins.values())

    def overview(self) -> Rows:
        """Times are compared only on levels that all solved, and lengths on each one's own."""
        common = self.solved_by_all()
        rows: Rows = [["Configuration", "Solved", "Seconds", "Geometric mean, s", "Moves / best"]]
        for config, wins in self.wins.items():
            times = [wins[number].seconds for number in common]
            best = sum(map(self.fewest_known, wins))
            rows.append(
                [
                    config,
                    f"{len(wins)}/{len(self.tried(config))}",
                    f"{self.seconds[config]:.1f}",
                    f"{geometric_mean(times):.3f}" if times else "-",
                    f"{sum(win.moves for win in wins.values()) / best:.3f}" if best else "-",
                ]
            )
        return rows

    def fewest_known(self, number: int) -> int:
        return min(wins[number].moves for wins in self.wins.values() if number in wins)

    def coverage(self) -> list[Rows]:
        """By size and box count; by each apart, where the pairs would be too many to read."""
        if len(set(self.kinds.values())) <= _MOST_GROUPS:
            return [self._coverage(["Size", "Boxes"], lambda kind: kind)]
        return [
            self._coverage(["Size"], lambda kind: kind[:1]),
            self._coverage(["Boxes"], lambda kind: kind[1:]),
        ]

    def causes(self) -> Rows:
        counts = Counter(
            (status, config)
            for miss in self.misses.values()
            for config, (status, _) in miss.causes.items()
        )
        statuses = sorted({status for status, _ in counts})
        rows: Rows = [["Cause", *self.wins]]
        return rows + [[status, *(counts[status, c] for c in self.wins)] for status in statuses]

    def _coverage(self, heading: list[str], group_of: Callable[[Kind], tuple[int, ...]]) -> Rows:
        def counted(numbers: Iterable[int]) -> Counter[tuple[int, ...]]:
            return Counter(group_of(self.kinds[number]) for number in numbers)

        columns = [(counted(wins), counted(self.tried(c))) for c, wins in self.wins.items()]
        rows: Rows = [[*heading, *self.wins]]
        for group in sorted(counted(self.kinds)):
            scores = (f"{won[group]}/{tried[group]}" for won, tried in columns)
            rows.append([*(number or "?" for number in group), *scores])
        return rows
