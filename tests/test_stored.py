"""What a release wrote must open whole in every later one. Never edit the files in stored/."""

import csv
import json
import shutil
from pathlib import Path

import minari
import numpy as np
import pytest

from translator import compare
from translator.config.load import load_agent_settings, load_preset
from translator.experiments import records
from translator.solving.api import solve

from .boards import CORRIDOR, PAIR
from .helpers import CLEAN, ROOT

V1 = ROOT / "tests" / "stored" / "v1"
CONFIGURATION = V1 / "configuration.yaml"
RELEASED = ("course", "first", "auto", "shortest", "anytime")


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


def test_a_v1_run_goes_on_with_the_presets_that_it_began_with(cli):
    shutil.copytree(V1 / "unfinished-run", "run")
    configs = [word for name in RELEASED for word in ("--config", name)]
    assert cli("evaluate", "--levels", CLEAN, *configs, "--out", "run").status == 0
    records = [json.loads(line) for line in Path("run/runs.jsonl").read_text().splitlines()]
    assert len(records) == 2 * len(RELEASED)
    assert len({record["fingerprint"] for record in records}) == len(RELEASED)


def test_a_v1_study_goes_on(cli):
    shutil.copytree(V1 / "study", "study")
    finished = cli("tune", "--config", "first", "--levels", CLEAN, "--trials", 3, "--out", "study")
    assert finished.out.startswith("3 trials")


def test_a_run_that_lifted_its_presets_limit_on_moves_goes_on_without_it():
    shutil.copytree(V1 / "run-of-compare", "run")
    strict = {"search": "astar(blind())", "max_moves": 9}
    for _ in range(2):
        assert [r["moves"] for r in compare(CLEAN, [strict], out="run").records] == [21, 10]


def test_the_presets_keep_their_fingerprints():
    shutil.copytree(V1 / "run-of-every-preset", "run")
    names = [record["config"] for record in records.read(Path("run"))]
    found = compare([CORRIDOR], names, max_moves=49, out="run").records
    assert len(found) == len(names) >= 14
