"""check-domain takes a class's download as it comes, and marks each submission by itself."""

import csv
import shutil
from pathlib import Path

import pytest

from translator.inspection.check_domain.marking import Marker

from .helpers import BOTH_WIDTHS, DOMAINS, ENCODINGS, assert_refused, fits_the_width, write, zipped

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
    rows = assert_marked(finished, ["passed", *["unreadable"] * 2, "differs", "differs"])
    assert (finished.status, rows[2]["message"]) == (1, "There is no PDDL domain.")
    assert rows[0]["submission"] == "'=right"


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
    cut_off = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert page.locator("#witness pre").evaluate_all(cut_off) == 0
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


def test_a_long_name_or_ctrl_c_loses_no_row(cli, monkeypatch):
    def interrupted(marker, submissions, _, deliver):
        for submission in submissions[:-1]:
            deliver(marker.mark(submission))
        raise KeyboardInterrupt

    long = "/".join(["\N{CJK UNIFIED IDEOGRAPH-5B66}" * 45] * 2)
    for name in ("a", f"b/{long}", f"b/{long}2", "c"):
        write(f"class/{name}/domain.pddl", "(define (domain")
    monkeypatch.setattr(Marker, "mark_all", interrupted)
    assert cli("check-domain", "class", "--out", "marks").status == 130
    assert [row[0] for row in table()[1:]] == ["a", f"b/{long}", f"b/{long}2"]
    assert all(Path("marks", row[5]).is_file() for row in table()[1:])


def test_a_table_without_the_newer_columns_gets_them(cli):
    old = ["submission", "domain", "verdict", "message", "warnings", "page", "student"]
    Path("marks").mkdir()
    save([old, ["ann", "", "passed", "", "", "", "Ann Lee"]])
    write("class/ann/notes.txt", "late, sorry")
    cli("check-domain", "class", "--out", "marks")
    row = dict(zip(*table(), strict=True))
    assert (row["student"], row["verdict"]) == ("Ann Lee", "unreadable")
    assert row["unused"] == str(Path("class/ann/notes.txt"))


# These domains are refused at once, and the message shows which files were put together.
DOMAIN, PROBLEM = "(define (domain d)", "(define (problem p) (:domain d)"
WORK = {"hw/domains/mine.txt": DOMAIN, "hw/problems/1": PROBLEM, "__MACOSX/._mine.txt": DOMAIN}
DOWNLOADS = {
    "canvas": (
        {
            "leeann_11_501_domain.pddl": DOMAIN,
            "leeann_11_502_p_1_2_easy.pddl": PROBLEM,
            "de_la_cruz_LATE_12_503_work.zip": zipped(WORK),
            "kaplan_13_504_report.pdf": "%PDF",
            "wu_14_text.html": "<p>sorry</p>",
        },
        [("de_la_cruz (12)", 1), ("kaplan (13)", 0), ("leeann (11)", 1), ("wu (14)", 0)],
    ),
    "moodle": (
        {
            "Task 1/Zoë Lee_7_assignsubmission_file_/work.zip": zipped(WORK),
            "Task 1/Zoë Lee_7_assignsubmission_onlinetext_/onlinetext.html": "hi",
            "Task 1/Zoë Lee_8_assignsubmission_file/": "",
            "Task 1/Bo_9_assignsubmission_file_/work.zip": "no zip",
        },
        [("Bo (9)", 0), ("Zoë Lee (7)", 1), ("Zoë Lee (8)", 0)],
    ),
    "folders": (
        {
            "monday/ann/domain.pddl": DOMAIN,
            **{f"monday/ann/p_1_{n}_a.pddl": PROBLEM for n in range(3)},
            "monday/bob.zip": zipped(WORK),
            "monday/carla/.DS_Store": "",
            "monday/carla/": "",
            "dan/problem.pddl": PROBLEM,
        },
        [("dan", 0), ("monday/ann", 1), ("monday/bob", 1), ("monday/carla", 0)],
    ),
    "flat": (
        {
            **{f"all/{name}.pddl": DOMAIN for name in ("annDomain", "domain_bob")},
            **{f"all/{name}.pddl": PROBLEM for name in ("annProblem", "bob-1", "cy-1")},
        },
        [("all/annDomain.pddl", 1), ("all/cy-1.pddl", 0), ("all/domain_bob.pddl", 1)],
    ),
    "one student": ({"domain/d.pddl": DOMAIN, "problems/p.pddl": PROBLEM}, [("class", 1)]),
}


@pytest.mark.parametrize("is_zip", [False, True])
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_every_student_gets_one_row(cli, layout, is_zip):
    files, expected = DOWNLOADS[layout]
    Path("class.zip").write_bytes(zipped(files))
    shutil.unpack_archive("class.zip", "class")
    for _ in range(2):  # the second run finds its rows again, and takes its pages for no student's
        out = Path("marks" if is_zip else "class/marks")
        finished = cli("check-domain", "class.zip" if is_zip else "class", "--json", "--out", out)
        found = sorted((each["submission"], bool(each["domain"])) for each in finished.records)
        assert (finished.status, found) == (1, expected)
        rows = csv.DictReader((out / "verdicts.csv").read_text("utf-8").splitlines(keepends=True))
        assert len(list(rows)) == len(expected)
    late = [each["student_id"] for each in finished.records if each["late"]]
    assert late == (["12"] if layout == "canvas" else [])


@pytest.mark.slow
def test_every_file_is_used_or_named(cli):
    right, problem = ((TWOREL / name).read_text() for name in ("domain.pddl", "problem.pddl"))
    wrong, plan = right.replace("(vacant ?r)", "", 1), (TWOREL / "plan").read_text()
    own = {"domain.pddl": right, "problem.pddl": problem}
    students = {
        "ann": own | {"out.txt": plan, "README.txt": "step-up is the first action", "a.pdf": ""},
        "bob": own | {"domain (1).pddl": wrong},
        "kaplan": own | {"sas_plan": plan.partition("\n")[2], "notes.txt": "none"},
        "dan": own | {"second.pddl": problem.replace("(:goal", "(:goal (")},
    }
    files = {
        f"{name}_{number}_{n}_{file}": text
        for number, (name, own) in enumerate(students.items())
        for n, (file, text) in enumerate(own.items())
    }
    Path("class.zip").write_bytes(zipped(files | {"grades.csv": ""}))
    finished = cli("check-domain", "class.zip", "--json")
    ann, bob, dan, kaplan = finished.records
    verdicts = [each["verdict"] for each in finished.records]
    assert (finished.status, verdicts) == (1, ["passed", "differs", "unreadable", "passed"])
    assert [(p["valid"], p["cost"], p["best_cost"]) for p in ann["plans"]] == [(True, 8, 8)]
    assert [plan["valid"] for plan in kaplan["plans"]] == [False]
    assert [name.rpartition("_")[2] for name in ann["unused"]] == ["README.txt", "a.pdf"]
    assert "domain.pddl passed" in bob["message"]
    assert "second.pddl, line" in dan["message"]
    assert "grades.csv" in finished.err


def test_a_zip_that_unpacks_past_the_limit_costs_only_its_own_row(cli):
    bomb = zipped({"domain.pddl": " " * 50_000_001})
    Path("bomb.zip").write_bytes(bomb)
    assert_refused(cli("check-domain", "bomb.zip"), "past the limit")
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped(WORK)})})})
    Path("class.zip").write_bytes(
        zipped({"ann.zip": bomb, "bob.zip": deep, "cy.zip": zipped(WORK)})
    )
    ann, bob, cy = cli("check-domain", "class.zip", "--json").records
    assert "past the limit" in ann["message"]
    assert "only 3 deep" in bob["message"]
    assert cy["domain"].endswith("mine.txt")
