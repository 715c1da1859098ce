import optuna
import pytest

from translator import load_preset, solve
from translator.experiments import space

from .boards import CORNER
from .brute_force import wins
from .helpers import CLEAN, assert_refused, config


def trials(folder):
    study = optuna.load_study(study_name="tune", storage=f"sqlite:///{folder}/study.db")
    return [trial.params for trial in study.trials]


@pytest.mark.parametrize("name", ["course", "first", "optimal", "fewest-pushes"])
def test_every_suggestion_runs_and_keeps_the_promise(name):
    start, study = load_preset(name), optuna.create_study(sampler=optuna.samplers.RandomSampler(0))
    for _ in range(8):
        candidate = space.suggest(study.ask(), start)
        assert start.promise in (None, candidate.promise)
        assert wins(CORNER, solve(CORNER, candidate).solution)


def test_a_slow_preset_gains_on_levels_that_were_held_out(cli):
    slow = config(search="astar(ipdb(num_samples=5000))")
    finished = cli("tune", "--config", slow, "--level", "201-208", "--trials", 3, "--out", "out")
    assert "A gain" in finished.out
    assert "on 4 held-out levels" in finished.out
    assert solve(CORNER, "out/tuned.yaml").optimal


def test_a_resumed_study_goes_on_as_an_unbroken_one(cli):
    words = "tune", "--level", "1-4"
    for folder, count in (("resumed", 2), ("resumed", 4), ("unbroken", 4)):
        assert cli(*words, "--trials", count, "--out", folder).status == 0
    assert len(trials("resumed")) == 4
    assert trials("resumed") == trials("unbroken")
    assert_refused(cli(*words, "--seed", 1, "--out", "resumed"), "holds a study with other")


def test_no_gain_is_said_too(cli):
    finished = cli("tune", "--levels", CLEAN, "--budget", 0.01, "--out", "out")
    assert "No gain" in finished.out
    assert load_preset("out/tuned.yaml").rounds == load_preset("course").rounds
