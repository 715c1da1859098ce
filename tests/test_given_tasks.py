"""A domain and a problem go to the planner and to the validator as they were given."""

import re
from pathlib import Path

import pytest

from translator import PddlError, Status, check_domain, load_preset, solve, to_pddl, validate
from translator.config.dump import to_json
from translator.experiments.cluster import solve_on_worker

from .boards import PAIR, PAIR_SOLUTION, board
from .helpers import BOTH_WAYS, CLEAN, ENCODINGS, LAMA_FIRST, assert_refused, write

LAMPS = """\
(define (domain lamps)
  (:requirements :adl :action-costs)
  (:types lamp)
  (:predicates (lit ?l - lamp) (wired ?a ?b - lamp))
  (:functions (total-cost) - number (effort ?l - lamp) - number)
  (:action light :parameters (?a ?b - lamp)
    :precondition (and (lit ?a) (wired ?a ?b))
    :effect (and (lit ?b) (increase (total-cost) (effort ?b)))))
"""
HALL = """\
(define (problem hall) (:domain lamps)
  (:objects a b c - lamp)
  (:init (lit a) (wired a b) (wired b c) (= (effort b) 2) (= (effort c) 3) (= (total-cost) 0))
  (:goal (lit c))
  (:metric minimize (total-cost)))
"""
HALL_PLAN = ["(light a b)", "(light b c)"]
JUMP = """(:action jump :parameters (?from ?to - cell)
    :precondition (and (player-at ?from) (clear ?to))
    :effect (and (not (player-at ?from)) (player-at ?to)))
  (:action move"""


def files(domain, problem):
    return write("problem.pddl", problem), "--domain", write("domain.pddl", domain)


def without_pushes(problem):
    return re.sub(r"\(can-push [^)]*\)", "", problem)


@pytest.mark.parametrize("with_domain", [True, False])
def test_an_edit_of_an_export_counts_in_every_command(cli, with_domain):
    domain, problem = to_pddl(PAIR)
    given = files(domain, problem)[: 3 if with_domain else 1]
    assert cli("solve", *given, "--save", "saved.sok").status == 0
    write("plan", "\n".join(solve(PAIR, "blind").plan))
    assert cli("validate", *given, "--plan", "plan").status == 0

    write("problem.pddl", without_pushes(problem))
    (record,) = cli("solve", *given, "--json", "--save", "saved.sok", "--resume").records
    assert (record["status"], "has no plan" in record["message"]) == ("gave-up", True)
    for solution in (("--plan", "plan"), ("--solution", PAIR_SOLUTION)):
        (verdict,) = cli("validate", *given, *solution, "--json").records
        assert (verdict["valid"], verdict["valid_in_pddl"]) == (False, False)
        assert cli("replay", *given, *solution, "--out", "r.html").status == 1
    assert cli("replay", *given, "--out", "r.html").status == 1
    assert cli("explain", *given).status == 1
    assert cli("compare", *given, "--config", "ff", "--json").records[0]["status"] == "gave-up"


def test_the_planner_gets_the_very_text(cli):
    domain, problem = to_pddl(PAIR)
    problem = problem.replace("(:init", "(:init ; my note")
    assert cli("solve", *files(domain, problem), "--config", "ff", "--keep", "run").status == 0
    assert Path("run/level-1/ff/problem.pddl").read_text() == problem
    assert Path("run/level-1/ff/domain.pddl").read_text() == domain


def test_a_given_task_proves_nothing_about_the_level():
    domain, problem = to_pddl(PAIR)
    result = solve(problem, "optimal", domain=domain)
    assert (result.status, result.moves, result.optimal) == (Status.SOLVED, 10, False)
    assert result.level == PAIR


@BOTH_WAYS
def test_a_task_without_a_board_is_planned(engine):
    result = solve(HALL, domain=LAMPS, engine=engine, search="astar(blind())")
    assert (result.status, result.plan, result.cost) == (Status.PLANNED, HALL_PLAN, 5)
    assert (result.solution, "no board" in result.message) == (None, True)


@pytest.mark.parametrize("way", [[], ["--config", "first"], ["--command", " ".join(LAMA_FIRST)]])
def test_any_preset_race_or_program_plans_it(cli, way):
    finished = cli("solve", *files(LAMPS, HALL), *way, "--json", "--save-plan", "plan")
    (record,) = finished.records
    assert (finished.status, record["status"]) == (1, "planned")
    assert (record["plan"], record["cost"]) == (HALL_PLAN, 5)
    assert Path("plan").read_text().endswith("(light b c)\n; cost = 5 (general cost)\n")


def test_a_presets_heuristic_gives_way_to_the_task_but_a_typed_one_does_not(cli):
    given = files(LAMPS, HALL.replace("(lit c)", "(forall (?l - lamp) (lit ?l))"))
    assert cli("solve", *given, "--config", "lmcut", "--json").records[0]["stage"] == "blind"
    assert_refused(cli("solve", *given, "--search", "astar(lmcut())"), "does not support")


def test_a_plan_with_another_rule_is_planned_and_valid_only_in_the_pddl():
    domain, problem = to_pddl(board("#########|#@    $.#|#########"))
    domain = domain.replace("(:action move", JUMP)
    result = solve(problem, "blind", domain=domain)
    assert (result.status, result.cost, "step 1" in result.message) == ("planned", 2, True)
    verdict = validate(problem, result, domain=domain)
    assert (verdict.valid, verdict.valid_in_pddl, verdict.cost, verdict.step) == (False, True, 2, 1)
    assert validate(problem, "rrrrR", domain=domain).valid


@pytest.mark.parametrize(
    ("problem", "plan", "step", "reason"),
    [
        (HALL, HALL_PLAN[::-1], 1, "needs (lit b)"),
        (HALL, HALL_PLAN[:1], None, "the goal needs (lit c)"),
        (HALL.replace("(= (effort c) 3)", ""), HALL_PLAN, 2, "no value"),
    ],
)
def test_an_invalid_plan_gets_its_step_and_its_reason(problem, plan, step, reason):
    verdict = validate(problem, plan, domain=LAMPS)
    assert (verdict.valid_in_pddl, verdict.step, reason in verdict.message) == (False, step, True)


@pytest.mark.parametrize(
    ("old", "new", "also"),
    [
        ("(:types lamp)", "(:types lamp - fitting lamp - light fitting light)", ""),
        ("(lit ?l - lamp)", "(lit ?l -lamp)", ""),
        (
            "(:action light",
            "(:action light :parameters (?a - lamp) :effect (wired ?a ?a)) (:action light",
            "",
        ),
        ("(define", "\N{BYTE ORDER MARK}(define", "\N{BYTE ORDER MARK}"),
    ],
)
def test_what_means_the_same_gives_the_same_plan(cli, old, new, also):
    given = files(LAMPS.replace(old, new), also + HALL.replace("\n", "\r\n"))
    (record,) = cli("solve", *given, "--config", "ff", "--json").records
    assert (record["plan"], record["cost"]) == (HALL_PLAN, 5)


def test_what_the_planner_refuses_is_refused_with_its_line(cli):
    given = files(LAMPS, HALL.replace("(wired b c)", "(wird b c)"))
    assert_refused(cli("solve", *given), "problem.pddl, line 3", "Did you mean wired?")


def test_a_folder_of_problems_is_compared_and_an_edit_is_not_resumed(cli):
    domain = write("suite/domain.pddl", LAMPS)
    write("suite/p1.pddl", HALL)
    write("suite/p2.pddl", HALL.replace("(lit c)", "(lit b)"))
    words = "compare", "suite", "--domain", domain, "--search", "astar(blind())"
    assert [record["cost"] for record in cli(*words, "--json").records] == [5, 2]
    assert cli(*words, "--out", "run").status == 0
    write("suite/p2.pddl", HALL)
    assert_refused(cli(*words, "--out", "run"), "level 2 differs")


def test_explain_needs_no_board_and_replay_says_that_it_does(cli):
    assert "Grounding" in cli("explain", *files(LAMPS, HALL)).out
    assert_refused(cli("replay", *files(LAMPS, HALL), "--out", "r.html"), "no board can be read")


def test_the_library_takes_paths():
    folder = ENCODINGS / "tworel"
    given = {"domain": folder / "domain.pddl"}
    result = solve(str(folder / "problem.pddl"), **given)
    assert validate(folder / "problem.pddl", result.plan, **given).solution == result.solution
    assert validate(folder / "problem.pddl", folder / "plan", **given).cost == result.cost


def test_a_domain_is_a_copy_of_ours_only_if_we_write_all_its_static_facts(cli):
    renamed = write("mine.pddl", to_pddl(PAIR).domain.replace("adjacent", "next-to"))
    assert_refused(cli("solve", CLEAN, "--domain", renamed), "--example")
    with pytest.raises(PddlError, match="--example"):
        check_domain(renamed)


def test_the_agent_plans_in_the_given_domain(cli):
    folder = ENCODINGS / "tworel"
    domain = (
        (folder / "domain.pddl")
        .read_text()
        .replace(":precondition (and", ":precondition (and (or)")
    )
    given = files(domain, (folder / "problem.pddl").read_text())
    assert "0 correct tasks out of 1" in cli("evaluate", *given).out


def test_a_clusters_worker_gets_the_task_itself():
    record = solve_on_worker(to_json(load_preset("blind")), (LAMPS, "lamps", HALL, "hall"))
    assert (record["status"], record["plan"]) == ("planned", HALL_PLAN)
