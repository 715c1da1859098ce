"""A domain's encoding is learned from one of its problems, and that problem is a level."""

import json
import shutil
from pathlib import Path

import pytest

from translator import check_domain, parse_level, read_levels, solve, to_pddl
from translator.config.domains import load_domain
from translator.errors import LevelError, PddlError
from translator.formulations import BUILTIN_DOMAINS
from translator.user_pddl.example.readings import readings

from . import encoders
from .helpers import CLEAN, ENCODINGS, assert_refused, edited, preset, shared, slow, write

WRITTEN = pytest.mark.parametrize(
    "folder",
    [each if each.name == "xy" else slow(each) for each in sorted(ENCODINGS.iterdir())],
    ids=lambda folder: folder.name,
)
CORRIDOR, ROOM = "######|#@$ .#|######", "#######|#+$ * #|#  #  #|#     #|#######"
XY, TWOREL, DIROBJ = (ENCODINGS / name for name in ("xy", "tworel", "dirobj"))


def own(folder):
    return folder / "problem.pddl", "--domain", folder / "domain.pddl"


def files_of(encoder, room):
    domain, problem = encoder(encoders.Board(room))
    return write("domain.pddl", domain), write("problem.pddl", problem)


def views(level):
    """Return the places of the pieces under each symmetry of the grid."""
    found = []
    for down, right, swap in [(d, r, s) for d in (1, -1) for r in (1, -1) for s in (1, -1)]:
        row, column = level.player
        parts = (level.floor, level.boxes, level.targets)
        found.append(
            [{((r - row) * down, (c - column) * right)[::swap] for r, c in part} for part in parts]
        )
    return found


@WRITTEN
def test_the_board_is_read_the_domain_passes_and_other_levels_get_the_fewest_moves(folder):
    domain, example = folder / "domain.pddl", folder / "problem.pddl"
    level = readings(**load_domain(domain, example=example).files)[0].own.level
    assert views(level)[0] in views(read_levels(folder / "level.xsb")[0].level())
    assert check_domain(domain, example=example).passed
    levels = [entry.level() for entry in read_levels(CLEAN)]
    assert [solve(each, domain=domain, example=example).moves for each in levels] == [21, 10]


@pytest.mark.parametrize("room", [CORRIDOR, ROOM], ids=["corridor", "room"])
@pytest.mark.parametrize("encoder", encoders.CORRECT)
@pytest.mark.slow
def test_a_correct_domain_passes_whatever_its_style_and_its_names(encoder, room):
    domain, example = files_of(encoder, room)
    checked = check_domain(domain, example=example)
    assert checked.passed, str(checked)


@pytest.mark.parametrize(
    "encoder", [encoders.a_predicate_for_each_symbol, encoders.rows_and_columns]
)
@pytest.mark.slow
def test_a_level_with_other_rows_and_targets_is_solved(encoder):
    domain, example = files_of(encoder, ROOM)
    assert solve(read_levels(CLEAN)[0].level(), domain=domain, example=example).moves == 21


def test_a_wrong_domain_is_read_and_caught():
    domain, example = files_of(encoders.bending, CORRIDOR)
    checked = check_domain(domain, example=example)
    assert (checked.verdict, "(act1 " in checked.witness) == ("differs", True)


@pytest.mark.parametrize(
    ("encoder", "room", "message"),
    [
        (encoders.a_target_for_each_box, ROOM, "another game"),
        (encoders.typed_coordinates, "@$ .", "needs sy, and no fact here shows"),
        (encoders.wrapping_rows, "@  | $ |  .", "give no grid"),
    ],
)
def test_what_an_example_does_not_show_is_not_guessed(encoder, room, message):
    domain, example = files_of(encoder, room)
    with pytest.raises(PddlError, match=message):
        to_pddl(read_levels(CLEAN)[1].level(), domain, example=example)


@pytest.mark.slow
def test_other_peoples_domains_get_the_right_verdict(cli):
    public = shared("encodings/public")
    finished = cli("check-domain", public, "--json")
    verdicts = {Path(d): v for record in finished.records for d, v in record["domains"].items()}
    assert verdicts.pop(public / "aml/domain-learned.pddl") == "differs"
    assert list(verdicts.values()) == ["passed"] * 9


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("problem", "(south-of s5 s7)", "", "the lack of (south-of s5 s7)"),
        ("problem", "(:init", "(:innit", "line 3: there is no keyword :innit. Did you mean :init?"),
        ("problem", "(vacant s2)", "(vacant s22)", "line 4: there is no object s22"),
        ("problem", "(vacant s2)", "(vacant s2 s6)", "line 4: vacant takes 1 argument"),
        ("problem", "ann urn s1 ", "ann - person urn s1 ", "line 2: there is no type person"),
        ("domain", ":precondition", ":preconditions", "Did you mean :precondition?"),
        ("domain", "step-up", "montée", "has a character that is not ASCII"),
        ("domain", "step-up", "step\0up", "has a character that is not printable"),
    ],
)
def test_a_slip_gets_the_file_the_place_and_the_cure(cli, file, old, new, message):
    shutil.copytree(TWOREL, "mine")
    path = Path(f"mine/{file}.pddl")
    write(path, path.read_text().replace(old, new, 1))
    finished = cli("check-domain", "mine/domain.pddl", "--example", "mine/problem.pddl")
    assert_refused(finished, path.name, message)


def test_what_only_some_planners_accept_is_read_with_a_warning():
    renamed = edited(XY / "problem.pddl", "(:domain ", "(:domain other-")
    for folder, example, warning in (
        (ENCODINGS / "dash", None, "Fast Downward and pyperplan refuse it"),
        (ENCODINGS / "parent", None, "declare the parent type pad"),
        (XY, renamed, "the problem is not for the domain"),
    ):
        domain = load_domain(folder / "domain.pddl", example=example or folder / "problem.pddl")
        assert warning in domain.warnings[0]


def test_a_problem_and_a_template_are_not_mistaken_for_each_other(cli):
    folder = ENCODINGS / "dash"
    check = "check-domain", folder / "domain.pddl"
    assert_refused(cli(*check, "--problem-template", folder / "problem.pddl"), "--example")
    assert_refused(cli(*check, "--example", folder / "template.jinja"), "--problem-template")


@pytest.mark.parametrize("folder", [XY, DIROBJ], ids=lambda folder: folder.name)
@pytest.mark.slow
def test_the_written_template_writes_the_same_problems(cli, folder):
    domain, example = folder / "domain.pddl", folder / "problem.pddl"
    assert cli("check-domain", domain, "--example", example, "--write-template", "t").status == 0
    level = read_levels(CLEAN)[1].level()
    assert to_pddl(level, domain, problem_template="t") == to_pddl(level, domain, example=example)
    assert check_domain(domain, "t").passed
    assert solve(level, domain=domain, problem_template="t").moves == 10


def test_a_configuration_takes_an_example():
    files = {"domain": str(XY / "domain.pddl"), "example": str(XY / "problem.pddl")}
    chosen = preset(search="astar(blind())", **files)
    assert solve(read_levels(CLEAN)[1].level(), chosen).moves == 10


@pytest.mark.parametrize("plan", sorted(ENCODINGS.glob("*/plan")), ids=lambda p: p.parent.name)
def test_their_problem_is_solved_and_validated_in_their_own_names(cli, plan):
    shortest = len(plan.read_text().splitlines()) - 1
    answer = json.loads(cli("solve", *own(plan.parent), "--json", "--save-plan", "ours").out)
    assert answer["plan"] == Path("ours").read_text().splitlines()[:-1]
    for file in (plan, "ours"):
        verdict = json.loads(cli("validate", *own(plan.parent), "--plan", file, "--json").out)
        assert (verdict["valid"], verdict["cost"], verdict["moves"]) == (True, shortest, shortest)


def test_the_pages_have_their_names_too(cli, open_page):
    assert cli("explain", *own(TWOREL), "--out", "explained.html").status == 0
    assert "vacant" in Path("explained.html").read_text("utf-8")
    assert cli("replay", *own(TWOREL), "--plan", TWOREL / "plan", "--out", "r.html").status == 0
    page = open_page("r.html")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#action") == "(step-up ann s4 s8)"
    assert page.locator("rect.named").count() == 2


@pytest.mark.parametrize("domain", BUILTIN_DOMAINS)
def test_our_own_exports_are_read_back(domain):
    for entry in read_levels(CLEAN):
        assert parse_level(to_pddl(entry.level(), domain).problem) == entry.level()


def test_an_edited_export_is_read_from_its_facts_and_not_from_its_drawing():
    problem = to_pddl(parse_level("#######\n#@ $ .#\n#######")).problem
    moved = problem.replace("(box-at r1c3)", "(box-at r1c2)")
    with pytest.raises(LevelError, match=r"lack of \(clear r1c3\)"):
        parse_level(moved)
    assert parse_level(moved.replace("(clear r1c2)", "(clear r1c3)")).rows()[1] == "#@$  .#"


@pytest.mark.parametrize("domain", BUILTIN_DOMAINS)
def test_an_export_is_solved_with_its_own_domain_file(cli, domain):
    cli("export", CLEAN, "--level", "2", "--domain", domain, "--out", "out")
    assert cli("solve", *own(Path("out"))).status == 0


def test_a_pruned_export_serves_as_an_example(cli):
    cli("export", CLEAN, "--level", "1", "--out", "out")
    assert check_domain("out/domain.pddl", example="out/problem.pddl").passed


def test_a_domain_that_happens_to_have_our_names_is_not_taken_for_a_copy(cli):
    board = encoders.Board(CORRIDOR)
    board.name = lambda cell: f"r{cell[0]}c{cell[1]}"
    for name, text in zip(("domain", "problem"), encoders.two_apart(board), strict=True):
        write(f"{name}.pddl", text.replace("(p ", "(player-at ").replace("(k ", "(box-at "))
    assert json.loads(cli("solve", *own(Path()), "--json").out)["plan"][0].startswith("(act")
