"""Computes the figures of a report from the records alone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from statistics import geometric_mean
from typing import NamedTuple

from ..solving.result import Status
from ..support.text import count_of
from .records import Record

Table = list[list[object]]
"""A heading, and then the rows of a table."""

_MOST_GROUPS = 24
_SHORTEST_TIME = 1e-4  # records are rounded to this


class LevelKind(NamedTuple):
    """The size and the number of boxes, by which coverage is broken down."""

    size: int
    boxes: int


class Win(NamedTuple):
    """The figures of one solved level."""

    moves: int
    seconds: float
    expansions: float | None
    search_time: float | None
    memory: float | None
    cost: int | None


class Miss(NamedTuple):
    """A level that some configuration did not solve."""

    title: str
    causes: dict[str, tuple[str, str]]
    """For each configuration that missed it, the status and the message."""


def is_due_to_limit(status: str, max_moves: int | None) -> bool:
    """Return whether the limit on moves may be the cause of a miss."""
    return max_moves is not None and status in (Status.NO_PLAN_WITHIN_BOUND, Status.GAVE_UP)


def limit_advice(max_moves: int) -> str:
    """Return the advice to give with such a miss."""
    return f"the limit is {count_of(max_moves, 'move')}, and --max-moves none lifts it"


class Summary:
    """The tables of a comparison. It keeps only a few numbers of each record."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.kinds: dict[int, LevelKind] = {}
        self.wins: dict[str, dict[int, Win]] = {}
        self.misses: dict[int, Miss] = {}
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self.experiment: Record = {}
        self.setups: dict[str, Record] = {}
        self.versions: dict[str, set[str]] = defaultdict(set)
        self._columns: dict[str, int] = {}
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        """Take one record into account."""
        config, number = record["config"], record["level"]
        self.kinds[number] = LevelKind(record["size"] or 0, record["boxes"] or 0)
        self.seconds[config] += record["seconds"]
        self.setups |= record.get("setups", {})
        # The columns keep the order that was asked for, whichever record comes first.
        columns = {name: at for at, name in enumerate(record.get("setups", ()), 1)}
        if not self.wins.keys() >= {config, *columns}:
            self._columns |= {config: record.get("column", 0)} | columns
            ordered = sorted(self._columns, key=self._columns.__getitem__)
            self.wins = {name: self.wins.get(name, {}) for name in ordered}
        if record["status"] == Status.SOLVED:
            effort = map(record.get("statistics", {}).get, ("expansions", "search_time", "memory"))
            figures = record["moves"], max(record["seconds"], _SHORTEST_TIME), *effort
            self.wins[config][number] = Win._make([*figures, record.get("cost")])
        else:
            miss = self.misses.setdefault(number, Miss(record["title"], {}))
            miss.causes[config] = record["status"], record.get("message", "")
        self.experiment |= record.get("experiment", {})
        for package, version in record.get("versions", {}).items():
            self.versions[package].add(version)

    def tried(self, config: str) -> set[int]:
        """Return the numbers of the levels that a configuration has a record for."""
        missed = (number for number, miss in self.misses.items() if config in miss.causes)
        return {*self.wins[config], *missed}

    def compared_levels(self) -> set[int]:
        """Return the levels that were solved by every configuration that solved any."""
        solvers = [set(wins) for wins in self.wins.values() if wins]
        return set.intersection(*solvers) if solvers else set()

    def unfinished(self) -> str | None:
        """Return a warning if some trials have no record yet."""
        first, last = self.experiment.get("levels", (1, len(self.kinds)))
        expected = self.experiment.get("count", last - first + 1) * len(self.wins)
        done = sum(len(self.tried(config)) for config in self.wins)
        if done >= expected:
            return None
        return f"Unfinished: {done} of {expected} runs are done. The same command goes on with it."

    def overview(self) -> Table:
        """Return the table of levels solved, times and plan lengths."""
        rows: Table = [["Configuration", "Solved", "Seconds", "Geometric mean, s", "Moves / best"]]
        for config, wins in self.wins.items():
            best = sum(map(self.fewest_known, wins))
            rows.append(
                [
                    config,
                    f"{len(wins)}/{len(self.tried(config))}",
                    f"{self.seconds[config]:.1f}",
                    self._mean(config, "seconds", "{:.3f}"),
                    f"{sum(win.moves for win in wins.values()) / best:.3f}" if best else "-",
                ]
            )
        return rows if len(self.wins) > 1 else [row[:-1] for row in rows]

    def effort(self) -> Table:
        """Return the table of Downward Lab's usual attributes."""
        heading = "Configuration", "Coverage", "Expansions", "Search time, s", "Memory, MB", "Cost"
        rows: Table = [[*heading]]
        return rows + [
            [
                config,
                len(wins),
                self._mean(config, "expansions", "{:,.0f}", least=1),
                self._mean(config, "search_time", "{:.4f}"),
                self._mean(config, "memory", "{:.1f}", unit=1000),
                f"{sum(costs):,}" if (costs := self._figures(config, "cost")) else "-",
            ]
            for config, wins in self.wins.items()
        ]

    def notes(self) -> list[str]:
        """Return the sentences that say how the tables were computed."""
        common, idle = len(self.compared_levels()), [c for c, w in self.wins.items() if not w]
        who = "all solved" if not idle else f"all but {' and '.join(idle)} solved"
        notes = [
            f"Means are geometric, and the cost is a sum, over the {count_of(common, 'level')} "
            f"that {who if len(self.wins) > 1 else 'it solved'}. Costs are each domain's own."
        ]
        if len(self.wins) > 1:
            notes.append("Best is the shortest plan of any configuration.")
        limit = self.experiment.get("max_moves")
        causes = ((n, s) for n, miss in self.misses.items() for s, _ in miss.causes.values())
        if limit and (held := {number for number, s in causes if is_due_to_limit(s, limit)}):
            notes.append(
                f"{count_of(len(held), 'level')} got no plan short enough: {limit_advice(limit)}."
            )
        return notes

    def fewest_known(self, number: int) -> int:
        """Return the fewest moves in which any configuration solved a level."""
        return min(wins[number].moves for wins in self.wins.values() if number in wins)

    def _figures(self, config: str, name: str) -> list[float]:
        """Return a figure for each compared level, or nothing if one of them lacks it."""
        wins = self.wins[config]
        figures = [getattr(wins[number], name) for number in self.compared_levels()] if wins else []
        return [] if None in figures else figures

    def _mean(
        self, config: str, name: str, form: str, least: float = _SHORTEST_TIME, unit: int = 1
    ) -> str:
        figures = [max(figure, least) for figure in self._figures(config, name)]
        return form.format(geometric_mean(figures) / unit) if figures else "-"

    def coverage(self) -> list[Table]:
        """Return coverage by size and box count, in two tables if one would be too long."""
        if len(set(self.kinds.values())) <= _MOST_GROUPS:
            return [self._coverage(["Size", "Boxes"], lambda kind: kind)]
        return [
            self._coverage(["Size"], lambda kind: kind[:1]),
            self._coverage(["Boxes"], lambda kind: kind[1:]),
        ]

    def causes(self) -> Table:
        """Return the table of misses by status."""
        counts = Counter(
            (status, config)
            for miss in self.misses.values()
            for config, (status, _) in miss.causes.items()
        )
        statuses = sorted({status for status, _ in counts})
        rows: Table = [["Cause", *self.wins]]
        return rows + [[status, *(counts[status, c] for c in self.wins)] for status in statuses]

    def _coverage(
        self, heading: list[str], group_of: Callable[[LevelKind], tuple[int, ...]]
    ) -> Table:
        def counted(numbers: Iterable[int]) -> Counter[tuple[int, ...]]:
            return Counter(group_of(self.kinds[number]) for number in numbers)

        columns = [(counted(wins), counted(self.tried(c))) for c, wins in self.wins.items()]
        rows: Table = [[*heading, *self.wins]]
        for group in sorted(counted(self.kinds)):
            scores = (f"{won[group]}/{tried[group]}" for won, tried in columns)
            rows.append([*(number or "?" for number in group), *scores])
        return rows
