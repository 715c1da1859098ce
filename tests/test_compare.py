"""The experiment runner, and its report."""

import csv
import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from translator import compare, solve
from translator.config.dump import from_json
from translator.config.load import load_preset
from translator.experiments import provenance, records
from translator.experiments.summary import Summary

from .boards import CORNER, JAMMED, PAIR
from .helpers import (
    BOTH_WIDTHS,
    CLEAN,
    ON_LINUX,
    ROOT,
    assert_refused,
    config,
    eventually,
    fits_the_width,
    on_a_full_disk,
    start,
    write,
)

TITLE = "=1+1 <img src=x onerror=alert(1)>"
TWO = "--config", "optimal", "--config", "ff"
RECORDS = Path("out/runs.jsonl")


def trials():
    return Counter((record["config"], record["level"]) for record in records.read(Path("out")))


@pytest.fixture
def compared(cli):
    boards = {"Corner": CORNER, "Pair": PAIR, TITLE: JAMMED, "Broken": "#####\n# $.#\n#####"}
    file = write("set.xsb", "".join(f"Title: {t}\n{b}\n\n" for t, b in boards.items()))
    words = "compare", "--levels", file, *TWO, "--out", "out", "--jobs", 2
    finished = cli(*words)
    assert finished.status == 0
    return words, finished


def test_there_is_a_record_for_each_level_and_configuration(cli, compared):
    assert trials() == {(name, level): 1 for name in ("optimal", "ff") for level in (1, 2, 3, 4)}
    (solved,) = cli("solve", CLEAN, "--level", 1, "--config", "optimal", "--json").records
    (record,) = (
        r for r in records.read(Path("out")) if (r["config"], r["level"]) == ("optimal", 1)
    )
    assert record.keys() > solved.keys()
    assert (record["version"], record["solution"]) == (1, solved["solution"])
    assert record["statistics"]["expansions"] > 0
    assert "up-fast-downward" in record["versions"]


def test_a_limit_on_moves_is_recorded(cli):
    corridors = [f"{'#' * (n + 4)}\n#@${' ' * (n - 1)}.#\n{'#' * (n + 4)}" for n in (49, 50)]
    file = write("corridors.xsb", "\n\n".join(corridors))
    cli("compare", "--levels", file, "--config", "optimal", "--max-moves", 49, "--out", "out")
    assert [
        (record["status"], record["moves"], record["experiment"]["max_moves"])
        for record in records.read(Path("out"))
    ] == [("solved", 49, 49), ("no-plan-within-bound", None, 49)]


@pytest.mark.parametrize("cut", [1, 2, 300])
@pytest.mark.slow
def test_a_record_that_was_cut_off_is_done_again(cli, compared, cut):
    whole, data = trials(), RECORDS.read_bytes()
    RECORDS.write_bytes(data[:-cut])
    assert cli(*compared[0]).status == 0
    assert trials() == whole
    assert RECORDS.read_bytes().splitlines()[:-1] == data.splitlines()[:-1]


@ON_LINUX
@pytest.mark.slow
def test_after_a_kill_only_what_is_missing_is_done(cli):
    words = "compare", "--count", 60, *TWO, "--out", "out"
    with start("-m", "translator", *words) as run:
        eventually(lambda: RECORDS.exists() and RECORDS.read_text().count("\n") > 3)
        run.kill()
    finished = RECORDS.read_bytes().rpartition(b"\n")[0]
    assert len(trials()) < 120
    assert cli(*words).status == 0
    assert (len(trials()), trials().total()) == (120, 120)
    assert RECORDS.read_bytes().startswith(finished)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("--seed", 1), "other levels"),
        (("--count", 3), "other levels"),
        (("--max-moves", 20), "--max-moves was none"),
        (("--time-limit", 20), "--time-limit was none"),
        ((), "the configuration mine has changed"),
    ],
)
def test_another_runs_folder_is_refused(cli, change, cause):
    words = "compare", "--count", 2, "--config", config(extends="ff"), "--out", "out"
    cli(*words)
    before = RECORDS.read_bytes()
    config(extends="ff" if change else "blind")
    assert_refused(cli(*words, *change), cause)
    assert RECORDS.read_bytes() == before


def test_a_folder_that_cannot_be_written(cli):
    assert_refused(cli("compare", *TWO, "--out", write("file", "") / "out"), "cannot write to")


@ON_LINUX
@pytest.mark.slow
def test_a_full_disk_keeps_the_finished_records(cli):
    words = "compare", "--level", "1-50", "--config", "blind", "--out", "out"
    assert_refused(on_a_full_disk(30_000, *words), "cannot write", "records are kept")
    assert 20 < len(trials()) < 50
    assert cli(*words).status == 0
    assert (len(trials()), trials().total()) == (50, 50)


def test_the_report_is_rebuilt_from_the_records_alone(cli, compared):
    Path("copy").mkdir()
    shutil.copy(RECORDS, "copy")
    Path("set.xsb").unlink()
    assert cli("report", "copy").out.replace("copy", "out") == compared[1].out
    for name in ("report.html", "results.csv"):
        assert Path("copy", name).read_bytes() == Path("out", name).read_bytes()


def test_the_reports_figures(cli):
    def line(config, level, moves, seconds):
        about = {"title": "", "size": 7, "boxes": level, "board": None}
        ending = {"status": "solved" if moves else "timeout", "moves": moves, "seconds": seconds}
        return json.dumps({"version": 1, "config": config, "level": level} | about | ending) + "\n"

    runs = [("a", 1, 10, 1), ("a", 2, 30, 4), ("a", 3, 5, 100)]
    runs += [("b", 1, 15, 3), ("b", 2, 20, 3), ("b", 3, None, 60)]
    write(RECORDS, "".join(line(*run) for run in runs))
    rows = [row.split() for row in cli("report", "out").out.splitlines()]
    assert ["a", "3/3", "105.0", "2.000", "1.286"] in rows
    assert ["b", "2/3", "66.0", "3.000", "1.167"] in rows
    assert ["7", "3", "1/1", "0/1"] in rows
    assert ["timeout", "0", "1"] in rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no finished record"), ("{]\n", "line 1"), ('{"version": 2}\n', "of version 2")],
)
def test_records_that_cannot_be_read(cli, text, cause):
    assert_refused(cli("report", write(RECORDS, text).parent), cause)


def test_a_title_stays_text_in_the_csv(compared):
    with Path("out/results.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["algorithm"], row["problem"]): row for row in csv.DictReader(file)}
    assert rows["ff", "3"]["title"] == f"'{TITLE}"
    assert (rows["optimal", "1"]["coverage"], rows["optimal", "1"]["plan_length"]) == ("1", "21")


@BOTH_WIDTHS
def test_the_page_in_chromium(compared, open_page, width):
    page = open_page("out/report.html", width)
    assert page.inner_text("h1") == "optimal and ff"
    assert "set.xsb" in page.inner_text("header")
    for part in ("step: astar(pdb(greedy(20000)))", "60 s a level"):
        assert part in page.inner_text("#setups")
    assert "2 that neither solved" in page.inner_text(".scatter figcaption")
    assert (page.is_visible(".cactus svg"), page.locator("#unfinished").count()) == (True, 0)
    assert fits_the_width(page)

    names = page.locator("#levels td:first-child")
    assert names.all_inner_texts()[2:] == [f"Level 3 ({TITLE})", "Level 4 (Broken)"]
    page.select_option("#filter", "Missed by any")
    page.fill("#find", "unsolv")
    assert names.count() == 1
    page.locator("#levels td button").first.click()
    assert page.locator("dialog .box").count() == 2
    page.keyboard.press("Escape")
    page.fill("#find", "pair")
    page.select_option("#filter", "All levels")
    page.locator("#levels td button").first.click()
    page.keyboard.press("End")
    assert page.locator("dialog .box.home").count() == 2


def test_the_table_by_level_sorts(compared, open_page):
    page = open_page("out/report.html")
    page.select_option("#measure", "moves")
    page.click("#levels th >> text=optimal")
    assert page.locator("#levels td:first-child").first.inner_text() == "Level 2 (Pair)"


def test_three_configurations_of_which_one_solves_nothing_and_an_unfinished_run(cli, open_page):
    hopeless, searches = "astar(blind(), bound=1)", ("astar(blind())", "astar(hmax())")
    options = [word for search in (*searches, hopeless) for word in ("--search", search)]
    file = write("set.xsb", f"; 1\n{PAIR}\n\n; 2\n{CORNER}")
    finished = cli("compare", "--levels", file, *options, "--out", "out")
    assert re.search(r"astar\(blind\(\)\) +2/2 +\S+ +0\.\d+ ", finished.out)
    RECORDS.write_text("".join(RECORDS.read_text().splitlines(keepends=True)[:-1]))
    assert "Unfinished: 5 of 6" in cli("report", "out").out
    page = open_page("out/report.html")
    assert (page.locator(".scatter").count(), page.is_visible("#unfinished")) == (3, True)
    assert page.locator("#levels td:first-child").all_inner_texts() == ["Level 1", "Level 2"]


def test_no_table_runs_under_its_neighbour(cli, open_page):
    searches = (
        "astar(lmcut())",
        "eager_greedy([ff()],preferred=[ff()])",
        "lazy_greedy([goalcount()])",
    )
    cli(
        "compare",
        CLEAN,
        *(f"--search={search}" for search in searches),
        "--max-moves",
        15,
        "--out",
        "out",
    )
    page = open_page("out/report.html", 1366)
    table, card = (
        page.locator(f"#coverage {part}").first.bounding_box() for part in ("table", ".card")
    )
    assert (table["width"] <= card["width"], fits_the_width(page)) == (True, True)


def test_one_configuration_is_not_set_against_itself(cli):
    assert "/ best" not in cli("compare", "--count", 2, "--config", "blind", "--out", "out").out


def test_tables_for_a_paper(cli):
    words = "compare", "--levels", CLEAN, "--search", "eager_greedy([ff()])", "--config", "blind"
    latex = cli(*words, "--format", "latex", "--out", "out").out
    assert r"eager\_greedy({[}ff()]) & 2 & " in latex
    assert latex == Path("out/tables.tex").read_text()
    rows = [line.split(" | ") for line in Path("out/tables.md").read_text().splitlines()]
    assert [
        "| Configuration",
        "Coverage",
        "Expansions",
        "Search time, s",
        "Memory, MB",
        "Cost |",
    ] in rows
    assert [row[-1] for row in rows if row[:2] == ["| blind", "2"]] == ["31 |"]


def test_a_list_of_levels_is_resumed(cli):
    words = "compare", "--count", 9, "--config", "blind", "--out", "out", "--level"
    assert [cli(*words, chosen).status for chosen in ("2,5-6", "2,5-6", "2-6")] == [0, 0, 2]
    assert sorted(trials()) == [("blind", 2), ("blind", 5), ("blind", 6)]


@pytest.mark.parametrize("max_moves", [None, 20], ids=["its own", "given"])
def test_solve_and_compare_agree_on_a_configurations_limit_on_moves(max_moves):
    strict = {"search": "astar(blind())", "max_moves": 9}
    (record,) = compare([PAIR], [strict], max_moves=max_moves, out="out").records
    assert record["status"] == solve(PAIR, strict, max_moves=max_moves).status
    assert (record["status"] == "solved") == bool(max_moves)
    assert f"at most {max_moves or 9} moves" in Path("out/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("option", "status"), [((), "no-plan-within-bound"), (("none",), "solved")]
)
def test_the_command_keeps_a_configurations_limit_on_moves_too(cli, option, status):
    words = "compare", CLEAN, "--level", 2, "--config", config(extends="blind", max_moves=9)
    (record,) = cli(*words, *(option and ("--max-moves", *option)), "--json").records
    assert record["status"] == status


def test_a_run_stores_its_presets_and_is_not_mixed_with_another_planners(cli, monkeypatch):
    words = "compare", "--count", 2, "--config", "ff", "--out", "out"
    cli(*words)
    stored = next(records.read(Path("out")))["setups"]["ff"]["preset"]
    assert from_json(json.dumps(stored), None).rounds == load_preset("ff").rounds

    before, edited = RECORDS.read_bytes(), shutil.copytree(ROOT / "pddl", Path("pddl"))
    (edited / "step.pddl").write_text("(define (domain other))")
    monkeypatch.setattr(provenance, "DOMAIN_FOLDER", edited)
    assert_refused(cli(*words, "--config", "blind"), "sokoban-pddl report out", "another --out")
    assert RECORDS.read_bytes() == before
    cli(*words[:-1], "new")
    merged = cli("report", "out", "new", "--out", "both", "--json").records
    assert Counter(record["config"] for record in merged) == {"ff": 2, "ff (new)": 2}


def test_the_quality_score_counts_the_cost_when_all_count_the_same(cli):
    searches = "astar(blind())", "eager_greedy([goalcount()])"
    cli("compare", CLEAN, "--domain", "ipc", *(f"--search={s}" for s in searches), "--out", "out")
    optimal, other = ([r for r in records.read(Path("out")) if s in r["config"]] for s in searches)
    # Whatever the greedy search found, its plans now have fewer moves and more pushes.
    for best, worse in zip(optimal, other, strict=True):
        worse |= {"moves": best["moves"] - 1, "cost": 2 * best["cost"]}
    assert [row[1] for row in Summary([*optimal, *other]).scores()[1:]] == ["2.00", "1.00"]


def test_the_agile_score_counts_the_time_to_the_first_plan(cli):
    (record,) = cli("compare", CLEAN, "--level", 1, "--config", "anytime", "--json").records
    slow = record | {"seconds": 9.9}
    assert Summary([slow | {"first_plan_seconds": 0.5}]).scores()[1][2] == "1.00"
    assert (
        record["first_plan_seconds"] > 0,
        Summary([slow | {"first_plan_seconds": 9.9}]).scores()[1][2],
    ) == (True, "0.00")


def test_the_csv_has_labs_meanings_and_a_row_for_each_trial(cli):
    search = "eager_greedy([ff(), add()])"
    files = write("one.xsb", str(PAIR)), write("two.xsb", str(CORNER))
    for _ in range(2):
        cli("compare", *files, "--search", search, "--search", "nonsense()", "--out", "out")
    rows = list(csv.DictReader(Path("out/results.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["algorithm"], row["domain"], row["problem"]) for row in rows] == [
        (name, domain, "1") for name in (search, "nonsense()") for domain in ("one", "two")
    ]
    assert int(rows[0]["evaluations"]) > int(rows[0]["evaluated"]) > 0
    assert rows[0]["pddl_domain"] == "step"


def test_merged_runs_are_unfinished_only_if_one_of_them_is(cli):
    cli("compare", CLEAN, "--level", 1, "--config", "ff", "--out", "one")
    cli("compare", CLEAN, "--config", "blind", "--out", "two")
    assert "Unfinished" not in cli("report", "one", "two", "--out", "both").out
    file = Path("two/runs.jsonl")
    file.write_text(file.read_text().splitlines(keepends=True)[0])
    assert "Unfinished: 2 of 3" in cli("report", "one", "two", "--out", "less").out
    cli("compare", CLEAN, "--config", "blind", "--out", "three")
    assert "Unfinished" not in cli("report", "two", "three", "--out", "whole").out
