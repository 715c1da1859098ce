"""check-domain --reference holds each student to the teacher's rules, in any two encodings."""

import os
from pathlib import Path

import pytest

from benchmarks.mutation import mutants
from translator.errors import PddlError

from .helpers import BOTH_WIDTHS, VARIANTS, assert_refused, fits_the_width, slow, write
from .teleports import ROOMS, Student, with_pads

SEEDS = pytest.mark.parametrize("seed", range(int(os.environ.get("EXAMPLES", 10)) // 2))


def texts(variant):
    return {file.name: file.read_text() for file in (VARIANTS / variant).iterdir()}


def hand_in(folder, files):
    for name, text in files.items():
        write(f"{folder}/{name}", text)


def work(student, rooms):
    problems = {f"p{n}.pddl": student.problem(room) for n, room in enumerate(rooms)}
    return {"domain.pddl": student.domain()} | problems


def mirrored(room):
    return "|".join(map("".join, zip(*room.split("|"), strict=True)))


def marked(cli, files, reference, *options):
    hand_in("class/ann", files)
    finished = cli("check-domain", "class", "--reference", reference, "--json", *options)
    (record,) = finished.records
    return record


def changed(variant, name, old, new):
    files = texts(variant)
    assert old in files[name]
    return files | {name: files[name].replace(old, new, 1)}


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("domain.pddl", "cost) 2", "cost) 1", "to (increase (total-cost) 2) in teleport"),
        slow(
            "domain.pddl",
            "(increase (total-cost) 2)",
            "",
            "add the effect (increase (total-cost) 2)",
        ),
        slow("domain.pddl", "(not (charged))", "", "add the effect (not (charged)) in teleport"),
        slow(
            "domain.pddl",
            "(player ?to)\n",
            "(player ?to) (not (charged))",
            "(not (charged)) in walk",
        ),
        slow("problem.pddl", "(:metric minimize (total-cost))", "", "add (:metric"),
        (
            "problem.pddl",
            "(charged)",
            "",
            "The problem is to blame. The check passes if you add (charged)",
        ),
        slow("problem.pddl", "(next r1c3 r1c4 right)", "", "add (next r1c3 r1c4 right)"),
        ("problem.pddl", "(and (box r2c1", "(and (box r1c1", "differs at r1c1; r2c1"),
        slow("problem.pddl", "(:goal (and", "(:goal (and (charged)", "since (charged) is false"),
    ],
)
def test_a_difference_has_its_witness_and_its_repair(cli, name, old, new, cause):
    record = marked(cli, changed("teleport", name, old, new), VARIANTS / "teleport")
    assert (record["verdict"], cause in record["message"]) == ("differs", True), record["message"]


@pytest.mark.slow
@SEEDS
def test_a_right_student_passes_in_any_encoding_and_with_boards_of_their_own(cli, seed):
    hand_in("reference", work(Student(100 + seed), ROOMS[:2]))
    files = work(student := Student(seed), [mirrored(ROOMS[0])])
    record = marked(cli, files | {"mine.pddl": student.problem(ROOMS[2])}, "reference")
    assert (record["verdict"], "of 3 boards" in record["message"]) == ("passed", True), record
    assert "No problem has the board of the reference's p1.pddl" in record["message"]


@pytest.mark.slow
@SEEDS
def test_the_verdict_on_a_mutant_is_that_of_brute_force(cli, seed):
    student = Student(seed)
    for change, mutant in student.rng.sample(list(mutants(student.domain())), 5):
        try:
            is_wrong = student.plays_otherwise(mutant, ROOMS[0])
        except PddlError:
            continue
        files = work(student, ROOMS[:1]) | {"domain.pddl": mutant}
        record = marked(cli, files, VARIANTS / "teleport", "--time-limit", "10")
        assert record["verdict"] == ("differs" if is_wrong else "passed"), change
        return
    pytest.fail("no mutant was PDDL")


@pytest.mark.slow
def test_a_pull_is_not_a_walk_and_a_missing_action_is_written(cli):
    files = changed("pulls", "domain.pddl", "(box ?from) ", "(box ?behind) ")
    assert marked(cli, files, VARIANTS / "pulls")["verdict"] == "differs"
    head, _, rest = texts("pulls")["domain.pddl"].partition("(:action push")
    files["domain.pddl"] = head + rest[rest.index("(:action pull") :]
    assert "add the actions new-push" in marked(cli, files, VARIANTS / "pulls")["message"]


@pytest.mark.slow
def test_a_problem_with_the_name_of_one_that_was_set_must_be_that_board(cli):
    hand_in("reference", work(Student(0), ROOMS[:2]))
    record = marked(cli, work(Student(1), ROOMS[::2]), "reference")
    assert "p1.pddl is not the reference's p1.pddl" in record["message"]


@pytest.mark.slow
@SEEDS
def test_teleporters_must_stand_on_the_same_cells(cli, seed):
    pads, room = [(1, 3), (3, 5)], ROOMS[1]
    hand_in("reference", with_pads(Student(100 + seed), room, pads, are_linked=seed % 3 == 0))
    for cells, verdict in ((pads, "passed"), ([(1, 3), (3, 4)], "differs")):
        files = with_pads(Student(seed), room, cells, are_linked=seed % 2 == 0)
        assert marked(cli, files, "reference", "--time-limit", "5")["verdict"] == verdict


def test_each_box_must_have_the_same_target(cli):
    assert marked(cli, texts("own-targets"), VARIANTS / "own-targets")["verdict"] == "passed"
    files = changed("own-targets", "problem.pddl", "box1 r3c4) (on box2", "box2 r3c4) (on box1")
    record = marked(cli, files, VARIANTS / "own-targets")
    assert (record["verdict"], "r2c2 to r2c4" in record["message"]) == ("differs", True)


@pytest.mark.slow
def test_one_board_may_be_set_twice_and_a_guess_of_ours_is_no_verdict(cli):
    files = texts("teleport")
    files["none.pddl"] = files["problem.pddl"].replace("(charged)", "")
    hand_in("reference", files)
    assert marked(cli, files, "reference")["verdict"] == "passed"
    Path("class/ann/none.pddl").unlink()
    assert marked(cli, {}, "reference")["verdict"] == "differs"

    files = work(Student(0), ROOMS[:2])
    hand_in("other", files | {"p1.pddl": files["p1.pddl"].replace("(:init", "(:init (used)")})
    assert marked(cli, {}, "other")["verdict"] == "inconclusive"


def test_each_plan_is_set_beside_the_best(cli):
    long = "(walk r3c5 r2c5 up) (teleport r2c5 r2c3) (push r2c3 r2c2 r2c1 left)"
    files = texts("teleport") | {"a.plan": long, "b.plan": "(teleport r3c5 r2c2)"}
    hand_in("class/ann", files)
    finished = cli("check-domain", "class", "--reference", VARIANTS / "teleport", "--json")
    plans = [
        (each["valid"], each["cost"], each["best_cost"]) for each in finished.records[0]["plans"]
    ]
    assert (finished.status, plans) == (1, [(True, 4, 3), (False, None, 3)])


def test_a_domain_alone_gets_the_teachers_problems_if_they_fit(cli):
    assert (
        marked(cli, {"d.pddl": texts("teleport")["domain.pddl"]}, VARIANTS / "teleport")["verdict"]
        == "passed"
    )
    record = marked(cli, {"d.pddl": Student(0).domain()}, VARIANTS / "teleport")
    assert (record["verdict"], "no problem" in record["message"]) == ("unreadable", True)


def test_a_slip_in_the_reference_is_no_verdict(cli):
    hand_in("class/ann", texts("teleport"))
    assert_refused(cli("check-domain", "class", "--reference", "missing"), "missing")
    assert_refused(cli("check-domain", "class", "--reference", VARIANTS), "one domain")
    hand_in("odd", changed("teleport", "problem.pddl", "(and (box r2c1", "(and (player r2c1"))
    assert_refused(cli("check-domain", "class", "--reference", "odd"), "cannot be compared")


@pytest.mark.slow
@BOTH_WIDTHS
def test_a_student_steps_through_the_difference(cli, open_page, width):
    files = changed("teleport", "domain.pddl", "(not (charged))", "")
    marked(cli, files, VARIANTS / "teleport", "--out", "marks")
    page = open_page("marks/ann.html", width)
    page.keyboard.press("End")
    assert "The reference has no such move" in page.inner_text("#status")
    assert fits_the_width(page)
