"""check-domain marks a folder of submissions, each by itself."""

import csv
import shutil
from pathlib import Path

import pytest

from translator.inspection.check_domain.submissions import mark

from .helpers import BOTH_WIDTHS, DOMAINS, ENCODINGS, assert_refused, fits_the_width, write

TWOREL = ENCODINGS / "tworel"
ENDLESS = """(:action idle :parameters (?a ?b ?c ?d ?e ?f ?g ?h ?i ?j ?k ?l)
  :precondition (not (= ?l ?l)) :effect (vacant ?a))
  (:action step-up"""


def submit(name, *files, old="", new=""):
    (folder := Path("class", name)).mkdir(parents=True)
    for file in files:
        write(folder / file.name, file.read_text().replace(old, new, 1))


def assert_marked(finished, verdicts):
    """Checks that each verdict is printed, and has its row and its page. Returns the rows."""
    assert [record["verdict"] for record in finished.records] == verdicts
    rows = list(csv.DictReader(Path("marks/verdicts.csv").read_text("utf-8").splitlines()))
    assert [row["verdict"] for row in rows] == verdicts
    assert all(Path("marks", row["page"]).is_file() for row in rows)
    return rows


@pytest.mark.slow
def test_each_submission_gets_its_own_verdict(cli):
    domain, problem = TWOREL / "domain.pddl", TWOREL / "problem.pddl"
    submit("=right/week 1", domain, problem)
    submit("broken", domain, problem, old="(:action", new="((:action")
    submit("nothing")
    submit("template", DOMAINS / "forgets-delete.pddl", DOMAINS / "forgets-delete.jinja")
    submit("wrong", domain, old="(vacant ?r)", new="")
    shutil.copytree("class/wrong", "class/__MACOSX")
    options = "--example", problem, "--out", "marks", "--json"
    finished = cli("check-domain", "class", *options)
    rows = assert_marked(finished, ["passed", "unreadable", "differs", "differs"])
    assert (finished.status, "nothing has no PDDL domain" in finished.err) == (1, True)
    assert rows[0]["submission"] == "'=right/week 1"


@pytest.mark.slow
def test_an_endless_submission_stops_no_other(cli):
    domain, problem = TWOREL / "domain.pddl", TWOREL / "problem.pddl"
    submit("a", domain, problem, old="(:action step-up", new=ENDLESS)
    submit("b", domain, problem, old="(:action", new="((:action")
    options = "--time-limit", "2", "--jobs", "1", "--out", "marks", "--json"
    assert_marked(cli("check-domain", "class", *options), ["unfinished", "unreadable"])


@BOTH_WIDTHS
def test_a_student_steps_through_the_counterexample(cli, open_page, width):
    submit("a & b", DOMAINS / "never-clears.pddl")
    assert cli("check-domain", "class", "--out", "marks").status == 1
    page = open_page("marks/a-b.html", width)
    assert page.inner_text("h1") == "a & b: differs"
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#action").startswith("(push ")
    page.keyboard.press("End")
    assert "has no action for" in page.inner_text("#status")
    assert "+" in page.inner_text("#repair")
    assert fits_the_width(page)


def test_the_teachers_own_slips_are_no_verdicts(cli):
    Path("empty").mkdir()
    assert_refused(cli("check-domain", "empty"), "no PDDL domain")
    submit("one", TWOREL / "domain.pddl")
    assert_refused(cli("check-domain", "class", "--example", "missing.pddl"), "missing.pddl")
    assert_refused(cli("check-domain", "class", "--write-template", "t"), "one domain")


def table():
    return list(csv.reader(Path("marks/verdicts.csv").read_text("utf-8-sig").splitlines()))


def save(rows, **dialect):
    with Path("marks/verdicts.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def test_grades_and_other_students_stay_in_the_table(cli):
    ann, bob = (write(f"{name}/domain.pddl", "(define") for name in ("ann", "bob"))
    cli("check-domain", ann, "--out", "marks")
    header, row = table()
    save([["grade", *header], ["5", *row], ["mean: 5"]])
    cli("check-domain", bob, "--out", "marks")
    ann.write_text((DOMAINS / "never-clears.pddl").read_text())
    cli("check-domain", ann, "--out", "marks")
    assert [(row[0], row[3], row[6]) for row in table()[1:]] == [
        ("5", "differs", "domain.html"),
        ("mean: 5", "", ""),
        ("", "unreadable", "domain-2.html"),
    ]
    rows = table()
    save(rows, delimiter=";")
    assert_refused(cli("check-domain", ann, "--out", "marks"), "between commas")
    rows[1][3] = "passed on appeal"
    save(rows)
    assert_refused(cli("check-domain", ann, "--out", "marks"), "is edited")
    assert table() == rows


def test_a_long_name_or_ctrl_c_loses_no_row_and_every_domain_has_one(cli, monkeypatch):
    def interrupted(submissions, seconds, _, deliver):
        for submission in submissions[:-1]:
            deliver(mark(submission, seconds))
        raise KeyboardInterrupt

    long = "/".join(["\N{CJK UNIFIED IDEOGRAPH-5B66}" * 45] * 2)
    for name in ("a/domain.pddl", "a/domain (1).pddl", f"a/{long}/domain.pddl", "b/domain.pddl"):
        write(f"class/{name}", "(define (domain")
    monkeypatch.setattr("translator.cli.check_domain.mark_all", interrupted)
    assert cli("check-domain", "class", "--out", "marks").status == 130
    assert [row[0] for row in table()[1:]] == ["a/domain (1).pddl", "a/domain.pddl", f"a/{long}"]
    assert all(Path("marks", row[-1]).is_file() for row in table()[1:])
