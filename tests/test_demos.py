from pathlib import Path

import minari
import numpy as np
import pytest

from translator.env import SokobanEnv
from translator.solving.batch import solve_entry

from .boards import CORNER, CORRIDOR, JAMMED, PAIR
from .helpers import CLEAN, ON_LINUX, assert_refused, on_a_full_disk, slow, write

GRID = "--observation", "grid"


def numbers_in(file):
    return sorted(set(np.load(file)["level"].tolist()))


@pytest.fixture(autouse=True)
def datasets(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "data"))


def test_minari_loads_the_episodes_and_they_replay(cli):
    file = write("set.xsb", f"{CORNER}\n\n{JAMMED}\n\n{PAIR}")
    finished = cli("demos", "--levels", file, "--dataset", "test/two-v0", "--out", "data")
    assert (finished.status, "Left out Level 2: unsolvable" in finished.err) == (1, True)
    file.unlink()

    dataset = minari.load_dataset("test/two-v0")
    env, metadata = dataset.recover_environment(), dataset.storage.get_episode_metadata([0, 1])
    for episode, about, moves in zip(dataset, metadata, (21, 10), strict=True):
        assert episode.infos["moves_to_go"].tolist() == list(range(moves, -1, -1))
        first, _ = env.reset(options=about["options"])
        observations, rewards, *_ = zip(*map(env.step, episode.actions), strict=True)
        assert np.array_equal([first, *observations], episode.observations)
        assert list(rewards) == episode.rewards.tolist() == [0] * (moves - 1) + [1]


def test_a_dataset_is_never_overwritten(cli):
    assert cli("demos", "--levels", CLEAN).status == 0
    assert_refused(cli("demos", "--levels", CLEAN), "exists already")
    assert_refused(cli("demos", "--dataset", "../escape-v0"), "a dataset's ID looks like")


def test_a_bad_id_is_refused_before_anything_is_solved(cli, monkeypatch):
    monkeypatch.setattr("translator.cli.demos.solve_collection", None)
    assert_refused(cli("demos", "--dataset", "a/b-v0"), "two characters or more")


@ON_LINUX
@pytest.mark.slow
def test_a_full_disk_leaves_nothing_in_the_way_of_the_next_try(cli):
    words = "demos", "--count", 20, "--out", "data"
    assert_refused(on_a_full_disk(30_000, *words), "cannot write a dataset")
    assert not any(Path("data").iterdir())
    assert cli(*words).status == 0
    assert list(minari.list_local_datasets()) == ["sokoban/demos-v0"]


def sources(name):
    return [int(episode.infos["source_level"][0]) for episode in minari.load_dataset(name)]


def test_no_level_is_written_twice_or_on_both_sides_of_a_split(cli):
    mirrored = "\n".join(row[::-1] for row in CORRIDOR.rows())
    file = write("set.xsb", "\n\n".join(map(str, [CORRIDOR, PAIR, mirrored, PAIR, CORNER])))
    finished = cli("demos", "--levels", file, "--test-share", 0.3)
    assert (finished.status, "Repeated levels: 2 of the 5" in finished.out) == (0, True)
    train, test = sources("sokoban/demos-train-v0"), sources("sokoban/demos-test-v0")
    assert (sorted(train + test), len(test)) == ([1, 2, 5], 1)
    for _ in range(2):
        assert cli("demos", "--levels", file, "--test-share", 0.3, "--npz", "a.npz").status == 0
    assert [numbers_in("a-train.npz"), numbers_in("a-test.npz")] == [train, test]
    cli("demos", "--levels", file, "--level", 3, "--npz", "b.npz")
    assert cli("demos", "--levels", file, "--npz", "b.npz").status == 0
    assert numbers_in("b.npz") == [2, 3, 5]


@pytest.mark.parametrize(("options", "shape"), [((), (4, 10, 10)), slow(GRID, (10, 10))])
def test_a_dataset_shows_planes_unless_grids_are_asked_for(cli, options, shape):
    assert cli("demos", "--levels", write("a.xsb", str(PAIR)), *options).status == 0
    dataset = minari.load_dataset("sokoban/demos-v0")
    first, _ = dataset.recover_environment().reset()
    assert first.shape == shape
    assert np.array_equal(first, dataset[0].observations[0])


def test_arrays_replay_in_the_environment_and_use_stored_solutions(cli):
    file = write("set.sok", f"{CORRIDOR}\n\nSolution\nrlrRRlr\n\n{JAMMED}\n\n{PAIR}")
    assert cli("demos", "--levels", file, "--npz", "a.npz").status == 1
    arrays = dict(np.load("a.npz"))
    assert arrays["level"].tolist() == [1] * 5 + [3] * 10
    assert arrays["optimal"].tolist() == [False] * 5 + [True] * 10
    assert arrays["moves_to_go"].tolist() == [*range(5, 0, -1), *range(10, 0, -1)]
    env = SokobanEnv(levels=[CORRIDOR, PAIR], observation="planes")
    for number, rows in enumerate([slice(5), slice(5, None)], 1):
        seen, _ = env.reset(options={"level": number})
        for shown, action in zip(
            arrays["observations"][rows], arrays["actions"][rows], strict=True
        ):
            assert np.array_equal(seen, shown)
            seen, reward, *_ = env.step(action)
        assert reward == 1
    cli("demos", "--levels", file, "--npz", "b.npz", "--replan")
    assert np.load("b.npz")["optimal"].tolist() == [True] * 13


def test_arrays_go_on_after_ctrl_c(cli, monkeypatch):
    solved = []

    def interrupted_at_the_third(entry, *rest):
        solved.append(entry.number)
        if len(solved) == 3:
            raise KeyboardInterrupt
        return solve_entry(entry, *rest)

    cli("demos", "--count", 4, "--npz", "whole.npz")
    monkeypatch.setattr("translator.solving.batch.solve_entry", interrupted_at_the_third)
    assert cli("demos", "--count", 4, "--npz", "a.npz").status == 130
    assert set(np.load("a.npz")["level"]) == {1, 2}
    assert (cli("demos", "--count", 4, "--npz", "a.npz").status, solved) == (0, [1, 2, 3, 3, 4])
    np.testing.assert_equal(dict(np.load("a.npz")), dict(np.load("whole.npz")))


def test_arrays_replace_no_other_file(cli):
    np.savez("other.npz", level=[1])
    assert_refused(cli("demos", "--count", 1, "--npz", "other.npz"), "not written by")
    assert_refused(cli("demos", "--count", 1, "--npz", write("a.txt", "mine")), "no readable")
    cli("demos", "--levels", write("a.xsb", str(PAIR)), "--npz", "a.npz")
    assert_refused(cli("demos", "--count", 1, "--npz", "a.npz"), "another board as level 1")


@pytest.mark.parametrize("other", [(CLEAN, "--level", 1), ("--count", 4, "--level", 2)])
def test_a_run_that_writes_meanwhile_loses_nothing_and_costs_nothing(cli, monkeypatch, other):
    def after_another_run(*arguments):
        monkeypatch.setattr("translator.solving.batch.solve_entry", solve_entry)
        assert cli("demos", *other, "--npz", "a.npz").status == 0
        return solve_entry(*arguments)

    monkeypatch.setattr("translator.solving.batch.solve_entry", after_another_run)
    finished = cli("demos", CLEAN, "--level", 2, "--npz", "a.npz")
    if CLEAN in other:
        assert (finished.status, numbers_in("a.npz")) == (0, [1, 2])
    else:
        assert_refused(finished, "another board as level 2", "a.2.npz")
        assert len(np.load("a.2.npz")["actions"]) == 10 != len(np.load("a.npz")["actions"])


@pytest.mark.parametrize("options", [("--config", "ff"), ("--replan",), ("--max-moves", 12)])
def test_labels_of_other_options_are_not_passed_off_as_new(cli, options):
    cli("demos", CLEAN, "--npz", "a.npz")
    before = Path("a.npz").read_bytes()
    assert_refused(cli("demos", CLEAN, "--npz", "a.npz", *options), "other options", options[0])
    assert cli("demos", CLEAN, "--npz", "a.npz", "--time-limit", 99).status == 0
    assert Path("a.npz").read_bytes() == before


def test_a_stored_solution_that_was_shortened_replaces_its_labels(cli):
    for solution in ("rlrRR", "rRR"):
        cli("demos", write("set.sok", f"{CORRIDOR}\n\nSolution\n{solution}"), "--npz", "a.npz")
        assert len(np.load("a.npz")["actions"]) == len(solution)
