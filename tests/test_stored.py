"""What a release wrote must open whole in every later one. Never edit the files in stored/."""

import csv
import shutil
from pathlib import Path

import minari
import numpy as np
import pytest

from translator.config.load import load_agent_settings, load_preset
from translator.experiments import records
from translator.solving.api import solve

from .boards import PAIR
from .helpers import CLEAN, ROOT, assert_refused

V1 = ROOT / "tests" / "stored" / "v1"
CONFIGURATION = V1 / "configuration.yaml"


@pytest.mark.parametrize("name", ["plain", "engine", "portfolio"])
def test_each_preset_of_a_v1_configuration_runs(name):
    assert solve(PAIR, f"{CONFIGURATION}:{name}").solved


def test_a_v1_configuration_means_what_it_meant():
    agent, portfolio = load_agent_settings(CONFIGURATION), load_preset(CONFIGURATION)
    assert (agent.preset.name, agent.total_time_limit, agent.keep) == ("plain", 600, V1 / "kept")
    assert (portfolio.time_limit, portfolio.memory_limit, portfolio.max_moves) == (20, 1000, 40)
    assert [(each.share, each.max_seconds) for each in portfolio.rounds] == [(1, 0.5), (3, 10)]
    assert [
        (stage.name, stage.domain.name, set(stage.pruning), stage.known_pushes_only)
        for stage in portfolio.stages()
    ] == [
        ("quick", "step", {"dead-cells"}, False),
        ("pushes", "push", {"frozen-blocks", "corrals"}, False),
        ("pulls", "pull", {"dead-pairs", "one-position"}, False),
        ("reorder", "step", {"dead-cells"}, True),
    ]


def test_v1_records_give_a_report(cli):
    shutil.copy(V1 / "runs.jsonl", ".")
    assert cli("report", ".").status == 0
    with Path("results.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["algorithm"], row["plan_length"]) for row in csv.DictReader(file)]
    assert len(rows) == 6
    assert "not recorded" in Path("report.html").read_text("utf-8")
    assert [moves for name, moves in rows if name == "optimal"] == ["", "21", "10"]


def test_a_v1_dataset_replays(monkeypatch):
    pytest.importorskip("sokoban_pddl", reason="the dataset names the installed environment")
    monkeypatch.setenv("MINARI_DATASETS_PATH", shutil.copytree(V1 / "datasets", "datasets"))
    dataset = minari.load_dataset("stored-v0")
    env = dataset.recover_environment()
    assert [episode.infos["moves_to_go"][0] for episode in dataset] == [21, 10]
    for number, episode in enumerate(dataset, 1):
        first, _ = env.reset(options={"level": number})
        rest = [env.step(action)[0] for action in episode.actions]
        assert np.array_equal([first, *rest], episode.observations)


@pytest.mark.parametrize("name", ["unfinished-run", "run-of-compare", "run-of-every-preset"])
def test_a_v1_run_reports_whole_and_takes_no_new_results(cli, name):
    stored = list(records.read(V1 / name))
    shutil.copytree(V1 / name, "run")
    finished = cli("compare", CLEAN, "--config", "course", "--out", "run")
    assert_refused(finished, "another version", "sokoban-pddl report run", "another --out")
    assert cli("report", "run", "--json").records == stored != []
    assert len(Path("run/results.csv").read_text("utf-8").splitlines()) == 1 + len(stored)


@pytest.mark.slow
def test_a_v1_study_reports_whole_and_takes_no_new_trials(cli):
    shutil.copytree(V1 / "study", "study")
    finished = cli("tune", "--config", "first", "--levels", CLEAN, "--trials", 3, "--out", "study")
    assert_refused(finished, "another version", "sokoban-pddl report study")
    trials = cli("report", "study", "--json").records
    assert [(each["trial"], each["cost"] > 0) for each in trials] == [(1, True), (2, True)]
    assert all(f"{name}=" in cli("report", "study").out for name in trials[0]["choices"])


def test_v1_labels_are_added_to_unless_they_show_other_options(cli):
    shutil.copy(V1 / "labels.npz", "a.npz")  # of level 1, by the preset ff
    old = dict(np.load("a.npz"))
    assert_refused(cli("demos", CLEAN, "--npz", "a.npz"), "other options")
    assert cli("demos", CLEAN, "--npz", "a.npz", "--config", "ff").status == 0
    new = np.load("a.npz")
    assert set(new["level"]) == {1, 2}
    np.testing.assert_equal({name: new[name][new["level"] == 1] for name in new}, old)
