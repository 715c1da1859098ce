"""Plans are read in every form, and are applied in the PDDL before the rules replay them."""

import json

import pytest

from translator.formats.solutions import plans

from .helpers import CLEAN, DOMAINS, DRIVER, ENCODINGS, assert_refused, edited, python, write

OWN = "--domain", DOMAINS / "plan-domain.pddl", "--problem-template", DOMAINS / "plan.jinja"
PLAN = "(hop r1c1 r1c2 right)\n(butt r1c2 r1c3 r1c4 right)\n(butt r1c3 r1c4 r1c5 right)\n"


@pytest.fixture
def validate(cli):
    level = write("level.xsb", "#######\n#@ $ .#\n#######\n")
    return lambda plan, *more: cli("validate", level, "--plan", write("plan", plan), *more)


@pytest.mark.parametrize(
    "text",
    [
        "(go_on a b)\n(put b)\n; cost = 2 (unit cost)",
        "((go_on a b)\r\n (put b))",
        "(GO_ON A\n  B) (PUT B)",
        "1 (go_on a b)\n2 (put b)",
        "1. (go_on a b)\n2. (put b)",
        "0.000: (go_on a b) [1.000]\n1.001: (put b) [1.000]",
        "done (134 actions)\nfound plan:\n00: (  go_on a b) [0]\n01: (put b) [0]\nDone",
        "ff: found legal plan as follows\nstep 0: GO_ON A B\n     1: PUT B\ntime spent: 0.00 s",
        "Solution found!\ngo_on a b (1)\nput b (1)\nPlan length: 2 step(s).",
        "SequentialPlan:\n    go_on(a, b)\n    put(b)",
        "; mine\r\x1b[1;32mgo_on a b\x1b[0m\rput b",
        "0: (go_on.a.b) [1]\n1: (put.b) [1]",
        "found plan as follows:\n\ntime step    0: GO_ON A B\ntime step    1: PUT B",
        "Pruned:  0: (PUT A) [1]\n0: (go_on a b)\n1: (put b)",
        "(go_on a b)\n; cost = 1 (unit cost)\n(put b)",
        "0: (put a)\n1: (put b)\n2: (put a)\nA better one:\n0: (go_on a b)\n1: (put b)",
        "(go_on a b)\n(put b)\n; cost = 2 (unit cost)\n(put a)\n; cost = 7 (general cost)\n",
        "put a (9)\n[t=1s] Plan length: 1 step(s).\n[t=1s] Plan cost: 9\nSolution found!\n"
        "go_on a b (1)\nput b (1)\n[t=2s] Plan length: 2 step(s).\n[t=2s] Plan cost: 2\nput c (1)",
        "Plan: ['(go_on a b)', '(put b)']",
        '{"result": {"plan": ["(go_on a b)", "(put b)"]}}',
        '{"status": "ok", "result": {"plan": [{"name": "(go_on a b)"}, {"name": "(put b)"}]}}',
        '{"result": {"output": {"sas_plan": "(go_on a b)\\n(put b)\\n"}}}',
    ],
)
def test_every_form_gives_the_same_actions(text):
    assert plans.read(text, ["go-on", "put"]) == ["(go_on a b)", "(put b)"]


def test_a_misspelt_action_is_not_dropped():
    assert plans.read("put a\npt b\nput c", ["put"]) == ["(put a)", "(pt b)", "(put c)"]


@pytest.mark.parametrize(
    ("plan", "step", "message"),
    [
        ("(hop r1c4 r1c5 right)\n" * 3, 1, "needs (nun r1c4), which is false"),
        (PLAN.replace("(butt r1c3", "(but r1c3"), 3, "has no action but; did you mean"),
        (PLAN.replace("r1c2 right", "r1c2"), 1, "hop takes 3 arguments"),
        (PLAN.replace("r1c5", "r9c9"), 3, "has no object r9c9"),
        (PLAN.replace("r1c1 r1c2 right", "right r1c1 r1c2"), 1, "right is of type way"),
        (PLAN.rpartition("(")[0], None, "the goal needs (pew r1c5)"),
    ],
)
def test_a_wrong_plan_gets_its_step_and_the_cause(validate, plan, step, message):
    finished = validate(plan, *OWN, "--json")
    verdict = json.loads(finished.out)
    assert (finished.status, verdict["valid"], verdict["step"]) == (1, False, step)
    assert message in verdict["message"]


def test_a_right_plan_gets_its_cost(validate):
    assert "and the plan costs 3" in validate(PLAN, *OWN).out


def test_a_plan_of_an_unknown_domain_asks_for_the_domain(validate):
    assert_refused(validate(PLAN), "--domain")


def test_a_plan_that_only_the_domain_allows_is_invalid(cli):
    folder = ENCODINGS / "tworel"
    domain = edited(folder / "domain.pddl", "(south-of ?p ?q) (vacant ?q)", "(vacant ?q)")
    plan = write("plan", "(step-up ann s4 s1)\n" + (folder / "plan").read_text().split("\n", 2)[2])
    finished = cli("validate", folder / "problem.pddl", "--domain", domain, "--plan", plan)
    assert (finished.status, "Valid in the PDDL" in finished.out) == (1, True)


@pytest.mark.parametrize(
    "text", ["Pruned:  0: (HOP R1C1 R1C2) [1]\nSolved in 5 layers", "", "; no"]
)
def test_a_file_without_a_plan_is_refused(validate, text):
    assert_refused(validate(text, *OWN), "plan")


def test_the_best_plan_of_a_real_anytime_log_is_checked(cli):
    cli("export", CLEAN, "--level", 1, "--out", ".")
    log = python(DRIVER[1], "--alias", "lama", "domain.pddl", "problem.pddl").out
    assert log.count("Plan length") > 1
    assert "wins in 21 moves" in cli("validate", CLEAN, "--plan", write("log", log)).out


@pytest.mark.parametrize(
    "plan",
    [
        "(move r1c1 r1c2 r1c3)\n(push r1c2 r1c3 r1c4)\n(push r1c3 r1c4 r1c5)",
        "(walk-and-push r1c2 r1c3 r1c4 row1 column3 x y)\n(walk-and-push r1c3 r1c4 r1c5)",
    ],
)
def test_surplus_arguments_make_a_plan_invalid(validate, plan):
    finished = validate(plan)
    assert (finished.status, "step 1" in finished.out, "takes" in finished.out) == (1, True, True)
