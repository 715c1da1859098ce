import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translator import to_pddl
from translator.inspection.explain.relaxed_plan import relaxed_plan
from translator.planner import translator_calls

from .boards import HARD, STUCK, WON
from .brute_force import fewest
from .helpers import BOTH_WIDTHS, CLEAN, EXAMPLE, MARKUP, config, fits_the_width, write
from .strategies import levels


def test_the_explanation_has_the_planners_own_figures(cli):
    options = CLEAN, "--level", 1, "--search", "astar(hmax())"
    explanation, (record,) = cli("explain", *options).out, cli("solve", *options, "--json").records
    figures = record["statistics"]
    assert re.search(rf"Actions +2 +\d+ +{figures['operators']}\n", explanation)
    assert f"{figures['variables']} variables" in " ".join(explanation.split())
    assert f"expanded {figures['expansions']} states" in " ".join(explanation.split())
    for line in (r"hmax, this search's .* 7", r"True cost .* 21", r"#x#2 x#"):
        assert re.search(line, explanation)
    assert "hmax counts the costliest" in explanation.partition("What this means")[2]


def lesson(cli, *options):
    sections = cli("explain", CLEAN, *options, "--json").records[0]["sections"]
    assert all(section["paragraphs"] for section in sections)
    return {section["title"]: section for section in sections}


@pytest.mark.slow
def test_a_heuristic_is_judged_against_blind_search(cli):
    (blind,) = cli("solve", CLEAN, "--level", 1, "--config", "blind", "--json").records
    said = {
        c: lesson(cli, "--config", c)["What this means"]["paragraphs"] for c in ("pdb", "blind")
    }
    assert f"blind A* {blind['statistics']['expansions']:,} on the same" in said["pdb"][1]
    assert said["blind"][0].startswith("blind gives the search no guidance")


def test_along_an_optimal_plan_no_admissible_value_passes_the_true_cost(cli):
    heading, *rows = lesson(cli)["Along the plan"]["table"]
    assert (heading[:5], len(rows)) == (["Actions done", "True cost", "pdb", "hmax", "lmcut"], 10)
    for done, remaining, *values in rows:
        assert remaining == 21 - done
        assert all(0 < int(value) <= remaining for value in values[:3])


def test_a_measure_of_progress_is_not_set_against_a_cost(cli):
    heading, *rows = lesson(cli, "--domain", "pack")["Estimates"]["table"]
    values = {name: value for name, _, value in rows}
    assert (heading[-1], "goalcount" in str(values)) == ("At the start, in boxes parked", False)
    assert values["lmcut"].startswith("left out: no axioms")


@given(level=levels(), name=st.sampled_from(["step", "push"]))
@settings(max_examples=15)
def test_the_relaxed_plan_reaches_the_goal_when_deletes_are_ignored(level, name):
    task = translator_calls.ground(*to_pddl(level, name))
    plan = relaxed_plan(task)
    assert plan is not None or fewest(level) is None
    true = set(task.init) | {atom for _, atom, _ in task.rules}
    for operator in plan or ():
        assert operator.precondition.positive <= true
        true |= {atom for _, atom in operator.adds}
    assert plan is None or task.goal.positive <= true


def test_the_true_cost_is_not_that_of_a_greedy_plan(cli):
    assert re.search(r"True cost +an optimal plan +21", cli("explain", CLEAN, "--config", "ff").out)


@pytest.mark.parametrize(
    "options",
    [
        ("--domain", "pull"),
        ("--domain", "pack"),
        ("--engine", "fast-downward"),
        ("--domain", EXAMPLE, "--problem-template", f"{EXAMPLE}.jinja"),
    ],
    ids=["pull", "pack", "unified-planning", "template"],
)
def test_in_any_domain(cli, options):
    finished = cli("explain", CLEAN, *options)
    assert (finished.status, "What this means" in finished.out) == (0, True)


@pytest.mark.parametrize(
    ("level", "said"), [(STUCK, "dead square"), (WON, "0 moves"), (HARD, "timeout")]
)
def test_without_a_plan(cli, level, said):
    finished = cli(
        "explain", write("level.xsb", str(level)), "--config", "blind", "--time-limit", 0.4
    )
    assert said in " ".join(finished.out.split())


@BOTH_WIDTHS
def test_as_a_page(cli, open_page, width):
    file = write("level.xsb", f"Title: {MARKUP}\n" + CLEAN.read_text())
    cli("explain", file, "--search", "astar(blind())", "--out", "story.html")
    page = open_page("story.html", width)
    assert (page.locator(".dead").count(), page.locator(".order").count()) == (9, 3)
    assert (MARKUP in page.inner_text("h1"), page.is_visible("#progress svg")) == (True, True)
    assert fits_the_width(page)


def test_a_stage_with_a_waypoint_says_what_its_figures_are_of(cli):
    mine = config(domain="pack", search="lazy_greedy([goalcount()])", waypoint={})
    said = lesson(cli, "--config", mine)
    assert "backwards to a waypoint" in said["The search"]["paragraphs"][0]
    assert said["Estimates"]["table"][-1][1] == "the solution is no single plan"
