"""compare takes several collections and any planner, and report merges its runs."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from translator.experiments.summary import Summary

from .helpers import CLEAN, ENCODINGS, LAMA_FIRST, assert_refused, config, fits_the_width, write

LONG = "#" * 63 + "\n#@$" + " " * 58 + ".#\n" + "#" * 63 + "\n"


def row(text, start, table=0):
    lines = [line for line in text.splitlines() if line.startswith(start)]
    return re.split(r"\s{2,}", lines[table])[1:]


def record(config, level, **keys):
    about = {"config": config, "level": level, "size": 5, "boxes": 1, "title": "", "seconds": 1}
    return about | {"status": "solved", "moves": 10, "cost": 10, "domain": "step"} | keys


def test_coverage_is_by_collection(cli):
    files = CLEAN, write("long.xsb", LONG)
    out = cli("compare", *files, "--config", "optimal", "--config", "ff", "--out", "run").out
    assert [row(out, name) for name in ("clean (2)", "long (1)", "Total (3)")] == [
        ["2", "2"],
        ["1", "1"],
        ["3", "3"],
    ]
    limited = cli("compare", *files, "--config", "optimal", "--max-moves", "49").out
    assert "1 level got no plan short enough" in limited


def test_each_domain_has_its_own_example(cli):
    words = [
        word
        for name in ("xy", "tworel")
        for word in (
            "--domain",
            ENCODINGS / name / "domain.pddl",
            "--example",
            ENCODINGS / name / "problem.pddl",
        )
    ]
    found = cli("compare", CLEAN, *words, "--domain", "step", "--json").records
    assert [each["moves"] for each in found] == [21] * 3 + [10] * 3
    assert_refused(cli("compare", CLEAN, *words[2:]), "put one after each --domain")
    assert_refused(cli("compare", CLEAN, *words, *words[2:4]), "--example goes with --domain")


@pytest.mark.slow
def test_a_configuration_that_cannot_start_is_recorded_and_is_tried_again(cli):
    command = shlex.join(
        [sys.executable, str(Path("late.py").absolute()), "{domain}", "{problem}", "{plan}"]
    )
    words = "compare", write("one.xsb", "#####\n#@$.#\n#####\n"), "--command", command
    words += "--search", "astar(nonsense())", "--config", "optimal", "--out", "run"
    out = cli(*words).out
    assert (row(out, "optimal")[0], row(out, "late.py ")[0], out.count("cannot start")) == (
        "1/1",
        "0/1",
        2,
    )
    driver = [
        word.format(domain="domain.pddl", problem="problem.pddl", plan="plan")
        for word in LAMA_FIRST
    ]
    write("late.py", f"import subprocess\nsubprocess.run({driver})")
    out = cli(*words).out
    assert (row(out, "late.py ")[0], out.count("cannot start")) == ("1/1", 1)


def test_report_merges_runs_by_their_boards(cli):
    cli("compare", CLEAN, "--config", "optimal", "--out", "a")
    cli("compare", write("long.xsb", LONG), CLEAN, "--config", "first", "--out", "b")
    assert_refused(cli("report", "a", "b"), "--out")
    out = cli("report", "a", "b", "--out", "both").out
    assert [row(out, name) for name in ("clean (2)", "long (1)")] == [["2", "2"], ["0", "1"]]
    assert_refused(cli("report", "a", "b", "--out", "both"), "has records already")


@pytest.mark.parametrize(
    ("domains", "costs"),
    [
        (("push", "pull"), ["3", "3"]),
        (("push", "step"), ["10", "10"]),
        (("pack", "pack"), ["10", "10"]),
    ],
)
def test_costs_in_different_units_give_way_to_moves(domains, costs):
    summary = Summary(record(str(n), 1, domain=d, cost=3) for n, d in enumerate(domains))
    assert [each[-1] for each in summary.effort()[1:]] == costs


def test_one_missing_figure_does_not_blank_a_mean():
    summary = Summary([record("a", 1, statistics={"expansions": 8}), record("a", 2)])
    assert summary.effort()[1][2] == "8"
    assert "leaves out the levels" in " ".join(summary.notes())


def test_the_scores_are_the_competitions():
    setups = {"setups": {"a": {"time_limit": 100}, "b": {"time_limit": 100}}}
    summary = Summary([record("a", 1, seconds=10, **setups), record("b", 1, moves=40, cost=40)])
    assert summary.scores()[1:] == [["a", "1.00", "0.50"], ["b", "0.25", "1.00"]]


@pytest.mark.slow
def test_a_time_out_says_so_if_a_plan_was_found_but_had_too_many_moves(cli):
    stages = [
        {"domain": "push", "search": "astar(blind())"},
        {
            "engine": "command",
            "command": [sys.executable, "-c", "while 1: pass", "{domain}{problem}{plan}"],
        },
    ]
    file = config(stages=stages, time_limit=2)
    out = cli("compare", CLEAN, "--level", "2", "--config", file, "--max-moves", "9").out
    assert ("timeout" in out, "the limit is 9 moves" in out) == (True, True)


def test_a_report_of_long_names_and_one_of_no_win(cli, open_page):
    searches = [
        f"let(h, goalcount(), eager_wastar([h], w={w}, reopen_closed=true, bound=25))"
        for w in (2, 3)
    ]
    words = [word for search in searches for word in ("--search", search)]
    nothing = cli(
        "compare", CLEAN, *words, "--max-moves", 1, "--level", 1, "--search", "astar(ff(), bound=1)"
    )
    cli("compare", CLEAN, *words, "--out", "run")
    page = open_page("run/report.html", 375)
    legends = [text for text in page.locator(".cactus text").all_text_contents() if "let(" in text]
    assert len(set(legends)) == 2
    page.locator("#levels td button").first.click()
    box = page.locator("dialog").bounding_box()
    assert (box["x"] >= 0, box["x"] + box["width"] <= 375, fits_the_width(page)) == (True,) * 3
    assert ("No level was solved" in nothing.out, "0 levels" in nothing.out) == (True, False)
