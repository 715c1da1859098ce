import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translator.config.model import Stage
from translator.formulations import BUILTIN_DOMAINS
from translator.inspection.explain.measurements import Measurements
from translator.inspection.explain.relaxed_plan import relaxed_plan
from translator.inspection.page import order_legend
from translator.planner import translator_calls
from translator.solving.result import PlannerRun

from .boards import GOAL_ROOM, HARD, STUCK, WON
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


@given(level=levels(), name=st.sampled_from(list(BUILTIN_DOMAINS)))
@settings(max_examples=24)
def test_in_any_domain_the_relaxed_plan_is_never_below_hmax(level, name):
    stage = Stage("any", BUILTIN_DOMAINS[name], search="astar(hmax())")
    problem = stage.domain.problem(level)
    task = translator_calls.translate(
        stage.domain.text, problem, stage.domain.hints.translate_options
    )
    hmax = float(Measurements(PlannerRun(stage, problem, None, ""), None).at_the_start()["hmax"])
    plan = relaxed_plan(task)
    assert plan.cost >= hmax if plan else (hmax, fewest(level)) == (math.inf, None)
    if plan and not task.axioms:
        true = set(enumerate(task.init))
        for operator in plan.operators:
            true |= {effect.gives for effect in operator.effects if effect.needs <= true}
        assert task.goal <= true


def test_a_relaxed_plan_of_pushes_is_drawn(cli):
    said = lesson(cli, "--domain", "push")
    (hmax,) = (int(row[-1]) for row in said["Estimates"]["table"] if row[0] == "hmax")
    text = said["The relaxed plan"]["paragraphs"][-1]
    assert int(re.search(r"cost in pushes is (\d+)", text)[1]) >= hmax > 0
    assert "The board shows" in text


def test_without_a_solution_the_estimates_are_infinite(cli):
    (record,) = cli("explain", write("level.xsb", str(STUCK)), "--json").records
    (table,) = (each["table"] for each in record["sections"] if each["title"] == "Estimates")
    assert [row[-1] for row in table[1:]] == ["infinity"] * 6


def test_after_a_time_out_the_lesson_is_the_gap_that_a_star_has_proved(cli):
    file = write("level.xsb", str(GOAL_ROOM))
    said = " ".join(cli("explain", file, "--config", "blind", "--time-limit", 1).out.split())
    first, last = map(
        int, re.search(r"raised its bound on the cost from (\d+) to (\d+)", said).groups()
    )
    assert (first < last, f"no plan was found at least {last}" in said) == (True, True)


def test_numbers_off_the_targets_are_explained():
    on_target, elsewhere = min(STUCK.targets), STUCK.player
    assert "parks" not in order_legend(STUCK, {on_target: [1]})
    assert "off the targets parks a box" in order_legend(STUCK, {elsewhere: [1], on_target: [2]})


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
