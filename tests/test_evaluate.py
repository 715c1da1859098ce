"""evaluate.py playing the agent."""

import os
import re
from pathlib import Path

import pytest

from .boards import CORNER, STUCK, WON
from .helpers import ROOT, assert_refused, python, shared, with_fewest_moves, write


def test_generated_levels_get_a_table_and_a_score():
    finished = python(ROOT / "evaluate.py", "--count", 40, "--seed", 5)
    assert finished.status == 0
    assert re.search(r"^ +5 +1 +5/5$", finished.out, re.MULTILINE)
    misses = re.findall(r"^Missed .*?\): ([\w-]+)", finished.out, re.MULTILINE)
    assert set(misses) <= {"no-plan-within-bound"}
    assert f"Result: {40 - len(misses)} correct tasks out of 40" in finished.out
    assert "40/40" in finished.err


@pytest.mark.parametrize("options", [(), ("--jobs", 2), ("--max-moves", "none")])
def test_a_level_file_with_hidden_targets_and_misses(cli, options):
    file = write("set.xsb", f"{CORNER}\n\n{STUCK}\n\n{WON}\n\n#####\n# $.#\n#####")
    finished = cli("evaluate", "--levels", file, *options)
    assert finished.status == 0
    for part in ("Level 2: unsolvable", "Level 4: invalid-level", "2 correct tasks out of 4"):
        assert part in finished.out


@pytest.mark.parametrize("name", ["course-400.xsb", "course-six-boxes.xsb"])
@pytest.mark.slow
def test_the_agent_wins_every_course_level_that_can_be_won(cli, name):
    lost = [n for n, (_, moves) in enumerate(with_fewest_moves(name), 1) if moves > 49]
    out = cli("evaluate", "--levels", shared(f"levels/{name}")).out
    assert [int(number) for number in re.findall(r"Missed Level (\d+)", out)] == lost
    assert "Result:" in out


@pytest.mark.slow
def test_optimal_gives_the_fewest_moves_on_the_courses_levels(cli):
    finished = cli("solve", shared("levels/course-400.xsb"), "--config", "optimal", "--json")
    assert [(record["moves"], record["optimal"]) for record in finished.records] == [
        (moves, True) for _, moves in with_fewest_moves("course-400.xsb")
    ]


def test_a_harness_runs_on_a_staged_copy(cli):
    write("course/sokoban_gym/__init__.py", "")
    write("course/agent/agent.py", "raise SystemExit('the sample agent was loaded')")
    write(
        "course/utils/eval_utils.py",
        "from agent.agent import Agent\n"
        "def evaluate_agent_competition(max_task_num, seed):\n"
        "    open('litter', 'w').close()\n"
        "    print('Asked', max_task_num, seed, Agent().act([[3, 2, 4]]))\n",
    )
    before = set(Path().rglob("*"))
    finished = cli("evaluate", "--course", "course", "--seed", 7)
    assert (finished.status, finished.out) == (0, "Asked 400 7 (3, None)\n"), finished.err
    assert set(Path().rglob("*")) == before
    assert_refused(cli("evaluate", "--course", "."), "not a checkout")


@pytest.mark.skipif("SOKOBAN_COURSE" not in os.environ, reason="set SOKOBAN_COURSE to a checkout")
def test_the_real_harness(cli):
    finished = cli("evaluate", "--course", os.environ["SOKOBAN_COURSE"], "--count", 40)
    assert "Result: 40 correct tasks out of 40" in finished.out


def test_the_limit_of_49_moves_is_told_first_and_beside_its_misses(cli):
    file = write("long.xsb", f"{'#' * 60}\n#@${' ' * 55}.#\n{'#' * 60}")
    finished, advice = cli("evaluate", "--levels", file), "49 moves, and --max-moves none"
    assert (advice in finished.err.splitlines()[0], advice in finished.out) == (True, True)
    assert advice not in "".join(cli("evaluate", "--levels", file, "--max-moves", "none")[1:])


@pytest.mark.parametrize("options", [("--out", "out"), ("--config", "ff", "--config", "blind")])
def test_evaluate_only_scores_the_agent(cli, options):
    assert_refused(cli("evaluate", "--count", 1, *options), options[0])


def test_an_edit_of_the_agents_search_shows_in_the_table_by_stage(cli):
    def states(search):
        out = cli("evaluate", "--levels", write("set.xsb", str(CORNER)), "--search", search).out
        return int(re.search(r"^custom +1 +21 +([\d,]+)$", out, re.MULTILINE)[1].replace(",", ""))

    assert states("astar(blind())") > states("astar(lmcut())") > 21


def test_keep_has_a_folder_for_each_levels_number(cli):
    cli("evaluate", "--count", 4, "--level", "2,4", "--keep", "run", "--jobs", 2)
    assert sorted(each.name for each in Path("run").iterdir()) == ["level-2", "level-4"]
    assert "; Pruned by dead-cells" in Path("run/level-4/quick/problem.pddl").read_text()
    cli("evaluate", "--count", 4, "--level", 4, "--keep", "whole", "--no-pruning")
    assert "Pruned" not in Path("whole/level-4/quick/problem.pddl").read_text()
