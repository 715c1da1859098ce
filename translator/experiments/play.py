"""Plays levels through an agent, step by step, under the course's rules."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from ..env import SokobanEnv
from ..errors import LevelError
from ..formats.levels.entry import Entry
from ..game.level import COURSE_SHAPE, Level
from ..solving.batch import parallel, share_cores
from ..solving.result import Result, Status
from ..submission.policy import Policy
from ..support.disk import new_folder
from . import records
from .records import Record


class Player(Protocol):
    """An agent, as agent.py defines it."""

    policy: Policy

    def act(self, observation: Any, info: Mapping[str, Any] | None = None) -> tuple[int, None]:
        """Return the next action."""


class Evaluation:
    """Plays episodes with an agent. Without `with_info`, it sees only what the course shows."""

    def __init__(
        self, new_agent: Callable[[SokobanEnv], Player], max_moves: int | None, *, with_info: bool
    ) -> None:
        self._new_agent, self._with_info = new_agent, with_info
        self._time_limit = None if max_moves is None else max_moves + 1
        self._own = threading.local()

    def play(
        self,
        entries: Sequence[Entry],
        jobs: int,
        deliver: Callable[[Record], None],
        keep: Path | None = None,
    ) -> None:
        """Play an episode of each level, and deliver its record. `keep` gets a folder for each."""
        at_once, cores = share_cores(jobs)

        def episode(entry: Entry, cancel: threading.Event) -> Record:
            try:
                level = entry.level()
            except LevelError as error:
                return records.level_keys(entry, None) | _miss(Status.INVALID_LEVEL, str(error), 0)
            agent = self._agent()
            agent.policy.share_machine(cores, cancel)
            results: list[Result] = []
            agent.policy.on_result = results.append
            agent.policy.keep = keep and new_folder(keep, f"level-{entry.number}")
            return records.level_keys(entry, level) | self._episode(agent, level) | _work(results)

        self._agent()  # so that an invalid configuration raises before any level is played
        parallel(episode, entries, at_once, deliver, in_order=True)

    def _agent(self) -> Player:
        if not hasattr(self._own, "agent"):
            self._own.agent = self._new_agent(SokobanEnv(time_limit=self._time_limit))
        agent: Player = self._own.agent
        return agent

    def _episode(self, agent: Player, level: Level) -> Record:
        rows, columns = map(max, level.shape, COURSE_SHAPE)
        env = SokobanEnv(levels=[level], padded_size=(rows, columns), time_limit=self._time_limit)
        observation, info = env.reset(options={"level": 1})
        won, is_over, moves, seconds = level.is_won, False, 0, 0.0
        while not (won or is_over):
            started = time.perf_counter()
            action, _ = agent.act(observation, info) if self._with_info else agent.act(observation)
            seconds += time.perf_counter() - started
            observation, _, won, is_over, info = env.step(action)
            moves += 1
            # With no step limit, nothing else would end an episode that is lost.
            is_over |= self._time_limit is None and agent.policy.failure is not None
        if won:
            return {"status": Status.SOLVED.value, "moves": moves, "seconds": seconds}
        if failure := agent.policy.failure:
            return _miss(failure.status, failure.message, seconds)
        return _miss(Status.ERROR, f"the agent's {moves} actions did not win", seconds)


def _work(results: Sequence[Result]) -> Record:
    """Return the stage that ended an episode's planning, and the states that each one expanded."""
    states = Counter[str]()
    searches = [search for result in results for search in result.searches]
    for stage, figures in searches:
        states[stage] += int(figures.get("expansions", 0))
    interrupted = sorted(
        {stage for stage, figures in searches if "interrupted_searches" in figures}
    )
    return {
        "stage": results[-1].stage if results else None,
        "states": states,
        "interrupted": interrupted,
    }


def _miss(status: Status, message: str, seconds: float) -> Record:
    return {"status": status.value, "message": message, "moves": None, "seconds": seconds}
