import re

import pytest

from .boards import HARD, STUCK, WON
from .helpers import BOTH_WIDTHS, CLEAN, EXAMPLE, MARKUP, fits_the_width, write


def test_the_explanation_has_the_planners_own_figures(cli):
    options = CLEAN, "--level", 1, "--search", "astar(hmax())"
    explanation, (record,) = cli("explain", *options).out, cli("solve", *options, "--json").records
    figures = record["statistics"]
    assert re.search(rf"Actions +2 +\d+ +{figures['operators']}\n", explanation)
    assert f"{figures['variables']} variables" in " ".join(explanation.split())
    assert f"expanded {figures['expansions']} states" in " ".join(explanation.split())
    for line in (r"hmax +the one that this search used +7", r"True cost .* 21", r"#x#2 x#"):
        assert re.search(line, explanation)
    assert "delete relaxation" in explanation.partition("What this means")[2]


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
