from pathlib import Path

import optuna
import pytest

from translator.config.load import load_preset
from translator.experiments import tuning_space
from translator.experiments.study import open_study
from translator.experiments.tune import Score, Tuned, Tuning
from translator.solving.api import solve

from .boards import CORNER
from .brute_force import wins
from .helpers import CLEAN, ON_LINUX, assert_refused, config, on_a_full_disk, write

pytestmark = pytest.mark.slow


def trials(folder):
    study = optuna.load_study(study_name="tune", storage=f"sqlite:///{folder}/study.db")
    return [trial.params for trial in study.trials]


@pytest.mark.parametrize("name", ["course", "first", "optimal", "fewest-pushes"])
def test_every_suggestion_runs_and_keeps_the_promise(name):
    start, study = load_preset(name), optuna.create_study(sampler=optuna.samplers.RandomSampler(0))
    for _ in range(8):
        candidate = tuning_space.suggest_preset(study.ask(), start)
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
    assert "use it" not in finished.out


@pytest.mark.parametrize(
    ("after", "is_gain"),
    [
        (Score(10, 9, 5, 5), True),
        (Score(10, 9, 9.5, 9.5), False),
        (Score(10, 8, 5, 5), False),
        (Score(2, 9, 5, 5), False),
    ],
)
def test_only_a_clear_gain_on_held_out_levels_is_recommended(cli, monkeypatch, after, is_gain):
    tuned = Tuned(load_preset("blind"), 5, 1, 10, Score(10, 9, 10, 10), after)
    monkeypatch.setattr(Tuning, "run", lambda *_: tuned)
    finished = cli("tune", "--levels", CLEAN, "--out", ".")
    assert ("use it with --config" in finished.out) == is_gain
    assert load_preset("tuned.yaml").rounds == load_preset("blind" if is_gain else "course").rounds


def test_the_weights_of_the_pack_domain_are_tuned():
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(0))
    candidates = [tuning_space.suggest_preset(study.ask(), load_preset("first")) for _ in range(4)]
    assert (
        len(
            {
                next(s.domain for s in each.stages() if s.domain.name == "pack")
                for each in candidates
            }
        )
        == 4
    )


def test_a_second_run_in_the_same_folder_is_refused(cli):
    with open_study(Path("out")):
        assert_refused(cli("tune", "--levels", CLEAN, "--out", "out"), "another run is writing")


@ON_LINUX
@pytest.mark.parametrize("is_new", [True, False])
def test_a_full_disk_leaves_the_study_intact(cli, is_new):
    words = "tune", "--level", "1-4", "--out", "out"
    if not is_new:
        cli(*words, "--trials", 1)
    assert_refused(on_a_full_disk(9000, *words, "--trials", 2), "study.db", "same command goes on")
    assert cli(*words, "--trials", 2).status == 0
    assert len(trials("out")) == 2


def test_tuning_leaves_the_options_that_it_does_not_vary():
    start = load_preset(
        {"domain": "pack", "search": "astar(blind())", "guidance": {"parking": False}}
    )
    (stage,) = tuning_space.suggest_preset(optuna.create_study().ask(), start).stages()
    assert stage.domain.guidance["parking"] is False


def test_a_turned_copy_of_a_level_is_not_held_out(cli):
    file = write("set.xsb", "6#|#@$ .#|6#\n\n6#|#. $@#|6#")
    assert_refused(cli("tune", "--levels", file, "--out", "out"), "two levels at least that differ")
