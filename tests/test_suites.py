"""The competitions' domain, and suites of problems for Downward Lab."""

import csv
import json
import os
import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from .helpers import (
    CLEAN,
    DRIVER,
    ENCODINGS,
    EXAMPLE,
    ON_LINUX,
    ROOT,
    VARIANTS,
    assert_refused,
    python,
    write,
)

TEMPLATE = EXAMPLE.with_suffix(".pddl.jinja")
TWO = "######\n#@$ .#\n######\n\n######\n#. $@#\n######\n"
LAB_EXPERIMENT = """
import sys
from downward import suites
from lab.environments import LocalEnvironment
from lab.experiment import Experiment
from lab.parser import Parser

experiment, parser = Experiment("lab", LocalEnvironment(processes=1)), Parser()
parser.add_pattern("cost", r"Plan cost: (\\d+)")
experiment.add_parser(parser)
for task in suites.build_suite("suite", ["clean", "two"]):
    run = experiment.add_run()
    run.add_resource("domain", task.domain_file, symlink=True)
    run.add_resource("problem", task.problem_file, symlink=True)
    search = ["--search", "astar(blind())"]
    run.add_command("solve", [sys.executable, DRIVER, "{domain}", "{problem}", *search])
    run.set_property("id", [task.domain, task.problem])
for step in (experiment.build, experiment.start_runs, experiment.parse):
    experiment.add_step(step.__name__, step)
experiment.add_fetcher(name="fetch")
experiment.run_steps()
"""


def names_in(folder):
    return sorted(file.name for file in Path(folder).iterdir())


def manifest():
    return list(csv.DictReader(Path("suite/manifest.csv").read_text("utf-8").splitlines()))


@pytest.mark.slow
def test_an_optimal_plan_in_the_ipc_domain_has_the_fewest_pushes(cli):
    found = json.loads(cli("solve", CLEAN, "--level", "2", "--domain", "ipc", "--json").out)
    assert (found["cost"], found["pushes"], found["fewest_pushes"]) == (4, 4, True)
    assert cli("check-domain", "ipc").status == 0


@pytest.mark.skipif("SOKOBAN_IPC" not in os.environ, reason="set SOKOBAN_IPC to a checkout")
@pytest.mark.parametrize("year", ["2008", "2011"])
def test_our_problems_fit_their_domain_and_theirs_ours(cli, year):
    track = min(Path(os.environ["SOKOBAN_IPC"]).glob(f"ipc-{year}/domains/sokoban-sequential-opt*"))
    cli("export", CLEAN, "--level", "2", "--domain", "ipc", "--out", "ours")
    for problem in ("ours/problem.pddl", track / "instances/instance-1.pddl"):
        domains = ROOT / "pddl/ipc.pddl", track / "domain.pddl"
        assert cli("solve", problem, "--domain", domains[0], "--save-plan", "plan").status == 0
        assert cli("validate", problem, "--domain", domains[1], "--plan", "plan").status == 0


def test_a_suite_has_a_folder_for_each_collection_and_a_manifest(cli):
    cli("solve", write("two.xsb", TWO), "--level", "1", "--save", "=Two Levels.sok")
    files = CLEAN, "two.xsb", "=Two Levels.sok"
    assert cli("export", *files, "--suite", "--domain", "ipc", "--out", "suite").status == 0
    assert names_in("suite") == ["answers", "clean", "manifest.csv", "two", "two-levels"]
    assert names_in("suite/two") == ["domain.pddl", "p01.pddl", "p02.pddl"]
    texts = [file.read_text() for file in Path("suite").glob("*/p*.pddl")]
    assert len({re.search(r"\(problem (\S+)\)", text)[1] for text in texts}) == len(manifest())
    row = next(row for row in manifest() if row["collection"] == "two-levels")
    assert [row[key] for key in ("source", "boxes", "best_cost", "cost_unit")] == [
        "'=Two Levels.sok",
        "1",
        "2",
        "pushes",
    ]


def key():
    return [(row["best_cost"], row["optimal"]) for row in manifest()]


def test_the_answer_key_has_the_optimal_cost_in_the_problems_own_metric(cli):
    domain, example = (VARIANTS / "teleport" / name for name in ("domain.pddl", "problem.pddl"))
    write("two.xsb", "########\n#@   $.#\n########\n\n#####\n#$@.#\n#####")
    words = (
        "export",
        "two.xsb",
        "--suite",
        "--domain",
        domain,
        "--example",
        example,
        "--out",
        "suite",
    )
    assert "p02.pddl" in cli(*words).err
    assert key() == [("3", "True"), ("", "True")]
    assert Path("suite/two/p01.pddl").read_text().splitlines()[2] == ";   r1 #@   $.#"
    plan = Path("suite", manifest()[0]["plan"])
    given = "suite/two/p01.pddl", "--domain", "suite/two/domain.pddl", "--own-rules"
    assert cli("validate", *given, "--plan", plan, "--json").records[0]["cost"] == 3

    cli(*words, "--time-limit", "0.001")
    assert key()[0] == ("3", "True")
    walk = (f"(walk r1c{n} r1c{n + 1} right)\n" for n in (1, 2, 3))
    plan.write_text(f"{''.join(walk)}(push r1c4 r1c5 r1c6 right)\n; cost = 4 (unit cost)\n")
    cli(*words, "--time-limit", "0.000001")
    assert key()[0] == ("4", "False")
    plan.write_text(f"; Show this one in class.\n{plan.read_text()}")
    assert_refused(cli(*words), "p01.plan was edited")


def test_a_key_that_is_not_proved_says_so_and_an_older_manifest_is_kept(cli):
    columns = "collection,problem,source,level,title,rows,columns,boxes,best_cost,cost_unit"
    write("suite/manifest.csv", f"{columns}\nold,p01.pddl,old.xsb,1,,3,6,1,7,moves\n")
    write("two.sok", "######\n#@$ .#\n######\nSolution\nRlrR\n")
    words = "export", "two.sok", "--suite", "--out", "suite"
    assert "not found in the time" in cli(*words, "--time-limit", "0.000001").err
    assert key() == [("7", ""), ("4", "False")]
    cli(*words)
    assert key() == [("7", ""), ("2", "True")]


def test_exporting_again_leaves_no_stale_problem_and_deletes_nothing_of_the_users(cli):
    write("two.xsb", TWO)
    cli("export", CLEAN, "two.xsb", "--suite", "--out", "suite")
    write("suite/two/notes.txt", "mine")
    again = "export", "two.xsb", "--level", "1", "--domain", "push"
    assert cli(*again, "--suite", "--out", "suite").status == 0
    assert names_in("suite/two") == ["domain.pddl", "notes.txt", "p01.pddl"]
    assert [row["collection"] for row in manifest()] == ["clean", "clean", "two"]

    cli("export", "two.xsb", "--out", "plain")
    edited = Path("plain/problem-2.pddl")
    original = edited.read_text()
    edited.write_text(f"{original}; my note")
    assert_refused(cli(*again, "--out", "plain"), "problem-2.pddl does not belong")
    assert names_in("plain") == ["domain.pddl", "problem-1.pddl", "problem-2.pddl"]
    edited.write_text(original)
    assert cli(*again, "--out", "plain").status == 0
    assert names_in("plain") == ["domain.pddl", "problem.pddl"]


@pytest.mark.parametrize(
    ("options", "name"), [(("--level", 1), "problem.pddl"), (("--suite",), "two/p01.pddl")]
)
@pytest.mark.parametrize("domain", [(), ("--domain", EXAMPLE, "--problem-template", TEMPLATE)])
def test_only_an_unedited_problem_is_replaced(cli, options, name, domain):
    words, file = ("export", "two.xsb", *options, *domain, "--out", "out"), Path("out", name)
    texts = []
    for levels in (TWO, TWO.replace("#@$ .#", "#@ $.#")):
        write("two.xsb", levels)
        assert cli(*words).status == 0
        texts.append(file.read_text())
    assert texts[0] != texts[1]
    for mine in (f"{texts[1]}; my note", "(define (problem mine))"):
        file.write_text(mine)
        assert_refused(cli(*words), file.name, "would be lost")
        assert file.read_text() == mine


def test_a_users_own_problem_does_not_become_ours_by_being_exported_onto_itself(cli):
    domain, problem = (
        shutil.copy(ENCODINGS / "axes" / f"{n}.pddl", ".") for n in ("domain", "problem")
    )
    assert cli("export", problem, "--domain", domain, "--out", ".").status == 0
    example = "--example", ENCODINGS / "axes/problem.pddl"
    finished = cli("export", CLEAN, "--level", 1, "--domain", domain, *example, "--out", ".")
    assert_refused(finished, "written by hand")


@pytest.mark.parametrize("way", ["another path", "the same path", "no suite"])
def test_a_collection_is_not_replaced_by_another(cli, way):
    out = Path("out").absolute()
    options = "--out", out, *(() if way == "no suite" else ("--suite",))
    cli("export", write("a/set.xsb", TWO), *options)
    before = {file: file.read_bytes() for file in out.rglob("*.*")}
    other = write("b/set.xsb", CLEAN.read_text() + (TWO if way == "another path" else "")[:20])
    if way == "the same path":
        shutil.copy(other, other := Path("a/set.xsb").absolute())
    assert_refused(cli("export", other, *options), "another collection")
    assert {file: file.read_bytes() for file in out.rglob("*.*")} == before


@ON_LINUX
@pytest.mark.skipif(not find_spec("lab"), reason="needs Downward Lab")
@pytest.mark.slow
def test_downward_lab_runs_an_experiment_on_a_suite(cli):
    cli("export", CLEAN, write("two.xsb", TWO), "--suite", "--out", "suite")
    write("experiment.py", LAB_EXPERIMENT.replace("DRIVER", repr(DRIVER[1])))
    finished = python("experiment.py", "--all")
    assert finished.status == 0, finished.err
    runs = json.loads(Path("lab-eval/properties").read_text())
    assert [runs[name]["cost"] for name in sorted(runs)] == [21, 10, 2, 2]
