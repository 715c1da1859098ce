"""The workbench on a user's own domain and problem."""

import re
import shlex

import pytest
from playwright.sync_api import expect

from .boards import PAIR
from .helpers import ENCODINGS, ROOT, VARIANTS, write
from .workbench import point_at, race, save_files, serving

STEP = (ROOT / "pddl/step.pddl").read_text()
XY = ENCODINGS / "xy/domain.pddl", ENCODINGS / "xy/problem.pddl"
TELEPORT = VARIANTS / "teleport/domain.pddl", VARIANTS / "teleport/problem.pddl"
SLOWLY = {"timeout": 30_000}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(write(tmp_path_factory.mktemp("levels") / "pair.xsb", str(PAIR))) as running:
        yield running


@pytest.fixture
def page(server, workbench_page):
    return workbench_page(server)


def opened(page, *files):
    page.set_input_files("#file", files)
    expect(page.locator("#about-tab")).to_have_text("Yours, as you gave it", **SLOWLY)
    expect(page.locator("#code")).not_to_have_class(re.compile("stale"))


def type_domain(page, text):
    page.click("[data-tab=domain]")
    page.fill("#domain-text", text)


def drop(page, file):
    script = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, [file.name, file.read_text()])


def test_a_problem_shows_its_own_board_and_is_planned_as_given(page, cli):
    opened(page, *XY)
    assert page.text_content("#code") == XY[1].read_text()
    assert page.locator("#domain option:checked").inner_text() == "enc-xy"
    page.keyboard.press("ArrowRight")
    expect(page.locator("#code")).to_contain_text("(keeper n1 n2)")
    expect(page.locator("#code")).not_to_contain_text("(keeper n1 n1)")
    page.click("#solve")
    expect(page.locator("#plan")).to_contain_text("(roll-south n1 n2 n2 n3)")
    save_files(page)
    (record,) = cli(*shlex.split(page.inner_text("#command"))[1:], "--json").records
    assert record["solution"] == page.inner_text("#moves")


@pytest.mark.parametrize("order", [XY, XY[::-1]], ids=["domain first", "problem first"])
def test_the_files_can_be_dropped_one_after_the_other(page, order):
    drop(page, order[0])
    expect(page.locator("#notices .alert")).to_contain_text(re.compile("open", re.IGNORECASE))
    drop(page, order[1])
    expect(page.locator("#about-tab")).to_have_text("Yours, as you gave it", **SLOWLY)
    assert page.locator("#domain optgroup option").all_inner_texts() == ["enc-xy"]


def test_the_board_follows_the_problems_text_until_it_is_drawn_on(page):
    opened(page, *XY)
    page.click("[data-tab=example]")
    page.fill("#template-text", XY[1].read_text().replace("(keg n2 n3)", "(keg n3 n3)"))
    expect(page.locator("#editor .box.home")).to_have_count(1)
    page.click("[data-tab=problem]")
    page.click("[data-tool=wall]")
    point_at(page, 3, 1, click=True)
    expect(page.locator("#about-tab")).to_have_text("Written as your example is", **SLOWLY)
    page.click("#undo")
    expect(page.locator("#about-tab")).to_have_text("Yours, as you gave it")


@pytest.mark.parametrize("level", ["tiny", "pair.xsb"])
def test_with_coordinates_a_cell_has_its_facts_and_the_ruler_its_names(page, level):
    opened(page, *XY)
    page.select_option("#documents", level)
    expect(page.locator("#code")).to_contain_text(
        "(problem " + ("tiny" if level == "tiny" else "level"), **SLOWLY
    )
    point_at(page, 2, 2, click=True)
    expect(page.locator("#facts")).to_contain_text(
        re.compile(r"^(n\d n\d) \(r2c2\), pinned: \(keg \1\)$")
    )
    rows = page.locator("#editor .ruler [text-anchor=end]").all_text_contents()
    assert page.inner_text("#facts").split()[0] == rows[2]


@pytest.mark.parametrize("folder", sorted(ENCODINGS.iterdir()), ids=lambda folder: folder.name)
@pytest.mark.parametrize("is_given", [True, False])
@pytest.mark.slow
def test_in_every_encoding_each_piece_has_facts(server, folder, is_given):
    texts = ((folder / name).read_text() for name in ("domain.pddl", "problem.pddl"))
    rules = dict(zip(("text", "example"), texts, strict=True))
    view = server.answer(
        "view", {"subject": {"rows": PAIR.rows(), "rules": rules, "is_given": is_given}}
    )
    rows = view["rows"] if is_given else PAIR.rows()
    pieces = {(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s in "@+$*"}
    assert pieces <= {tuple(cell) for _, _, cells in view["facts"]["init"] for cell in cells}


def test_a_move_removes_a_negated_fact_that_it_makes_true(server):
    problem = XY[1].read_text().replace("(keeper n1 n1)", "(keeper n1 n1) (not (keeper n1 n2))")
    pasted = XY[0].read_text().replace(" ", "\N{NO-BREAK SPACE}")
    subject = {"rows": [" "], "rules": {"text": pasted, "example": problem}, "is_given": True}
    subject |= {"rows": server.answer("view", {"subject": subject})["rows"], "moves": "r"}
    assert [row["status"] for row in server.results("solve", {"subject": subject})] == ["solved"]


def test_a_domain_that_does_not_parse_wins_nothing_and_has_no_facts(page):
    type_domain(page, STEP.replace("(clear ?box)", "(claer ?box)"))
    expect(page.locator("#notices")).to_contain_text("your domain, line 36")
    for button in ("#solve", "#ask"):
        page.click(button)
        expect(page.locator("#message")).to_contain_text("Not asked: your domain, line 36")
    race(page, "", ["blind"])
    expect(page.locator("#race-note")).to_contain_text("your domain, line 36")
    point_at(page, 1, 1)
    expect(page.locator("#facts")).to_contain_text("since there is no problem")


def test_solve_and_every_racer_use_a_domain_that_breaks_the_rules(page):
    type_domain(page, STEP.replace("(not (box-at ?box))", ""))
    page.click("#solve")
    expect(page.locator("#message")).to_contain_text("not shown to win Sokoban", **SLOWLY)
    race(page, "astar(blind())", ["optimal"])
    expect(page.locator("#standings b")).to_have_text(["planned", "planned"], **SLOWLY)


def test_a_warning_reaches_the_page_and_the_verdict(page):
    type_domain(page, STEP.replace("?c - cell", "?c -cell", 1))
    expect(page.locator("#notices .warning")).to_contain_text("your domain, line")
    page.click("#check")
    expect(page.locator("#verdict p").first).to_have_class("warning", **SLOWLY)
    expect(page.locator("#verdict")).to_contain_text("No difference")


def test_a_repair_is_applied_and_undone(page):
    broken = STEP.replace("(clear ?box)", "")
    type_domain(page, broken)
    page.click("#check")
    page.get_by_text("Apply the repair").click()
    expect(page.locator("#verdict p").first).to_have_class("good", **SLOWLY)
    assert "(clear ?box)" in page.input_value("#domain-text")
    page.get_by_text("Undo the repair").click()
    assert page.input_value("#domain-text") == broken


def test_a_pasted_domain_has_its_own_name(page):
    type_domain(page, "")
    type_domain(page, XY[0].read_text())
    assert page.locator("#domain optgroup option").all_inner_texts() == ["enc-xy"]


def test_a_variant_is_played_hinted_and_raced_by_its_own_rules(page, cli):
    opened(page, *TELEPORT)
    page.click("#solve")
    page.get_by_text("Use own rules").click()
    page.focus("#editor")
    for key in ("ArrowUp", "ArrowLeft", "ArrowUp"):  # the second is into a wall
        page.keyboard.press(key)
    expect(page.locator("#code")).to_contain_text("(player r1c5)")
    page.select_option("#actions", "(teleport r1c5 r3c1)")
    page.click("#act")
    expect(page.locator("#code")).not_to_contain_text("(charged)")
    race(page, "", ["optimal"])
    expect(page.locator("#standings")).to_contain_text("lowest cost", **SLOWLY)
    page.click("#standings button")
    save_files(page)
    (record,) = cli(*shlex.split(page.inner_text("#command"))[1:], "--json").records
    assert (record["cost"], record["own_rules"]) == (4, True)
    page.keyboard.press("Escape")
    page.click("#ask")
    for left in range(4, 0, -1):
        expect(page.locator("#message")).to_contain_text(f"in {left} action")
        page.get_by_text("Play it").click()
    expect(page.locator("#message")).to_have_text("The goal holds, after 7 actions.")


def test_boxes_keep_their_own_targets_when_they_have_moved(page):
    page.select_option("#domain", "own-targets (a variant)")
    page.click("#own-board")
    expect(page.locator("#editor .box text")).to_have_count(2, **SLOWLY)
    page.focus("#editor")
    for key in ("ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#code")).to_contain_text("(on box1 r2c4)")
    expect(page.locator("#code")).to_contain_text("(:goal (and (on box1 r3c4) (on box2 r2c4)))")
    assert page.locator("#editor .box.home").count() == 0


def test_a_problem_without_a_board_is_still_solved(page):
    domain = "(define (domain lamp) (:predicates (lit)) (:action light :effect (lit)))"
    problem = "(define (problem dark) (:domain lamp) (:init) (:goal (lit)))"
    opened(page, write("d.pddl", domain), write("p.pddl", problem))
    expect(page.locator("#message")).to_contain_text("nothing to draw")
    page.check("#own-rules")
    page.click("#solve")
    expect(page.locator("#plan")).to_contain_text("(light)")
