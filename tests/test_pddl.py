"""The exported PDDL, in the hands of other people's tools."""

import re
from pathlib import Path

import pytest
from unified_planning.engines import SequentialPlanValidator, ValidationResultStatus
from unified_planning.io import PDDLReader

from translator.formats.levels.files import read_levels
from translator.planner.installation import package_folder
from translator.solving.api import solve
from translator.solving.export import to_pddl

from .boards import CORNER, FEWEST_MOVES, FEWEST_PUSHES, PAIR, board
from .helpers import CLEAN, ROOT, assert_refused, python, write


@pytest.mark.parametrize("domain", ["step", "push", "pull"])
@pytest.mark.parametrize("switch", [(), ("--no-pruning",)])
@pytest.mark.slow
def test_fast_downwards_own_driver_solves_an_export_and_the_plan_comes_back(cli, domain, switch):
    assert cli("export", CLEAN, "--level", 1, "--domain", domain, *switch, "--out", ".").status == 0
    driver = package_folder("up_fast_downward") / "downward" / "fast-downward.py"
    assert python(driver, "domain.pddl", "problem.pddl", "--search", "astar(blind())").status == 0
    cost = (FEWEST_MOVES if domain == "step" else FEWEST_PUSHES)[CORNER]
    assert f"; cost = {cost} " in Path("sas_plan").read_text()
    assert cli("validate", CLEAN, "--plan", "sas_plan").out.startswith("Valid")
    assert cli("replay", CLEAN, "--plan", "sas_plan", "--out", "replay.html").status == 0
    assert f"given, in the {domain} domain" in Path("replay.html").read_text("utf-8")


def test_validate_agrees_with_unified_plannings_validator(cli):
    solve(PAIR, "optimal", keep=".")
    steps = Path("level/optimal/plan").read_text().splitlines()[:-1]
    plans = [steps, *(steps[:n] + steps[n + 1 :] for n in range(len(steps)))]
    plans += [[steps[1], steps[0], *steps[2:]], ["(move r1c1 r2c1)", "(move r2c1 r1c1)", *steps]]
    reader = PDDLReader()
    problem = reader.parse_problem_string(*to_pddl(PAIR, pruning=False))
    verdicts = []
    for plan in map("\n".join, plans):
        theirs = SequentialPlanValidator().validate(
            problem, reader.parse_plan_string(problem, plan)
        )
        ours = cli("validate", CLEAN, "--level", 2, "--plan", write("plan", plan))
        verdicts.append(ours.status == 0)
        assert verdicts[-1] == (theirs.status is ValidationResultStatus.VALID)
    assert verdicts.count(True) == 2


def test_the_planner_gets_exactly_what_export_writes(cli):
    cli("export", CLEAN, "--level", 2, "--out", "exported")
    solve(PAIR, "optimal", keep=".")
    for name in ("domain.pddl", "problem.pddl"):
        assert Path("exported", name).read_bytes() == Path("level/optimal", name).read_bytes()
    assert Path("exported/domain.pddl").read_text() == (ROOT / "pddl/step.pddl").read_text()


def test_pruning_leaves_out_unreachable_floor_and_losing_pushes():
    level = board("########|#@   # #|# $. ###|#    #|######")
    pruned, whole = to_pddl(level).problem, to_pddl(level, pruning=False).problem
    for fact in ("r1c6", "(can-push r3c2 r2c2 r1c2)"):
        assert fact in whole
        assert fact not in pruned
    assert "(can-push r2c1 r2c2 r2c3)" in pruned


def test_a_goal_room_is_filled_from_its_far_end():
    problem = to_pddl(board("#########|#     ###|#@$$$...#|#     ###|#########"), "push").problem
    assert re.findall(r"\(fill-before (\w+) (\w+)", problem) == [("r2c6", "r2c5"), ("r2c7", "r2c6")]
    assert "fill-before" not in to_pddl(PAIR, "push").problem


def test_a_problem_begins_with_its_board():
    drawn = re.findall(r"^; +r\d+ (.*)", to_pddl(CORNER).problem, re.MULTILINE)
    assert drawn == CORNER.rows()


def test_several_levels_and_domains_get_named_files(cli):
    assert cli("export", CLEAN, "--config", "first", "--out", "out").status == 0
    assert len({file.read_text() for file in Path("out").glob("pack*/problem-1.pddl")}) > 1
    assert {file.as_posix() for file in Path("out").glob("*/*") if "pack-" not in str(file)} == {
        f"out/{domain}/{name}.pddl"
        for domain in ("step", "push", "pull", "pack")
        for name in ("domain", "problem-1", "problem-2")
    }


def test_export_spares_a_domain_that_was_edited(cli):
    edited = write("out/domain.pddl", "; my own work")
    assert_refused(cli("export", CLEAN, "--out", "out"), "has been edited")
    assert edited.read_text() == "; my own work"


def test_export_keeps_a_domain_that_differs_only_in_its_comments(cli):
    text = (ROOT / "tests/stored/v1/exported-domain.pddl").read_text()
    write("out/domain.pddl", text)
    assert cli("export", CLEAN, "--domain", "pull", "--out", "out").status == 0
    assert Path("out/domain.pddl").read_text() == text != to_pddl(PAIR, "pull").domain


@pytest.mark.parametrize("name", ["step", "push", "pack"])
def test_an_export_is_its_level_with_or_without_the_note_on_pruning(name):
    problem = to_pddl(PAIR, name)[1]
    bare = re.sub(r"; This problem allows.*\n; Pruned by.*\n\n", "", problem)
    assert (bare != problem, "Pruned" in to_pddl(PAIR, name, pruning=False)[1]) == (True, False)
    for text in (problem, bare):
        (entry,) = read_levels(write("problem.pddl", text))
        assert (entry.level(), entry.is_task) == (PAIR, False)
