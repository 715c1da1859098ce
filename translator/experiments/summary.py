"""Computes the figures of a report from the records alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log
from statistics import geometric_mean
from typing import Any, NamedTuple

from ..solving.result import Status
from ..support.text import count_of, one_line
from .cost_units import unit_of_record
from .records import Record

Table = list[list[object]]
"""A heading, and then the rows of a table."""

_EFFORT = ("expansions", "search_time", "memory")
_SHORTEST_TIME = 1e-4  # records are rounded to this
_COLUMNS = (
    "Solved and Coverage count levels. Seconds is the sum over all levels, misses included.",
    "For each level solved, the quality score adds the lowest cost known over the plan's cost.",
    "The agile score adds 1 for a first plan within a second, falling to 0 at the time limit.",
    "Expansions and search time are those of all stages, and memory that of the last.",
)


class LevelKind(NamedTuple):
    """The size and the number of boxes, by which coverage is broken down."""

    size: int
    boxes: int


class Win(NamedTuple):
    """The figures of one solved level. An answer from a file has no times."""

    moves: int | None
    """A plan by a user's own rules may have none."""
    cost: float | None
    cost_unit: str
    seconds: float | None
    first_plan_seconds: float | None
    expansions: float | None
    search_time: float | None
    memory: float | None

    @classmethod
    def of(cls, record: Record) -> "Win":
        """Return the figures of a record."""
        seconds = None if record.get("is_answer") else max(record["seconds"], _SHORTEST_TIME)
        return cls(
            None if record.get("own_rules") else record["moves"],
            record.get("cost"),
            unit_of_record(record),
            seconds,
            record.get("first_plan_seconds", seconds),
            *map(record.get("statistics", {}).get, _EFFORT),
        )


class Miss(NamedTuple):
    """A level that some configuration did not solve."""

    title: str
    causes: dict[str, tuple[str, str]]
    """For each configuration that missed it, the status and the message."""


def is_due_to_limit(status: str, message: str, max_moves: int | None) -> bool:
    """Return whether the limit on moves may be the cause of a miss."""
    is_bounded = status in (Status.NO_PLAN_WITHIN_BOUND, Status.GAVE_UP)
    return max_moves is not None and (is_bounded or f"the limit is {max_moves}" in message)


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
        self.collections: dict[int, str] = {}
        self.refusals: dict[str, str] = {}
        """The message of each configuration that cannot start."""
        self.has_own_rules = False
        self.optima: dict[int, int] = {}
        """The proved fewest moves of the levels that a file has answers for."""
        self.answer_columns: set[str] = set()
        """The columns that are files of answers, and so have no times."""
        self.blocked = Counter[str]()
        """For each column of answers, the number of them with a blocked move."""
        self._units: set[str] = set()
        self._interrupted: set[tuple[str, int]] = set()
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
        if "collection" in record:
            self.collections[number] = record["collection"]
        if record.get("fewest_moves") is not None:
            self.optima[number] = record["fewest_moves"]
        if record.get("is_answer"):
            self.answer_columns.add(config)
            self.blocked[config] += bool(record.get("blocked"))
        if record.get("cannot_start"):
            self.refusals[config] = record["message"]
        if record["status"] == Status.SOLVED:
            if "interrupted_searches" in record.get("statistics", {}):
                self._interrupted.add((config, number))
            self.has_own_rules |= "own_rules" in record
            self.wins[config][number] = win = Win.of(record)
            if win.moves != 0:  # a level that is won at the start costs nothing in any unit
                self._units.add(win.cost_unit)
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
        count = self.experiment.get("count", last - first + 1)
        expected = sum(self.setups.get(config, {}).get("trials", count) for config in self.wins)
        done = sum(len(self.tried(config)) for config in self.wins)
        if done >= expected:
            return None
        return f"Unfinished: {done} of {expected} runs are done. The same command goes on with it."

    def overview(self) -> Table:
        """Return the table of levels solved, times and plan lengths."""
        rows: Table = [["Configuration", "Solved", "Seconds", "Geometric mean, s", self._ratio]]
        for config, wins in self.wins.items():
            best = sum(map(self.lowest_known, wins))
            rows.append(
                [
                    config,
                    f"{len(wins)}/{len(self.tried(config))}",
                    "-" if config in self.answer_columns else f"{self.seconds[config]:.1f}",
                    self._mean(config, "seconds", "{:.3f}"),
                    f"{sum(map(self.cost_of, wins.values())) / best:.3f}" if best else "-",
                ]
            )
        return rows if len(self.wins) > 1 else [row[:-1] for row in rows]

    def effort(self) -> Table:
        """Return the table of Downward Lab's usual attributes."""
        heading = "Configuration", "Coverage", "Expansions", "Search time, s", "Memory, MB", "Cost"
        rows: Table = [[*heading]]
        common = self.compared_levels()
        return rows + [
            [
                config,
                len(wins),
                self._mean(config, "expansions", self._at_least(config) + "{:,.0f}", least=1),
                self._mean(config, "search_time", "{:.4f}"),
                self._mean(config, "memory", "{:.1f}", unit=1000),
                f"{sum(self.cost_of(wins[n]) for n in common):,.12g}" if wins and common else "-",
            ]
            for config, wins in self.wins.items()
        ]

    def scores(self) -> Table:
        """Return the table of the competitions' quality and agile scores."""
        rows: Table = [["Configuration", "Quality score", "Agile score"]]
        for config, wins in self.wins.items():
            limit = self.setups.get(config, {}).get("time_limit")
            costs = ((self.lowest_known(number), self.cost_of(win)) for number, win in wins.items())
            quality = sum(lowest / cost if cost else 1 for lowest, cost in costs)
            times = (win.first_plan_seconds or 0 for win in wins.values())
            agile = limit and sum(_agile_score(seconds, limit) for seconds in times)
            rows.append([config, f"{quality:.2f}", f"{agile:.2f}" if limit else "-"])
        return rows

    def notes(self) -> list[str]:
        """Return the sentences that say how the tables were computed."""
        notes = [*self._basis_of_means(), *_COLUMNS]
        if any(
            None in self._with_gaps(c, name) and self._figures(c, name)
            for c in self.wins
            for name in _EFFORT
        ):
            notes.append("A mean leaves out the levels for which the planner gave no such figure.")
        if any(map(self._at_least, self.wins)):
            notes.append("A search that was interrupted counts the states up to its last report.")
        notes += [
            f"{config}: {one_line(text).rstrip('.')}." for config, text in self.refusals.items()
        ]
        if len(self.wins) > 1:
            notes.append(f"{self._ratio} sets its plans against the best of any configuration.")
        if self.has_own_rules:
            notes.append(
                "By own rules, a plan's cost in its PDDL stands in the place of its moves."
            )
        limit = self.experiment.get("max_moves")
        causes = ((n, cause) for n, miss in self.misses.items() for cause in miss.causes.values())
        if limit and (held := {n for n, cause in causes if is_due_to_limit(*cause, limit)}):
            notes.append(
                f"{count_of(len(held), 'level')} got no plan short enough: {limit_advice(limit)}."
            )
        return notes

    @property
    def _ratio(self) -> str:
        return (
            "Cost / best"
            if self.has_own_rules or self._cost_unit not in (None, "moves")
            else "Moves / best"
        )

    def _basis_of_means(self) -> list[str]:
        if not any(self.wins.values()):
            return ["No level was solved, so there are no means and no costs."]
        if not (common := len(self.compared_levels())):
            return ["The configurations solved no level in common, so there are no means or costs."]
        idle = [config for config, wins in self.wins.items() if not wins]
        who = "all" if not idle else f"all but {' and '.join(idle)}"
        unit = self._cost_unit or "moves, since the plans' domains have no unit in common"
        unit = "what each plan costs in its own PDDL" if self.has_own_rules else unit
        return [
            f"Means are geometric, and the cost is a sum, over the {count_of(common, 'level')} "
            f"that {who if len(self.wins) > 1 else 'it'} solved.",
            f"The cost counts {unit}.",
        ]

    def cost_of(self, win: Win) -> float:
        """Return a plan's cost if all plans' costs count the same thing, and else its moves."""
        return (win.cost if self._cost_unit or win.moves is None else win.moves) or 0

    def lowest_known(self, number: int) -> float:
        """Return the lowest cost at which any configuration solved a level."""
        return min(self.cost_of(wins[number]) for wins in self.wins.values() if number in wins)

    @property
    def _cost_unit(self) -> str | None:
        """What the costs of the plans count, if all count the same."""
        return min(self._units) or None if len(self._units) == 1 else None

    def _at_least(self, config: str) -> str:
        """Return the words that go before a mean of expansions which is only a lower bound."""
        is_bound = any((config, number) in self._interrupted for number in self.compared_levels())
        return "at least " if is_bound else ""

    def _with_gaps(self, config: str, name: str) -> list[Any]:
        """Return a figure for each compared level, which is None where it is not known."""
        wins = self.wins[config]
        return [getattr(wins[number], name) for number in self.compared_levels()] if wins else []

    def _figures(self, config: str, name: str) -> list[float]:
        return [figure for figure in self._with_gaps(config, name) if figure is not None]

    def _mean(
        self, config: str, name: str, form: str, least: float = _SHORTEST_TIME, unit: int = 1
    ) -> str:
        figures = [max(figure, least) for figure in self._figures(config, name)]
        return form.format(geometric_mean(figures) / unit) if figures else "-"


def length_of(record: Record) -> Any:
    """Return a plan's moves, or its cost if the user's PDDL was the game."""
    return record.get("cost" if record.get("own_rules") else "moves")


def _agile_score(seconds: float, limit: float) -> float:
    """Return 1 for a second or less, falling with the logarithm of the time to 0 at the limit."""
    if seconds <= 1:
        return 1
    return 1 - log(seconds) / log(limit) if seconds < limit else 0
