"""An expert that a learner can ask for the next move in any state."""

from dataclasses import replace
from typing import Any, NamedTuple

import gymnasium

from ..config.load import Choice, load_preset
from ..config.overrides import with_limits
from ..game.level import Level
from ..game.rules import replay
from ..solving.api import solve
from ..solving.result import Status
from .environment import unwrapped


class Advice(NamedTuple):
    """What the expert says of one position."""

    action: int | None
    """The next move, as the environment numbers it. It is None if the level is won or unsolved."""
    moves_to_go: int | None
    optimal: bool
    """Whether `moves_to_go` is proved the fewest."""
    status: Status
    message: str = ""
    """Why there is no solution, or why none was found."""


class Expert:
    """Plans from an environment's position, and keeps the plan while the learner stays on it."""

    def __init__(self, config: Choice = None, *, time_limit: float | None = None) -> None:
        """Take a configuration and a time limit as `solve` does. No limit on moves applies."""
        self._preset = replace(with_limits(load_preset(config), time_limit, None), max_moves=None)
        self._known: dict[Level, Advice] = {}

    def advise(self, env: gymnasium.Env[Any, Any]) -> Advice:
        """Return the advice for the environment's current position."""
        core = unwrapped(env, "Expert")
        if core.level not in self._known:
            self._known = self._plan(core.level)
        advice = self._known[core.level]
        if advice.action is None:
            return advice
        return advice._replace(action=advice.action - 1 + core.first_action)

    def _plan(self, level: Level) -> dict[Level, Advice]:
        """Return the advice for this position, and for each position that its plan passes."""
        result = solve(level, self._preset)
        if result.moves is None:
            return {level: Advice(None, None, False, result.status, result.message)}
        known = {}
        for done, move in enumerate(replay(level, result.actions)):
            known[level] = Advice(move.action, result.moves - done, result.optimal, result.status)
            level = level.with_position(*move.after)
        return known | {level: Advice(None, 0, True, result.status)}
