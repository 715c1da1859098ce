"""The experiment runner, and its report."""

import csv
import json
import shutil
from collections import Counter
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from translator.experiments import records

from .boards import CORNER, JAMMED, PAIR
from .helpers import (
    CLEAN,
    ON_LINUX,
    assert_refused,
    config,
    eventually,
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
    words = "evaluate", "--levels", file, *TWO, "--out", "out", "--max-moves", "none", "--jobs", 2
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


def test_the_courses_step_limit_is_the_default(cli):
    corridors = [f"{'#' * (n + 4)}\n#@${' ' * (n - 1)}.#\n{'#' * (n + 4)}" for n in (49, 50)]
    file = write("corridors.xsb", "\n\n".join(corridors))
    cli("evaluate", "--levels", file, "--config", "optimal", "--out", "out")
    assert [
        (record["status"], record["moves"], record["experiment"]["max_moves"])
        for record in records.read(Path("out"))
    ] == [("solved", 49, 49), ("no-plan-within-bound", None, 49)]


@pytest.mark.parametrize("cut", [1, 2, 300])
def test_a_record_that_was_cut_off_is_done_again(cli, compared, cut):
    whole, data = trials(), RECORDS.read_bytes()
    RECORDS.write_bytes(data[:-cut])
    assert cli(*compared[0]).status == 0
    assert trials() == whole
    assert RECORDS.read_bytes().splitlines()[:-1] == data.splitlines()[:-1]


@ON_LINUX
def test_after_a_kill_only_what_is_missing_is_done(cli):
    words = "evaluate", "--count", 60, *TWO, "--out", "out"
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
        (("--max-moves", 20), "--max-moves was 49"),
        (("--time-limit", 20), "--time-limit was none"),
        ((), "the configuration mine has changed"),
    ],
)
def test_another_runs_folder_is_refused(cli, change, cause):
    words = "evaluate", "--count", 2, "--config", config(extends="ff"), "--out", "out"
    cli(*words)
    before = RECORDS.read_bytes()
    config(extends="ff" if change else "blind")
    assert_refused(cli(*words, *change), cause)
    assert RECORDS.read_bytes() == before


def test_a_folder_that_cannot_be_written(cli):
    assert_refused(cli("evaluate", "--out", write("file", "") / "out"), "cannot write to")


@ON_LINUX
def test_a_full_disk_keeps_the_finished_records(cli):
    words = "evaluate", "--level", "1-50", "--config", "blind", "--out", "out"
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


def test_the_page_in_chromium(compared, open_page):
    page = open_page("out/report.html")
    assert page.inner_text("h1") == "optimal and ff"
    assert page.is_visible("#cactus svg")
    assert page.is_visible("#scatter svg")
    assert page.locator("#misses h3").all_inner_texts() == [f"Level 3 {TITLE}", "Level 4 Broken"]
    drawing = Image.open(BytesIO(page.locator("#misses svg").screenshot())).convert("RGB")
    colours = {colour for count, colour in drawing.getcolors(99999) if count > 50}
    wall, box, player, target = (84, 98, 120), (224, 163, 72), (43, 111, 214), (214, 84, 72)
    assert colours >= {wall, box, player, target}
