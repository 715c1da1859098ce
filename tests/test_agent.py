import logging
import random
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Agent
from translator.env import SokobanEnv
from translator.errors import ConfigError, ObservationError, PlannerMissingError
from translator.submission import policy

from .boards import CORNER, CORRIDOR, HARD, PAIR, STUCK, board, open_room
from .brute_force import fewest
from .helpers import config, python
from .strategies import levels


def environment(*boards, time_limit=50):
    side = max(10, *(max(level.shape) for level in boards))
    return SokobanEnv(levels=boards, padded_size=(side, side), time_limit=time_limit)


def play(agent, env, level=1, *, with_info=False, instead=None):
    """The reward. `instead` gives, by step, actions that replace the agent's."""
    observation, info = env.reset(options={"level": level})
    for step in range(1000):
        action, state = agent.act(observation, info) if with_info else agent.act(observation)
        assert (type(action), action in (1, 2, 3, 4), state) == (int, True, None)
        observation, reward, won, is_over, info = env.step((instead or {}).get(step, action))
        if won or is_over:
            return reward
    return 0


@pytest.fixture
def plannings(monkeypatch):
    """The results of the agent's calls to the real planner."""
    results, real = [], policy.run_preset

    def counted(*arguments):
        results.append(real(*arguments))
        return results[-1]

    monkeypatch.setattr(policy, "run_preset", counted)
    return results


def test_it_plans_once_an_episode_even_for_the_same_level_twice(plannings, caplog):
    other_targets = board("#######|#@    #|# $$  #|# ..  #|#######")
    env = environment(PAIR, other_targets)
    agent = Agent(env)
    assert [play(agent, env, level) for level in (1, 1, 2, 1)] == [1] * 4
    assert (len(plannings), caplog.records) == (4, [])


@pytest.mark.parametrize(("time_limit", "reward"), [(11, 1), (10, 0)])
def test_a_plan_has_one_move_fewer_than_the_step_limit(time_limit, reward):
    env = environment(PAIR, time_limit=time_limit)
    assert play(Agent(env), env) == reward


def test_the_configurations_limit_holds_only_where_the_environment_has_none():
    file, env = config(extends="course", max_moves=9), environment(PAIR)
    assert (play(Agent(None, file), env), play(Agent(env, file), env)) == (0, 1)


@pytest.mark.parametrize("step", range(10))
def test_a_dropped_action_is_made_up_for(step):
    env = environment(PAIR)
    assert play(Agent(env), env, instead={step: 5}) == 1


@given(level=levels(), step=st.integers(0, 8), action=st.integers(1, 5))
def test_after_any_stray_action_it_wins_if_that_is_still_possible(level, step, action):
    if level.is_won:
        return
    env = environment(level, time_limit=200)
    if not play(Agent(env), env, with_info=True, instead={step: action}):
        assert fewest(env.level) is None


def test_an_episode_that_is_cut_short_does_not_confuse_the_next():
    env = environment(PAIR, time_limit=11)
    agent = Agent(env, "optimal")
    for steps in range(1, 10):
        observation, _ = env.reset()
        for _ in range(steps):
            observation, *_ = env.step(agent.act(observation)[0])
        assert play(agent, env) == 1


def test_a_lost_level_costs_one_search_and_one_warning_an_episode(plannings, caplog):
    env = environment(STUCK, PAIR)
    agent = Agent(env)
    assert [play(agent, env, level) for level in (1, 1, 2)] == [0, 0, 1]
    assert len(plannings) == 3
    assert [record.levelno for record in caplog.records] == [logging.WARNING] * 2
    assert "unsolvable" in caplog.text


def test_an_unconfigured_log_shows_the_warning_and_nothing_is_printed():
    script = "from agent import Agent\na = Agent()\nfor _ in range(5): a.act([[2, 4, 0, 3]])"
    finished = python("-c", script)
    assert (finished.status, finished.out, finished.err.count("\n")) == (0, "", 1)
    assert "cannot win this level (unsolvable)" in finished.err


def test_a_target_that_starts_hidden_needs_info(caplog):
    env = environment(CORNER)
    assert play(Agent(env), env, with_info=True) == 1
    assert not caplog.records
    assert play(Agent(env), env) == 0
    assert len(caplog.records) == 1
    assert "shows 1 target for 3 boxes" in caplog.text


def test_the_whole_evaluation_has_a_budget_that_all_agents_share(plannings, caplog):
    file = config({"agent": {"total_time_limit": 0.5}}, search="astar(blind())")
    env = environment(HARD, time_limit=500)
    for _ in range(8):
        Agent(env, file).act(env.reset()[0])
    assert sum(result.seconds for result in plannings) < 1
    assert "total_time_limit of 0.5 s" in caplog.text


def test_a_board_past_the_limit_does_not_stop_the_evaluation(caplog):
    huge, agent = np.zeros((200, 200), int), Agent()
    huge[0, :3] = 4, 2, 3
    assert [agent.act(huge)[0] for _ in range(3)] == [1, 1, 1]
    assert len(caplog.records) == 1


@pytest.mark.slow
def test_a_large_board_with_a_generous_limit():
    env = environment(open_room(13, boxes=3), time_limit=1000)
    assert play(Agent(env), env) == 1


def test_it_leaves_random_numbers_and_the_observation_alone():
    observation, _ = environment(PAIR).reset()
    observation.flags.writeable = False
    before = random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2]
    assert Agent().predict(observation, deterministic=True)[1] is None
    assert before == (
        random.getstate(),
        np.random.get_state()[1].tolist(),
        np.random.get_state()[2],
    )


def test_an_observation_that_is_changed_in_place(plannings):
    env = environment(PAIR)
    agent, (observation, _) = Agent(env), env.reset()
    won = False
    while not won:
        observation[:], _, won, is_over, _ = env.step(agent.act(observation)[0])
        assert not is_over
    assert len(plannings) == 1


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.float32, np.float64, list])
def test_any_kind_of_grid_is_accepted(kind):
    observation, _ = environment(CORRIDOR).reset()
    assert Agent().act(observation.tolist() if kind is list else observation.astype(kind))[0] == 4


@pytest.mark.parametrize(
    ("observation", "cause"),
    [
        (np.zeros(9), "only one dimension"),
        (np.zeros((3, 3, 3)), "more than two dimensions"),
        (np.zeros(100), "flattened"),
        (np.ones((2, 10, 10)), "vector environment"),
        (np.array([[1] * 12 + [4, 2, 3] + [1] * 10] * 2), "flattened.*vector environment"),
        (np.array([[1, 1, 1], [4, 2, 3]]) / 4, "scaled"),
        (np.array([[1, 1, 1], [4, 2, 3]]) * 63, "scaled"),
        ((np.array([[4, 2, 3]]), {}), "tuple from reset"),
        (np.zeros((0, 0)), "empty"),
        (None, "NoneType"),
        ([[4, 2, 3], [0]], "row 1 has 1 cells"),
        ([[4, 2, 7]], "unknown cell value 7 at row 0, column 2"),
        (np.array([[4, 2.5, 3]]), "unknown cell value 2.5"),
        (np.array([[4, np.nan, 3]]), "unknown cell value nan"),
        ([[0, 2, 3]], "no player"),
        ([[4, 2, 3, 4]], "2 players"),
    ],
)
def test_a_bad_observation_raises(observation, cause):
    with pytest.raises(ObservationError, match=cause):
        Agent().act(observation)


@pytest.mark.parametrize(
    ("top", "settings", "error"),
    [
        ({}, {"serch": "astar(blind())"}, ConfigError),
        ({}, {"search": "astar(nonsense())"}, ConfigError),
        ({}, {"engine": "nonsense"}, PlannerMissingError),
        ({"fast_downward": "nowhere"}, {"extends": "course"}, PlannerMissingError),
    ],
)
def test_a_broken_set_up_raises_when_the_agent_is_built(top, settings, error):
    with pytest.raises(error):
        Agent(SimpleNamespace(time_limit=50), config(top, **settings))


def test_it_can_keep_every_episodes_files():
    env = environment(PAIR, replace(PAIR, player=(1, 2)))
    agent = Agent(env, config({"agent": {"keep": "kept"}}, extends="optimal"))
    assert play(agent, env, 1) + play(agent, env, 2) == 2
    kept = sorted(Path("kept").glob("*/actions.txt"))
    assert [len(file.read_text().split()) for file in kept] == [10, 9]
