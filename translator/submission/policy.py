"""Plays the course's episodes from observations alone, planning as seldom as it can."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..config.model import AgentSettings, Preset
from ..errors import LevelError, LevelTooLargeError, ObservationError, SokobanError
from ..formats import observation as observations
from ..formats.observation import Grid, View
from ..game.level import Cell, Level
from ..game.rules import Action, State, step
from ..solving.portfolio import RunOptions, available_cores, run_preset
from ..solving.preflight import check_preset
from ..solving.result import Result, Status
from ..support.disk import new_folder
from ..support.text import count_of
from .agent_log import warn_of_failure

# The harness builds an agent for each board size, and they share the evaluation's budget.
_seconds_spent: defaultdict[AgentSettings, float] = defaultdict(float)
_spending = threading.Lock()
_SHORTEST_USEFUL_BUDGET = 0.02


@dataclass
class _Episode:
    first: View
    targets: frozenset[Cell]
    """The targets that have been seen so far."""
    before: State
    """The state in which the last action was chosen."""
    steps: int = 0
    plan: deque[Action] = field(default_factory=deque)
    gave_up_at: int | None = None
    has_warned: bool = False

    @property
    def knows_targets(self) -> bool:
        return len(self.targets) >= len(self.before.boxes)

    def is_same_level(self, view: View) -> bool:
        """Return whether the view shows this episode's level, in any position."""
        covered = view.state.boxes | {view.state.player}
        expected = self.targets - covered
        return (
            (view.floor, view.walls) == (self.first.floor, self.first.walls)
            and len(view.state.boxes) == len(self.before.boxes)
            and expected <= view.visible_targets
            and (expected == view.visible_targets or not self.knows_targets)
        )

    def could_lead_to(self, state: State) -> bool:
        """Return whether at most one action leads from the last state to this one."""
        floor = self.first.floor
        return state == self.before or any(step(floor, self.before, a) == state for a in Action)


class Policy:
    """Chooses the agent's actions. Of the environment, it reads only `time_limit`."""

    def __init__(self, settings: AgentSettings, env: Any) -> None:
        check_preset(settings.preset)
        self._settings = settings
        self._env = getattr(env, "unwrapped", env)
        self._episode: _Episode | None = None
        self._expected: tuple[Grid, State] | None = None
        self._cores = available_cores()
        self.failure: Result | None = None
        """Why the current episode cannot be won, if it cannot."""
        self.cancel: threading.Event | None = None
        self.keep: Path | None = None
        """The folder for the next episode's files, in place of one under the settings' `keep`."""
        self.on_result: Callable[[Result], object] = bool
        """This is told the result of each call of the planner."""

    @property
    def _step_limit(self) -> int | None:
        """The course's `time_limit`: the step that ends an episode, too late for a win."""
        limit = getattr(self._env, "time_limit", None)
        return int(limit) if limit is not None and limit < float("inf") else None

    def share_machine(self, cores: int, cancel: threading.Event) -> None:
        """Limit the cores and allow cancelling, to run beside other policies in threads."""
        self._cores, self.cancel = cores, cancel

    def act(self, observation: Any, info: Mapping[str, Any] | None = None) -> Action:
        """Return the plan's next action. Plan again if the board is not the expected one."""
        grid = observations.as_lists(observation)
        given_targets = _targets_in(info)
        episode = self._episode
        if (
            episode
            and self._expected
            and grid == self._expected[0]
            and episode.steps != self._step_limit
            and given_targets in (None, episode.targets)
        ):
            state = self._expected[1]
        else:
            try:
                view = observations.read(grid)
            except LevelTooLargeError as error:
                self._refuse(Result(Status.INVALID_LEVEL, message=str(error)))
                return Action.UP
            episode, state = self._replan(view, given_targets), view.state

        action = episode.plan.popleft() if episode.plan else _harmless_action(episode, state)
        after = step(episode.first.floor, state, action)
        touched = {state.player, after.player, *(after.boxes - state.boxes)}
        observations.paint(grid, touched, episode.targets, after)
        episode.before, episode.steps = state, episode.steps + 1
        self._episode, self._expected = episode, (grid, after)
        return action

    def _replan(self, view: View, given_targets: frozenset[Cell] | None) -> _Episode:
        """Decide whether an unexpected board is a new episode or a stray step, and plan."""
        episode = self._episode
        if given_targets is not None and not given_targets <= view.floor:
            raise ObservationError("info['target_locations'] names a cell that is not floor")
        if not episode or not episode.is_same_level(view):
            return self._begin(view, given_targets or frozenset())
        if given_targets is not None and given_targets != episode.targets and episode.knows_targets:
            return self._begin(view, given_targets)

        is_start = view == episode.first
        shows_all = len(view.visible_targets) >= len(view.state.boxes)
        was_won = self._expected is not None and self._expected[1].boxes == episode.targets
        if (
            episode.steps == self._step_limit
            or (was_won and (is_start or shows_all))
            or ((is_start or shows_all) and not episode.could_lead_to(view.state))
            or (is_start and episode.gave_up_at)
        ):
            return self._begin(view, given_targets or episode.targets)

        lacked_targets = not episode.knows_targets
        episode.targets |= view.visible_targets | (given_targets or frozenset())
        if episode.gave_up_at is None or (lacked_targets and episode.knows_targets):
            result = self._plan(episode, view)
            if is_start and result.status in (Status.NO_PLAN_WITHIN_BOUND, Status.GAVE_UP):
                # A reset looks just like a dropped action here. Only a reset can still win.
                return self._begin(view, episode.targets)
            self._follow(episode, result)
        return episode

    def _begin(self, view: View, hidden_targets: frozenset[Cell]) -> _Episode:
        episode = _Episode(view, view.visible_targets | hidden_targets, view.state)
        self._follow(episode, self._plan(episode, view))
        return episode

    def _plan(self, episode: _Episode, view: View) -> Result:
        if not episode.knows_targets:
            boxes = count_of(len(view.state.boxes), "box")
            message = (
                f"the observation shows {count_of(len(episode.targets), 'target')} for {boxes}, "
                "so some are hidden; pass info with target_locations to act()"
            )
            return Result(Status.INVALID_LEVEL, message=message)
        try:
            return self._solve(view.level(episode.targets), episode.steps)
        except LevelError as error:
            return Result(Status.INVALID_LEVEL, message=str(error))
        except (SokobanError, OSError) as error:
            return Result(Status.ERROR, message=str(error))

    def _solve(self, level: Level, steps_taken: int) -> Result:
        preset, total = self._preset_after(steps_taken), self._settings.total_time_limit
        if total is not None:
            # One hard level must not starve all the easy ones after it.
            allowance = (total - _seconds_spent[self._settings]) / 2
            if allowance < _SHORTEST_USEFUL_BUDGET:
                message = f"the total_time_limit of {total:g} s for the evaluation is used up"
                return Result(Status.TIMEOUT, message=message)
            preset = replace(preset, time_limit=min(preset.time_limit, allowance))
        keep = self.keep or (self._settings.keep and new_folder(self._settings.keep, "episode"))
        result = run_preset(level, preset, RunOptions(self._cores, keep, cancel=self.cancel))
        self.on_result(result)
        if total is not None:
            with _spending:
                _seconds_spent[self._settings] += result.seconds
        return result

    def _preset_after(self, steps_taken: int) -> Preset:
        preset, limit = self._settings.preset, self._settings.preset.max_moves
        if hasattr(self._env, "time_limit"):
            # The environment looks at its step limit first, so a win on the last step is lost.
            limit = None if self._step_limit is None else self._step_limit - 1
        return replace(preset, max_moves=None if limit is None else max(0, limit - steps_taken))

    def _follow(self, episode: _Episode, result: Result) -> None:
        episode.plan = deque(result.actions)
        episode.gave_up_at = None if result.solved else episode.steps
        self.failure = None if result.solved else result
        if not result.solved and not episode.has_warned:
            episode.has_warned = True
            warn_of_failure(result)

    def _refuse(self, result: Result) -> None:
        if result != self.failure:
            warn_of_failure(result)
        self.failure, self._episode, self._expected = result, None, None


def _targets_in(info: Mapping[str, Any] | None) -> frozenset[Cell] | None:
    locations: Iterable[Any] | None = info.get("target_locations") if info else None
    if locations is None:
        return None
    try:
        return frozenset((int(row), int(column)) for row, column in locations)
    except (TypeError, ValueError):
        raise ObservationError("info['target_locations'] must be (row, column) pairs") from None


def _harmless_action(episode: _Episode, state: State) -> Action:
    """Walk into a wall if possible. While a target is unseen, step aside to uncover it."""

    def harm(action: Action) -> tuple[bool, bool]:
        after = step(episode.first.floor, state, action)
        return after.boxes != state.boxes, (after != state) == episode.knows_targets

    return min(Action, key=harm)
