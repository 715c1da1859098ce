import math
import re
from dataclasses import replace
from pathlib import Path

import optuna
import pytest

from translator.config.load import load_preset
from translator.experiments import tuning_space
from translator.experiments.stone_soup import Racer, choose_racers
from translator.experiments.study import open_study
from translator.experiments.trials import Trials
from translator.experiments.tune import Score, Tuned, Tuning
from translator.solving.api import solve
from translator.solving.result import Status

from .boards import CORNER, board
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
        candidate = tuning_space.racing(start, [tuning_space.suggest_stage(study.ask(), start)])
        assert start.promise in (None, candidate.promise)
        result = solve(CORNER, candidate)
        # Some guidance of the pack domain loses solutions, and such a stage is never chosen.
        if result.status is not Status.GAVE_UP or name != "first":
            assert wins(CORNER, result.solution)


def test_the_stages_that_we_ship_are_among_the_choices():
    start = load_preset("first")
    trials = map(optuna.trial.FixedTrial, tuning_space.choices_of_the_start(start))
    chosen = [tuning_space.suggest_stage(trial, start) for trial in trials]
    assert chosen == list(start.stages())


def test_the_race_takes_the_stage_that_solves_the_most_further_levels():
    stages = [{1: 1, 2: 1, 3: 1}, {1: 2, 2: 2, 3: 2, 4: 2}, {3: 0.1, 5: 0.8}, {5: 0.4}, {6: 4}]
    assert choose_racers(stages, 20) == [Racer(1, 2.6, 4), Racer(3, 0.6, 1), Racer(4, 5.1, 1)]
    assert choose_racers(stages, 3) == [Racer(1, 2.6, 4), Racer(3, 0.6, 1)]
    assert choose_racers([{}, {}], 20) == []


def test_stages_that_solve_different_levels_are_raced_together(cli):
    blind = {"search": "astar(blind())"}
    halves = [blind | {"name": "few", "max_boxes": 2}, blind | {"name": "many", "min_boxes": 3}]
    words = "--level", "91-96,201-206", "--trials", 2, "--test-share", 0.2, "--out", "out"
    finished = cli("tune", "--config", config(stages=halves), *words)
    assert re.search(r"few-1 +[\d.]+ +[1-9]", finished.out)
    assert re.search(r"many-2 +[\d.]+ +[1-9]", finished.out)
    assert re.search(r"the race +2/2", finished.out)
    assert [trial["trial"] for trial in cli("report", "out", "--json").records] == [1, 2]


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
    tuned = Tuned(load_preset("blind"), 5, 1, 10, Score(10, 9, 10, 10), after, [9])
    monkeypatch.setattr(Tuning, "run", lambda *_: tuned)
    finished = cli("tune", "--levels", CLEAN, "--out", ".")
    assert ("use it with --config" in finished.out) == is_gain
    assert load_preset("tuned.yaml").rounds == load_preset("blind" if is_gain else "course").rounds


def test_the_weights_of_the_pack_domain_are_tuned():
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(0))
    start = load_preset({"domain": "pack", "search": "astar(blind())"})
    stages = [tuning_space.suggest_stage(study.ask(), start) for _ in range(8)]
    assert len({stage.domain for stage in stages}) == 8
    assert {bool(stage.kind.settings()) for stage in stages} == {True, False}


def test_no_stage_is_timed_twice():
    study = optuna.create_study()
    trials = Trials(
        study, replace(load_preset("optimal"), time_limit=8), [board("#####|#@$.#|#####")], 0
    )
    for _ in range(12):
        trials.run_next(math.inf)
    assert len({str(sorted(trial.params.items())) for trial in study.trials}) == 12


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
        {"domain": "pack", "search": "astar(blind())", "guidance": {"detours": False}}
    )
    stage = tuning_space.suggest_stage(optuna.create_study().ask(), start)
    assert stage.domain.guidance["detours"] is False


def test_a_turned_copy_of_a_level_is_not_held_out(cli):
    file = write("set.xsb", "6#|#@$ .#|6#\n\n6#|#. $@#|6#")
    assert_refused(cli("tune", "--levels", file, "--out", "out"), "two different levels")
