"""Adds up what each of an agent's stages did over an evaluation."""

from collections import Counter
from collections.abc import Iterable

from ..solving.result import Status
from .records import Record
from .summary import Table


class StageTable:
    """The levels that each stage won, the moves of those wins, and the states that it expanded."""

    def __init__(self, stages: Iterable[str]) -> None:
        self._states = Counter(dict.fromkeys(stages, 0))
        self._wins, self._moves, self._interrupted = Counter[str](), Counter[str](), set[str]()

    def add(self, record: Record) -> None:
        """Take one episode into account."""
        self._states.update(record.get("states", {}))
        self._interrupted.update(record.get("interrupted", ()))
        if record["status"] == Status.SOLVED and record["stage"]:
            self._wins[record["stage"]] += 1
            self._moves[record["stage"]] += record["moves"]

    def rows(self) -> Table:
        """Return the table. The states of a search that was interrupted are a lower bound."""

        def row(name: str, stages: set[str]) -> list[object]:
            wins, moves, states = (
                sum(counts[stage] for stage in stages)
                for counts in (self._wins, self._moves, self._states)
            )
            bound = "at least " if stages & self._interrupted else ""
            return [name, wins, f"{moves:,}", f"{bound}{states:,}"]

        by_stage = (row(stage, {stage}) for stage in self._states)
        return [
            ["Stage", "Won", "Moves", "States expanded"],
            *by_stage,
            row("All", {*self._states}),
        ]
