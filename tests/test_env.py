import json
import random
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from agent import Agent
from translator.env import ENV_ID, PddlWrapper, SokobanEnv
from translator.errors import SokobanError
from translator.formats import observation
from translator.solving.export import to_pddl

from .boards import CORNER, CORRIDOR, PAIR, board
from .helpers import CLEAN, shared, write


@pytest.mark.parametrize("mode", [None, "ansi", "rgb_array"])
@pytest.mark.parametrize(
    "settings", [{}, {"levels": CLEAN}, {"size": [(5, 6), (7, 7)], "num_boxes": [1, 2]}]
)
def test_check_env_has_no_complaint(mode, settings):
    env = gymnasium.make(ENV_ID, render_mode=mode, **settings).unwrapped
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always")
        check_env(env)
    assert [str(complaint.message) for complaint in complaints] == []


def test_it_agrees_with_every_step_of_the_courses_environment():
    def grid(rows):
        return [list(map(int, row)) for row in rows]

    for line in shared("course-traces.jsonl").read_text().splitlines():
        episode = json.loads(line)
        level = observation.read(grid(episode["start"])).level()
        shape = np.shape(grid(episode["start"]))
        env = SokobanEnv(levels=[level], padded_size=shape, time_limit=episode["time_limit"])
        assert env.reset()[0].tolist() == grid(episode["start"])
        for action, rows, reward, is_over in episode["steps"]:
            seen, gained, won, truncated, _ = env.step(action)
            assert (seen.tolist(), gained, won or truncated) == (grid(rows), reward, is_over)


@pytest.mark.parametrize(("time_limit", "ending"), [(4, (1, True, False)), (3, (0, False, True))])
def test_a_win_on_the_last_step_scores_nothing(time_limit, ending):
    env = SokobanEnv(levels=[CORRIDOR], time_limit=time_limit)
    env.reset()
    assert [env.step(4)[1:4] for _ in range(3)] == [(0, False, False)] * 2 + [ending]


def test_a_level_is_chosen_by_its_number_even_after_a_broken_one():
    file = write("set.xsb", f"{CORNER}\n\n#####\n# $.#\n#####\n\n{PAIR}")
    with pytest.warns(UserWarning, match="level 2"):
        env = SokobanEnv(levels=file)
    env.reset(options={"level": 3})
    assert env.level == PAIR
    for number, cause in ((2, "no player"), (0, "no level 0"), (4, "no level 4")):
        with pytest.raises(SokobanError, match=cause):
            env.reset(options={"level": number})


def test_it_has_its_own_seeded_generator():
    def boards(seed):
        env = SokobanEnv(size=[(6, 6), (7, 5)], num_boxes=[1, 2])
        env.reset(seed=seed)
        return [env.reset()[0].tolist() for _ in range(10)]

    before = random.getstate()
    assert boards(1) == boards(1) != boards(2)
    assert {np.count_nonzero(np.equal(each, 2)) for each in boards(1)} == {1, 2}
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"size": 5}, "size must be a pair"),
        ({"size": (9, 9), "padded_size": (8, 8)}, "does not fit"),
        ({"num_boxes": 9}, "no room"),
        ({"render_mode": "human"}, "render_mode"),
        ({"levels": "nowhere.xsb"}, "No such file"),
    ],
)
def test_bad_parameters(settings, cause):
    with pytest.raises(SokobanError, match=cause):
        SokobanEnv(**settings).reset()


def test_the_wrapper_gives_the_current_state_as_pddl():
    env = PddlWrapper(gymnasium.make(ENV_ID, levels=[CORRIDOR]))
    assert env.reset()[1]["pddl"] == to_pddl(CORRIDOR).problem
    assert env.step(4)[4]["pddl"] == to_pddl(board("#######|# @$ .#|#######")).problem


def test_record_video_accepts_it():
    pytest.importorskip("moviepy")
    env = gymnasium.make(ENV_ID, levels=[CORRIDOR], render_mode="rgb_array")
    with gymnasium.wrappers.RecordVideo(env, "videos", disable_logger=True) as recorded:
        recorded.reset()
        for _ in range(3):
            recorded.step(4)
    (video,) = Path("videos").glob("*.mp4")
    assert video.stat().st_size > 1000


def test_the_checkouts_names_mix_with_the_installed_ones():
    installed = pytest.importorskip("sokoban_pddl.translator.env")
    env = PddlWrapper(installed.SokobanEnv(levels=[CORRIDOR]))
    for options in (None, {"level": CORRIDOR}):
        assert env.reset(options=options)[1]["pddl"] == to_pddl(CORRIDOR).problem


def test_a_wrapped_environment_is_rebuilt_from_its_spec():
    wrapped = PddlWrapper(gymnasium.make(ENV_ID, size=(6, 6)), "push", pruning=False)
    rebuilt = gymnasium.make(wrapped.spec)
    assert rebuilt.reset(seed=3)[1]["pddl"] == wrapped.reset(seed=3)[1]["pddl"]
    assert "walk-and-push" in rebuilt.pddl().domain


LONG_WAY = board(f"{'#' * 70}|#@${' ' * 65}.#|{'#' * 70}")


@pytest.mark.parametrize(
    ("settings", "options"),
    [({"levels": [LONG_WAY]}, None), ({"padded_size": (8, 70)}, {"board": str(LONG_WAY)})],
)
def test_no_default_makes_a_users_level_unwinnable(settings, options):
    env = gymnasium.make(ENV_ID, **settings)
    agent, (seen, _), endings = Agent(env), env.reset(options=options), []
    for _ in range(66):
        seen, *ending, _ = env.step(agent.act(seen)[0])
        endings.append(ending)
    assert endings == [[0, False, False]] * 65 + [[1, True, False]]


@pytest.mark.parametrize(("levels", "steps"), [(None, 50), ([LONG_WAY], 53)])
def test_by_default_an_episode_that_gets_nowhere_ends(levels, steps):
    env = SokobanEnv(levels=levels, size=(9, 9), num_boxes=4)
    env.reset(seed=0)
    actions = [4] * 3 + [5] * (steps - 3)
    assert [env.step(action)[3] for action in actions] == [False] * (steps - 1) + [True]
