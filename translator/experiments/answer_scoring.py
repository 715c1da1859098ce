"""Plays an answer as the environment would, and asks the planner how a failed one went wrong."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from ..config.load import load_preset, optimal_preset
from ..deadlocks.detection import find_deadlock
from ..errors import LevelError
from ..formats.levels.entry import Entry
from ..formats.solutions.answers import letters_in
from ..game.level import Level
from ..game.rules import Move, State, actions_of, start, step
from ..solving.portfolio import RunOptions, run_preset
from ..solving.result import Status
from ..support.text import count_of
from . import records
from .answer_files import Row
from .records import Record

DEFAULT_SECONDS = 10


class Episode(NamedTuple):
    """What came of playing some moves."""

    solution: str
    """The moves that were not blocked, in LURD."""
    steps: int
    pushes: list[tuple[int, State]]
    """The number of each step that pushed a box, with the state after it."""
    is_won: bool


def play(level: Level, letters: str) -> Episode:
    """Play until the win or the last move. A blocked move changes nothing, and costs a step."""
    state, made, pushes, steps = start(level), [], [], 0
    for action in actions_of(letters):
        if state.boxes == level.targets:
            break
        steps, after = steps + 1, step(level.floor, state, action)
        if after != state:
            made.append(Move(action, state, after).letter)
        if after.boxes != state.boxes:
            pushes.append((steps, after))
        state = after
    return Episode("".join(made), steps, pushes, state.boxes == level.targets)


class Oracle:
    """Asks the planner about positions, each only once. An answer of None means "not in time"."""

    def __init__(self, seconds: float | None, options: RunOptions) -> None:
        self.seconds, self._options = seconds or DEFAULT_SECONDS, options
        self._optimal = replace(optimal_preset(), time_limit=self.seconds, max_moves=None)
        self._any = replace(load_preset(), time_limit=self.seconds, max_moves=None, shorten=())
        self.fewest_moves, self.can_be_won = cache(self._fewest_moves), cache(self._can_be_won)

    def _fewest_moves(self, level: Level) -> int | None:
        result = run_preset(level, self._optimal, self._options)
        return result.moves if result.optimal else None

    def _can_be_won(self, level: Level) -> bool | None:
        if find_deadlock(level):
            return False
        result = run_preset(level, self._any, self._options)
        return result.solved if result.is_conclusive else None


@dataclass(frozen=True)
class AnswerSheet:
    """One model's answers, by the number of the level. It is a column of a comparison."""

    name: str
    rows: Mapping[int, Row]
    unanswered: frozenset[int] = frozenset()
    """The levels that count as missed, since they were set and have no answer."""

    @property
    def levels(self) -> set[int]:
        """The numbers of the levels that the sheet is scored on."""
        return {*self.rows, *self.unanswered}

    @property
    def fingerprint(self) -> str:
        """A hash of the answers, by which a stored run notices that they have changed."""
        answers = sorted((number, row.answer) for number, row in self.rows.items())
        return hashlib.sha256(json.dumps(answers).encode()).hexdigest()[:16]

    def record(self, entry: Entry, oracle: Oracle, max_moves: int | None) -> Record:
        """Return the record of the answer to one level."""
        row = self.rows.get(entry.number)
        record = {"moves": None, "seconds": 0, "is_answer": True}
        about: Record = record | ({"file": row.source, "line": row.line} if row else {})
        try:
            level = entry.level()
        except LevelError as error:
            return (
                records.level_keys(entry, None)
                | about
                | _miss(Status.INVALID_LEVEL.value, str(error))
            )
        about |= {"fewest_moves": oracle.fewest_moves(level), "versions": records.versions()}
        outcome = (
            score(level, row.answer, oracle, max_moves)
            if row
            else _miss("no-answer", "no row is for this level")
        )
        return records.level_keys(entry, level) | about | outcome


def score(level: Level, answer: str, oracle: Oracle, max_moves: int | None = None) -> Record:
    """Return how an answer fares: its length if it wins, and else the kind of its failure."""
    letters = letters_in(answer)
    if not (letters or level.is_won):
        return _miss("no-moves", "no moves were found in the answer")
    episode = play(level, letters[:max_moves])
    played: Record = {"steps": episode.steps, "blocked": episode.steps - len(episode.solution)}
    if episode.is_won:
        won = {"moves": episode.steps, "pushes": len(episode.pushes), "solution": episode.solution}
        return {"status": Status.SOLVED.value} | won | played
    failure = _failure(level, episode, oracle)
    if episode.steps < len(letters):
        failure["message"] += f"; the limit is {max_moves} moves"
    return failure | played


def _failure(level: Level, episode: Episode, oracle: Oracle) -> Record:
    """Find the push that lost the level by bisection. A walk can be taken back, and loses none."""
    steps, states = zip((0, start(level)), *episode.pushes, strict=True)

    def can_be_won(at: int) -> bool | None:
        return oracle.can_be_won(level.with_position(*states[at]))

    after, lost = count_of(episode.steps, "step"), len(states) - 1
    if (verdict := can_be_won(lost)) is None:
        cause = f"the planner could not tell in {oracle.seconds:g} s whether it still can be"
        return _miss("undecided", f"the level is not won after {after}, and {cause}")
    if verdict:
        return _miss("stopped-short", f"it stopped short after {after}; the level can still be won")
    if can_be_won(alive := 0) is False:
        return _miss(Status.UNSOLVABLE.value, "the level has no solution")
    while lost - alive > 1:
        middle = (alive + lost) // 2
        alive, lost = (alive, middle) if can_be_won(middle) is False else (middle, lost)
    when = f"step {steps[lost]}" + ("" if can_be_won(alive) else " or before")
    return _miss("made-unwinnable", f"it made the level unwinnable at {when}") | {
        "step": steps[lost]
    }


def _miss(kind: str, message: str) -> Record:
    return {"status": kind, "message": message}
