"""A Gymnasium environment under the course's rules, and a wrapper that gives its PDDL."""

import os
import random
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import RecordConstructorArgs
from numpy.typing import NDArray

from ..errors import LevelError, UsageError
from ..formats.levels.files import parse_level, read_levels
from ..formats.observation import PLANES
from ..formats.observation import write as write_grid
from ..game.generator import generate
from ..game.level import Level
from ..game.rules import COURSE_STEP_LIMIT, Action, start, step
from ..inspection import image
from ..solving.export import Pddl, to_pddl
from ..solving.inputs import as_level
from .planes import planes

ENV_ID = "SokobanPDDL/Sokoban-v0"

Observation = NDArray[np.integer[Any]]
Shape = tuple[int, int]


class SokobanEnv(gymnasium.Env[Observation, Any]):
    """Sokoban on the given `levels`, or else on generated ones. See docs/environment.md."""

    metadata: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "text"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        render_mode: str | None = None,
        size: Shape | Sequence[Shape] = (5, 5),
        padded_size: Shape | None = None,
        num_boxes: int | Sequence[int] = 1,
        time_limit: int | Literal["auto"] | None = "auto",
        levels: str | os.PathLike[str] | Sequence[Level | str] | None = None,
        observation: Literal["grid", "planes"] = "grid",
        zero_based_actions: bool = False,
    ) -> None:
        if observation not in ("grid", "planes"):
            raise UsageError(f"observation must be grid or planes, not {observation!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise UsageError(f"render_mode must be ansi, rgb_array or text, not {render_mode!r}")
        if isinstance(time_limit, str) and time_limit != "auto":
            raise UsageError(f"time_limit must be a number, None or auto, not {time_limit!r}")
        self.render_mode, self.size, self.num_boxes = render_mode, size, num_boxes
        self._time_limit, self._is_generated = time_limit, levels is None
        self._sizes = _shapes("size", size)
        self._box_counts = [int(count) for count in np.atleast_1d(num_boxes)]
        self._levels = None if levels is None else _load(levels)
        self._playable = [each for each in self._levels or [] if not isinstance(each, LevelError)]

        shapes = [level.shape for level in self._playable] or self._sizes
        largest = max(rows for rows, _ in shapes), max(columns for _, columns in shapes)
        if padded_size is None:
            # Generated boards are padded to at least the course's default.
            least = 0 if self._levels else 8
            padded_size = max(largest[0], least), max(largest[1], least)
        self.padded_size = _shapes("padded_size", padded_size)[0]
        self._check_fit(largest)

        self.observation_space = spaces.Box(0, 4, self.padded_size, np.int64)
        self._has_planes = observation == "planes"
        if self._has_planes:
            self.observation_space = spaces.Box(0, 1, (len(PLANES), *self.padded_size), np.uint8)
        self.first_action = 0 if zero_based_actions else 1
        """The number of the action that moves up. Down, left and right follow it."""
        self.action_space = (
            spaces.Discrete(4) if zero_based_actions else spaces.Discrete(5, start=1)
        )
        self._level: Level | None = None

    @property
    def time_limit(self) -> int | None:
        """The step that ends the episode. By default, only a generated level has one."""
        if self._time_limit == "auto":
            return COURSE_STEP_LIMIT if self._is_generated else None
        return self._time_limit

    @time_limit.setter
    def time_limit(self, steps: int | None) -> None:
        self._time_limit = steps

    @property
    def level(self) -> Level:
        """The level in its current position."""
        return replace(self._started(), player=self._state.player, boxes=self._state.boxes)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. The option `level` is a number from 1, and `board` is a text."""
        super().reset(seed=seed)
        self._level = level = self._choose(wanted := _wanted(options or {}))
        self._is_generated = wanted is None and not self._levels
        self._state, self._steps, self._visited = start(level), 0, {start(level)}
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move. An action that is blocked, or is none of the four, only costs a step."""
        level = self._started()
        if 1 <= (number := int(np.asarray(action).item()) - self.first_action + 1) <= len(Action):
            self._state = step(level.floor, self._state, Action(number))
        self._steps += 1
        # As in the course, the limit comes first: a win on the last step scores nothing.
        truncated = self.time_limit is not None and self._steps >= self.time_limit
        if self._time_limit == "auto":
            # A solution need never return to a position, so only such steps count on any level.
            self._visited.add(self._state)
            truncated |= self._steps - (len(self._visited) - 1) >= COURSE_STEP_LIMIT
        won = not truncated and self._state.boxes == level.targets
        grid, info = self._observe()
        return grid, float(won), won, truncated, info

    def render(self) -> Any:
        """Return the current position as text or as pixels, as `render_mode` says."""
        if self.render_mode == "rgb_array":
            return image.draw(self._started(), self._state, self.padded_size)
        return f"{self.level}\n" if self.render_mode else None

    def _started(self) -> Level:
        if self._level is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._level

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        level = self._started()
        grid = np.array(write_grid(level, self._state, self.padded_size), dtype=np.int64)
        info = {"grid": grid.copy(), "target_locations": sorted(level.targets)}
        return planes(level, [self._state], self.padded_size)[0] if self._has_planes else grid, info

    def _choose(self, wanted: Any) -> Level:
        if isinstance(wanted, Level):
            self._check_fit(wanted.shape)
            return wanted
        if wanted is not None:
            count = len(self._levels or [])
            if not (self._levels and isinstance(wanted, int | np.integer) and 1 <= wanted <= count):
                raise UsageError(f"there is no level {wanted!r}: the environment has {count}")
            level = self._levels[int(wanted) - 1]
            if isinstance(level, LevelError):
                raise level
            return level
        rng = random.Random(int(self.np_random.integers(2**63)))
        if self._playable:
            return rng.choice(self._playable)
        return generate(rng, rng.choice(self._sizes), rng.choice(self._box_counts))

    def _check_fit(self, shape: Shape) -> None:
        if shape[0] > self.padded_size[0] or shape[1] > self.padded_size[1]:
            raise UsageError(f"a board of {shape} does not fit in padded_size {self.padded_size}")


def _wanted(options: dict[str, Any]) -> Any:
    """Return the level, or the number of the level, that the options of `reset` ask for."""
    if unknown := [name for name in options if name not in ("level", "board")]:
        raise UsageError(f"reset has no option {unknown[0]!r}; it takes level or board")
    level, board = options.get("level"), options.get("board")
    if board is None:
        return level
    if level is not None:
        raise UsageError("reset takes the option level or the option board, not both")
    return as_level(board)


def _shapes(name: str, value: Any) -> list[Shape]:
    try:
        return [(int(rows), int(columns)) for rows, columns in np.atleast_2d(value)]
    except (TypeError, ValueError):
        raise UsageError(f"{name} must be a pair (rows, columns), not {value!r}") from None


def _load(levels: str | os.PathLike[str] | Sequence[Level | str]) -> list[Level | LevelError]:
    """Return each level or its error. An invalid level keeps its number, but is never drawn."""
    loaded: list[Level | LevelError] = []
    if isinstance(levels, str | os.PathLike):
        for entry in read_levels(levels):
            try:
                loaded.append(entry.level())
            except LevelError as error:
                loaded.append(error)
    else:
        loaded += [parse_level(level) if isinstance(level, str) else level for level in levels]
    faults = [fault for fault in loaded if isinstance(fault, LevelError)]
    if len(faults) == len(loaded):
        raise faults[0] if faults else UsageError("levels is empty")
    for fault in faults:
        warnings.warn(f"left out: {fault}", stacklevel=3)
    return loaded


def unwrapped(env: object, user: str) -> SokobanEnv:
    """Return the `SokobanEnv` inside any wrappers. The error names the `user` that needs it."""
    if not isinstance(core := getattr(env, "unwrapped", None), SokobanEnv):
        raise UsageError(f"{user} needs one {ENV_ID} environment, not {type(core or env).__name__}")
    return core


class PddlWrapper(gymnasium.Wrapper[Observation, Any, Observation, Any], RecordConstructorArgs):
    """Gives the current state as a PDDL problem: from `pddl()`, and as `info["pddl"]`."""

    def __init__(
        self, env: gymnasium.Env[Observation, Any], domain: str = "step", *, pruning: bool = True
    ) -> None:
        RecordConstructorArgs.__init__(self, domain=domain, pruning=pruning)
        gymnasium.Wrapper.__init__(self, env)
        self._domain, self._pruning = domain, pruning

    def pddl(self) -> Pddl:
        """Return the domain, and the problem for the current position."""
        return to_pddl(unwrapped(self, "PddlWrapper").level, self._domain, pruning=self._pruning)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode, and add its problem to `info`."""
        grid, info = super().reset(seed=seed, options=options)
        return grid, info | {"pddl": self.pddl().problem}

    def step(self, action: Any) -> tuple[Observation, Any, bool, bool, dict[str, Any]]:
        """Make a move, and add the new problem to `info`."""
        grid, reward, terminated, truncated, info = super().step(action)
        return grid, reward, terminated, truncated, info | {"pddl": self.pddl().problem}
