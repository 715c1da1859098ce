"""Each domain and problem in tests/pairs stands for one way in which a check could be wrong."""

import json
from pathlib import Path

import psutil
import pytest

from translator import check_domain

from .helpers import CLEAN, ROOT, assert_refused, edited, eventually, is_alive, slow, start, write

PAIRS = ROOT / "tests" / "pairs"


def check(name):
    return "check-domain", PAIRS / name / "domain.pddl", "--example", PAIRS / name / "problem.pddl"


def task(name):
    return PAIRS / name / "problem.pddl", "--domain", PAIRS / name / "domain.pddl"


@pytest.mark.parametrize(
    ("name", "verdict", "said"),
    [
        slow("corridor-fact-order", "passed", ""),
        slow("dup-action-right", "passed", "is declared twice"),
        slow("ipc-player-on-target", "passed", ""),
        slow("missing-clear", "passed", "is read as a wall, only because there is no fact (clear"),
        slow("row-objects", "passed", ""),
        slow("rowcol10", "passed", ""),
        slow("same-facts", "passed", ""),
        slow("two-parents", "passed", ""),
        slow("xy-open-room", "passed", ""),
        slow("box-starts-home", "differs", "The problem is to blame. The check passes if you add"),
        slow("cause-axes-nopushaction", "differs", "add the actions new-push"),
        slow("cause-axes-nostay", "differs", "add the effects (not (clerk ?p)) (clerk ?q)"),
        slow("cause-dash-reversed", "differs", "(joins ?p ?q ?w) to (joins ?q ?p ?w)"),
        slow("cause-dirobj-twodir", "differs", "add the condition (leads ?p ?q ?g)"),
        ("cost-undefined", "differs", "The problem is to blame: it gives (effort right) no value"),
        slow("dup-action-wrong", "differs", "On the board of your own problem"),
        slow("fuel", "differs", "(fuel ?m)"),
        slow("three-targets", "differs", "On a board that we wrote"),
        ("counter", "inconclusive", "Actions change (left-over n2)"),
        ("live-squares", "inconclusive", "such as pushes onto dead squares"),
        slow("push-into-wall", "inconclusive", "A problem with facts of wall would settle it"),
    ],
)
def test_the_verdict(cli, name, verdict, said):
    finished = cli(*check(name), "--json")
    (record,) = finished.records
    status = {"passed": 0, "differs": 1, "inconclusive": 2}[verdict]
    assert (record["verdict"], finished.status) == (verdict, status)
    assert said in " ".join([record["message"], *record["warnings"]])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("constants-again", "problem.pddl, line 7: the domain has up, down, left, right as const"),
        ("glued-requirements", "domain.pddl, line 2: a space is missing"),
        ("goal-on-wall", "the goal (box c3-3), which is off the board"),
        ("goal-two", "problem.pddl, line 6: a goal is one condition"),
        ("numeric", "domain.pddl, line 8: numeric conditions"),
        ("twice-two-types", "line 7: the object s11 is declared twice"),
        ("typo-link", "(adj c3-4 c2-5 right) on line 47"),
        ("walk-goal", "the goal (keeper s33) is the player's cell"),
    ],
)
def test_what_is_unreadable_is_named(cli, name, message):
    assert_refused(cli(*check(name)), message)


@pytest.mark.parametrize(
    ("name", "cost"), [("cost-bare", 2), ("two-parents", 2), ("cost-undefined", None)]
)
def test_a_plan_costs_what_it_costs_for_fast_downward(cli, name, cost):
    verdict = json.loads(
        cli("validate", *task(name), "--plan", PAIRS / name / "plan", "--json").out
    )
    answer = json.loads(cli("solve", *task(name), "--json").out)
    assert verdict["valid"] == bool(answer["plan"]) == bool(cost)
    assert not cost or verdict["cost"] == answer["cost"] == cost


@pytest.mark.parametrize("name", ["same-facts", "row-objects", "rowcol10", "live-squares"])
@pytest.mark.slow
def test_an_unusual_problem_is_solved(cli, name):
    assert json.loads(cli("solve", *task(name), "--json").out)["plan"]


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("(:predicates", "(:predicates (clear ?c - cell)", "the predicate clear is declared twice"),
        ("(:types cell", "(:types a - b b - a cell", "the types form a cycle"),
        ("(not (player-at ?from))", "(not (player-at ?from)) (not (player-at ?to))", "both adds"),
        ("(adjacent ?from ?to)", "(adjacent ?from ?to) (not (clear ?to))", "true and false"),
        ("(?from ?to - cell)", "(?from ?to ?spare - cell)", "does not use its parameter ?spare"),
        ("(player-at ?to))", "(player-at ?to) (clear ?to))", "so this effect is idle"),
    ],
)
def test_a_usual_modelling_error_gets_its_line(old, new, warning):
    domain = edited(ROOT / "pddl/step.pddl", old, new)
    line = domain.read_text().partition(new)[0].count("\n") + 1
    warnings = check_domain(domain, time_limit=0.01).warnings
    (found,) = [each for each in warnings if warning in each]
    assert f"line {line}" in found


@pytest.mark.parametrize("codec", ["utf-8-sig", slow("utf-16"), slow("cp1252")])
def test_a_repair_is_saved_in_the_authors_own_layout(cli, codec):
    right = "; d\N{LATIN SMALL LETTER E WITH ACUTE}part\n" + (ROOT / "pddl/step.pddl").read_text()
    wrong = right.replace("(not (box-at ?box))", "(box-at ?box)").replace("\n", "\r\n")
    Path("wrong.pddl").write_bytes(wrong.encode(codec))
    assert cli("check-domain", "wrong.pddl", "--write-repair", "mended.pddl").status == 1
    assert Path("mended.pddl").read_bytes() == right.replace("\n", "\r\n").encode(codec)


@pytest.mark.slow
def test_a_repair_replaces_no_other_file(cli):
    wrong, mine = ROOT / "tests/domains/never-clears.pddl", write("mine.pddl", "; my own work")
    assert_refused(cli("check-domain", wrong, "--write-repair", mine), "holds something else")
    assert mine.read_text() == "; my own work"
    copy = write("copy.pddl", wrong.read_text())
    assert cli("check-domain", copy, "--write-repair", copy).status == 2
    assert copy.read_text() == wrong.read_text()


def endless():
    """A domain of which no state is ever finished with, and its problem."""
    idle = "(:action idle :parameters (?a ?b ?c ?d ?e ?f ?g ?h ?i ?j ?k ?l)"
    idle += " :precondition (not (= ?l ?l)) :effect (vacant ?a)) (:action"
    folder = ROOT / "tests/encodings/tworel"
    return edited(folder / "domain.pddl", "(:action", idle), "--example", folder / "problem.pddl"


@pytest.mark.slow
def test_learning_ends_at_the_time_limit_in_solve_too(cli):
    finished = cli("solve", CLEAN, "--domain", *endless(), "--time-limit", "3")
    assert_refused(finished, "learning from it failed: it is past the limit of 3 s")


@pytest.mark.parametrize("command", [["check-domain"], ["solve", CLEAN, "--domain"]])
@pytest.mark.slow
def test_a_command_that_is_killed_while_it_learns_leaves_no_process(command):
    process = start("-m", "translator", *command, *endless(), "--time-limit", "600")

    def busy():
        children = psutil.Process(process.pid).children(recursive=True)
        return any(each.cpu_times().user > 1.5 for each in children) and children

    children = eventually(busy)
    process.kill()
    process.communicate()
    eventually(lambda: not any(map(is_alive, children)), 10)
