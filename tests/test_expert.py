"""The whole state in the environment, and the expert's advice."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import example, given
from hypothesis import strategies as st

from translator import LevelError, ObservationError, Status, UsageError, parse_level, solve
from translator.env import ENV_ID, Expert, SokobanEnv

from .boards import CORNER, CORRIDOR, JAMMED, PAIR
from .brute_force import fewest
from .strategies import levels

HIDING = parse_level("#######\n#+$ * #\n#     #\n#######")


def started(level, **settings):
    env = SokobanEnv(levels=[level], time_limit=None, **settings)
    return env, *env.reset()


@given(level=levels(), moves=st.lists(st.integers(0, 3), max_size=6))
@example(level=CORRIDOR, moves=[3, 3, 3])  # won
@example(level=JAMMED, moves=[])  # lost
@example(level=PAIR, moves=[0])  # open
def test_the_advice_agrees_with_brute_force(level, moves):
    env, *_ = started(level, zero_based_actions=True)
    for move in moves:
        env.step(move)
    advice, to_go = Expert("optimal").advise(env), fewest(env.level)
    assert (advice.moves_to_go, advice.optimal) == (to_go, to_go is not None)
    assert advice.status is (Status.UNSOLVABLE if to_go is None else Status.SOLVED)
    assert (advice.action is None) == (not to_go)
    if to_go:
        env.step(advice.action)
        assert fewest(env.level) == to_go - 1


def test_the_expert_plans_again_only_when_the_learner_leaves_its_plan(monkeypatch):
    calls = []
    monkeypatch.setattr("translator.env.expert.solve", lambda *a: calls.append(a) or solve(*a))
    env, expert = gymnasium.make(ENV_ID, levels=[CORNER]), Expert()
    env.reset()
    for to_go in range(21, 0, -1):
        advice = expert.advise(env)
        assert (advice.moves_to_go, advice.optimal) == (to_go, True)
        _, reward, *_ = env.step(advice.action)
    assert (reward, expert.advise(env)[:2], len(calls)) == (1, (None, 0), 1)
    env.reset(options={"board": str(CORRIDOR)})
    assert (expert.advise(env).moves_to_go, len(calls)) == (3, 2)


def test_the_courses_limit_plays_no_part():
    env, *_ = started(parse_level(f"{'#' * 65}\n#@${' ' * 60}.#\n{'#' * 65}"))
    assert Expert("course").advise(env).moves_to_go == 61


def test_the_expert_names_what_it_cannot_read():
    with pytest.raises(UsageError, match="not SyncVectorEnv"):
        Expert().advise(gymnasium.make_vec(ENV_ID, 2, vectorization_mode="sync"))


@pytest.mark.filterwarnings("error")
def test_planes_and_zero_based_actions_pass_gymnasiums_check():
    env = gymnasium.make(ENV_ID, observation="planes", zero_based_actions=True)
    check_env(env.unwrapped)
    assert env.action_space == gymnasium.spaces.Discrete(4)


@given(level=levels())
def test_planes_hide_nothing(level):
    _, planes, _ = started(level, observation="planes", padded_size=(9, 9))
    walls, targets, boxes, player = ({*map(tuple, np.argwhere(plane))} for plane in planes)
    assert (targets, boxes, player) == (level.targets, level.boxes, {level.player})
    assert walls == set(np.ndindex(9, 9)) - level.floor


def test_an_observation_is_solved_with_its_targets():
    _, grid, info = started(HIDING)
    _, planes, _ = started(HIDING, observation="planes")
    for result in solve(grid, targets=info["target_locations"]), solve(planes):
        assert result.moves == fewest(HIDING)
    with pytest.raises(LevelError, match="pass targets="):
        solve(grid)
    with pytest.raises(ObservationError, match="pairs"):
        solve(grid, targets=(1, 1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bord": "x"}, "no option 'bord'"),
        ({"board": str(PAIR), "level": 1}, "not both"),
        ({"board": "no board"}, "must hold one level"),
        ({"board": f"{'#' * 12}\n#@$.{' ' * 7}#\n{'#' * 12}"}, "does not fit in padded_size"),
    ],
)
def test_reset_ignores_no_option(options, cause):
    with pytest.raises(ValueError, match=cause):
        SokobanEnv().reset(options=options)
