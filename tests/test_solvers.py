"""A dedicated solver as an engine. Scripts stand in for one, in each way of giving moves."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from .boards import CORRIDOR
from .helpers import CLEAN, LAMA_FIRST, ROOT, VARIANTS, assert_refused, config, write

# A program that really solves the level that it is given.
OURS = f"""sys.path.insert(0, {str(ROOT)!r})
from translator import read_levels, solve
print("Solution:", solve(read_levels(sys.argv[-1])[0].level(), "optimal").solution)"""


def command(code, *words):
    write("solver.py", f"import sys, time\nfrom pathlib import Path\n{code}")
    return "--command", shlex.join([sys.executable, "solver.py", "{level}", *words])


def solved(cli, *options):
    (record,) = cli("solve", write("level.xsb", str(CORRIDOR)), *options, "--json").records
    return record


@pytest.mark.parametrize(
    "output",
    [
        "rRR",
        "3 states\n4\nSolution: rRR\ndone",
        "Solution\nr\nRR",
        "4 4 4",
        "right\nright\nright",
        "rlrRR\nr2R",
    ],
)
def test_moves_on_standard_output(cli, output):
    record = solved(cli, *command(f"print({output!r})"))
    assert (record["solution"], record["optimal"], record["domain"]) == ("rRR", False, None)


def test_moves_in_a_file_count_even_if_the_program_goes_on(cli):
    code = "Path('out.sok').write_text(Path(sys.argv[1]).read_text() + 'Solution\\nrRR')\n"
    code += "time.sleep(99)"
    record = solved(
        cli, *command(code), "--plan-file", "out.sok", "--time-limit", 1.5, "--keep", "run"
    )
    assert (record["solution"], record["first_plan_seconds"] < record["seconds"]) == ("rRR", True)
    kept = {file.name for file in Path("run/level-1/custom").iterdir()}
    assert ("level.xsb" in kept, "domain.pddl" in kept) == (True, False)


@pytest.mark.parametrize(
    ("code", "status", "said"),
    [
        ("print('Solution: rrrr')", "error", "step 4 is illegal"),
        ("print('no luck after\\n12')", "gave-up", "without a plan in its output"),
        ("sys.exit(7)", "error", "exit code 7"),
        ("time.sleep(99)", "timeout", "time limit"),
    ],
)
def test_only_a_replayed_win_is_solved(cli, code, status, said):
    record = solved(cli, *command(code), "--time-limit", 1.5)
    assert (record["status"], said in record["message"]) == (status, True)


def test_a_solver_keeps_to_the_limit_on_moves(cli):
    assert solved(cli, *command("print('rlrRR')"), "--max-moves", 4)["status"] == "gave-up"


def test_a_solver_takes_no_pddl(cli):
    task = VARIANTS / "teleport/problem.pddl", "--domain", VARIANTS / "teleport/domain.pddl"
    for words in (("solve", CLEAN, "--domain", "push"), ("solve", *task)):
        assert_refused(cli(*words, *command("")), "plays Sokoban")
    assert_refused(cli("solve", CLEAN, *command("", "{domain}")), "or with {level}")
    assert_refused(cli("explain", CLEAN, *command("")), "no search to explain")


@pytest.mark.slow
def test_one_table_of_a_preset_lama_a_solver_and_answers(cli):
    ways = "--config", "first", "--command", shlex.join(LAMA_FIRST), *command(OURS)
    out = cli("compare", *ways, "--answers", ROOT / "tests/answers.jsonl").out
    assert re.search(r"All levels +(7/7 \(100%\) +){3}4/7", out)


@pytest.mark.parametrize(("name", "value"), [("window", 4), ("known_pushes_only", True)])
def test_a_key_that_a_solver_would_ignore_is_refused(cli, name, value):
    solver = {"engine": "command", "command": ["solver", "{level}"], name: value}
    file = config(stages=[{"search": "astar(blind())"}], shorten=[solver])
    assert_refused(cli("solve", CLEAN, "--config", file), f"takes no {name}")
