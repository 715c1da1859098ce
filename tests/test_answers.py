"""Files of answers, for `validate` and `compare`."""

import csv
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from translator import read_levels
from translator.env import SokobanEnv
from translator.experiments.answer_scoring import Oracle, score
from translator.formats.solutions.answers import letters_in
from translator.game.rules import actions_of, start, step
from translator.solving.portfolio import RunOptions

from .boards import CORNER, CORRIDOR, ENDLESS, PAIR, PAIR_SOLUTION, STUCK, board
from .brute_force import fewest
from .helpers import BOTH_WIDTHS, CLEAN, MARKUP, ROOT, assert_refused, fits_the_width, write
from .strategies import levels

SAMPLE = ROOT / "tests/answers.jsonl"
ORACLE = Oracle(None, RunOptions(cores=1))


def answers(*rows, name="answers.jsonl"):
    return write(name, "".join(json.dumps(row) + "\n" for row in rows))


@pytest.mark.parametrize(
    ("answer", "letters"),
    [
        ("rDldR", "rdldr"),
        ("R ,R", "rr"),
        ("4 2 3", "rdl"),
        ("[4, 2, 3]", "rdl"),
        ("423", "rdl"),
        ("Up -> Left; down | RIGHT.", "uldr"),
        ("- up\n- left", "ul"),
        ('["up", "left"]', "ul"),
        ("<think>down</think> So: <answer>Up || Up</answer>", "uu"),
        ("<plan>left</plan> No, rather <ANSWER> right </ANSWER>", "r"),
        ("<answer><plan>1 1</plan></answer>", "uu"),
        ("I would go up, then left.", ""),
        ("<think>up</think>", ""),
        ("1. up 2. left", ""),
        ("0 1 2", ""),
        ("-1", ""),
        ("1.4", ""),
        ("2r", ""),
        ("", ""),
    ],
)
def test_what_is_an_answer(answer, letters):
    assert letters_in(answer) == letters


def test_the_sample(cli):
    finished = cli("validate", "--answers", SAMPLE, "--json")
    rows = [(each["valid"], each["status"], each["blocked"]) for each in finished.records]
    assert (finished.status, [each["line"] for each in finished.records]) == (1, [*range(1, 8)])
    assert rows == [
        *[(True, "solved", 0)] * 3,
        (True, "solved", 1),
        (False, "stopped-short", 0),
        (False, "no-moves", None),
        (False, "stopped-short", 2),
    ]
    assert [finished.records[3][key] for key in ("moves", "fewest_moves", "solution")] == [
        3,
        2,
        "RR",
    ]


@given(level=levels(), letters=st.text("lurd", min_size=1, max_size=14))
def test_an_answer_fares_as_in_the_environment_and_is_lost_where_brute_force_says(level, letters):
    if level.is_won:
        return
    env, state, lost_at, won_at = SokobanEnv(time_limit=None), start(level), None, None
    env.reset(options={"level": level})
    for number, action in enumerate(actions_of(letters), 1):
        if env.step(action)[2]:
            won_at = number
            break
        state = step(level.floor, state, action)
        if lost_at is None and fewest(level.with_position(*state)) is None:
            lost_at = number
    record = score(level, letters, ORACLE)
    if fewest(level) is None:
        assert record["status"] == "unsolvable"
    else:
        kind = "solved" if won_at else "made-unwinnable" if lost_at else "stopped-short"
        assert (record["status"], record.get("moves"), record.get("step")) == (
            kind,
            won_at,
            lost_at,
        )


def test_the_step_that_lost_the_level_need_not_be_the_last_push():
    level = board("########|#      #|#@$ $ .#|#     .#|########")
    record = score(level, "drUldrrrU", ORACLE)
    assert (record["status"], record["step"]) == ("made-unwinnable", 3)


def test_what_the_planner_cannot_tell_is_not_claimed():
    assert score(ENDLESS, "r", Oracle(1e-3, RunOptions()))["status"] in ("undecided", "unsolvable")
    assert score(CORNER, "d", Oracle(1e-6, RunOptions()))["status"] == "undecided"


def test_every_row_counts_and_each_model_is_a_column(cli):
    file = answers(
        {"model": "a", "level": 2, "answer": PAIR_SOLUTION},
        {"model": "a", "level": "2", "answer": None},
        {"model": "a", "board": str(PAIR), "answer": f"u{PAIR_SOLUTION}lll"},
        {"model": MARKUP, "board": CORRIDOR.rows(), "answer": [4, 4, 4]},
        {"model": MARKUP, "board": "#####\n# $.#\n#####", "answer": "r"},
    )
    found = cli("validate", CLEAN, "--answers", file, "--json").records
    assert [(each["level"], each["status"], each["moves"]) for each in found] == [
        (2, "solved", 10),
        (2, "no-moves", None),
        (2, "solved", 11),
        (None, "solved", 3),
        (None, "invalid-level", None),
    ]
    out = cli("validate", CLEAN, "--answers", file).out
    for line in (r"6 to 10 +2/3 \(67%\) +-", r"Solved optimally +1/3", r"optimum +1.050 +1.000"):
        assert re.search(line, out)
    assert "3 of 5 answers valid" in out


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_csv_as_spreadsheets_save_it(cli, delimiter, encoding):
    with Path("answers.csv").open("w", encoding=encoding, newline="") as file:
        rows = [["Model", "Board ", "Level", "Answer"], ["m", str(CORRIDOR), "", "r, r; r"], []]
        csv.writer(file, delimiter=delimiter).writerows([*rows, ["m", "", "2.0", PAIR_SOLUTION]])
    found = cli("validate", CLEAN, "--answers", "answers.csv", "--json").records
    assert [(each["line"], each["valid"]) for each in found] == [(2, True), (6, True)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"level": 1, "answer": "r"}\n{"level": 1,', "line 2 is not one whole JSON object"),
        ('{"level": 1, "reply": "r"}', "line 1 has no answer, only: level, reply"),
        ('{"answer": "r"}', "line 1 has neither a board"),
        ('{"level": 3, "answer": "r"}', "line 1 is for level 3, but there are 2 levels"),
        ("level,answer\n1,up,left", "line 2 has more cells than the header"),
        ('level,answer\n1,"up\n2,left', "line 2 is not CSV"),
        ("My results\nlevel,answer\n1,up", "line 1 is neither a JSON object nor a CSV header"),
        ("level,answer\n", "holds no answer"),
    ],
)
def test_a_file_that_is_ambiguous_is_refused_at_its_line(cli, text, cause):
    assert_refused(cli("validate", CLEAN, "--answers", write("answers.txt", text)), cause)


def test_a_number_is_refused_with_several_level_files(cli):
    file, other = answers({"level": 1, "answer": "r"}), write("other.xsb", str(CORRIDOR))
    assert_refused(cli("compare", CLEAN, other, "--answers", file), "ambiguous")


def test_json_lines_is_a_level_file_and_ragen_a_set_of_symbols(cli):
    drawn = f"I see\n{STUCK}\n<answer>Right</answer>"
    file = answers(*({"board": "######\n#PXO√#\n######", "answer": drawn},) * 2)
    assert [e.level() for e in read_levels(file, symbols="ragen")] == [
        board("######|#@$.*#|######")
    ] * 2
    assert cli("validate", "--answers", file, "--symbols", "ragen").status == 0


def test_a_comparison_with_answers_resumes_and_notices_other_answers(cli):
    file = answers({"level": 2, "answer": PAIR_SOLUTION}, name="llm.jsonl")
    words = "compare", CLEAN, "--config", "optimal", "--answers", file, "--out", "run"
    out = cli(*words).out
    assert (cli(*words).out, "Unfinished" in out) == (out, False)
    for line in (r"no-answer +0 +1", r"llm +1/2 +- +- +1.000", r"llm +1.00 +-", r"21 to 40 +1/1"):
        assert re.search(line, out)
    answers({"level": 2, "answer": "r"}, name="llm.jsonl")
    assert_refused(cli(*words), "llm has changed")


@BOTH_WIDTHS
def test_the_report_shows_answers(cli, open_page, width):
    cli("compare", "--config", "optimal", "--config", "ff", "--answers", SAMPLE, "--out", "run")
    page = open_page("run/report.html", width)
    assert ("4/7 (57%)" in page.inner_text("#answers"), fits_the_width(page)) == (True, True)
    assert (page.locator(".scatter").count(), page.locator("#levels .best").count() > 4) == (
        1,
        True,
    )
    page.locator("#levels td button").nth(2).click()
    assert "5 moves" in page.inner_text("dialog")
