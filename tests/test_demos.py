import minari
import numpy as np
import pytest

from .boards import CORNER, JAMMED, PAIR
from .helpers import CLEAN, assert_refused, write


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
