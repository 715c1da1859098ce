import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from translator.game.rules import State
from translator.inspection import image
from translator.inspection.replay.viewer import Replay
from translator.solving.api import solve

from .boards import GOAL_ROOM, PAIR, PAIR_SOLUTION, open_room
from .helpers import BOTH_WIDTHS, CLEAN, DOMAINS, MARKUP, assert_refused, fits_the_width, write


@pytest.fixture
def page(cli, open_page):
    cli("replay", CLEAN, "--level", 2, "--solution", PAIR_SOLUTION, "--out", "replay.html")
    return open_page("replay.html")


def test_stepping_shows_the_action_its_id_and_its_facts(page):
    page.keyboard.press("ArrowRight")
    page.click("#next")
    assert page.inner_text("#action") == "(push r1c2 r2c2 r3c2)"
    assert page.inner_text("#action-id") == "2 (down)"
    assert page.locator("#adds span").all_inner_texts() == [
        *("(box-at r3c2)", "(clear r2c2)", "(player-at r2c2)")
    ]
    assert page.locator("#deletes span").all_inner_texts() == [
        *("(box-at r2c2)", "(clear r3c2)", "(player-at r1c2)")
    ]
    assert "r3c2" in page.inner_text("#plan [aria-current]")
    assert "(can-push r1c2 r2c2 r3c2)" in page.inner_text("#needs")
    assert page.locator(".named").count() == 3
    assert "given as moves, so it is shown in the step domain" in page.inner_text("#note")


def test_scrubbing_keys_and_the_list_all_seek(page):
    for act, position in (
        (lambda: page.locator("#scrub").fill("7"), 7),
        (lambda: page.keyboard.press("ArrowLeft"), 6),
        (lambda: page.locator("#plan li").nth(2).click(), 3),
        (lambda: page.keyboard.press("End"), 10),
        (lambda: page.keyboard.press("Home"), 0),
    ):
        act()
        assert page.inner_text("#position") == f"{position} / 10"


def test_playing_ends_with_every_box_home(page):
    assert page.locator(".box.home").count() == 0
    page.select_option("#speed", label="Fast")
    page.click("#play")
    page.wait_for_selector("#position:text('10 / 10')")
    assert (page.locator(".box.home").count(), page.inner_text("#play")) == (2, "Play")


def test_dead_cells_can_be_shown(page):
    assert page.locator(".dead:visible").count() == 0
    page.keyboard.press("d")
    assert page.locator(".dead:visible").count() == 9


def shown(open_page, level, solution, width=1200, **options):
    Replay(level, solution, **options).save("replay.html")
    return open_page("replay.html", width)


def boxes_on_screen(page):
    places = page.locator(".box").evaluate_all("all => all.map((box) => box.style.transform)")
    return {tuple(map(int, re.findall(r"\d+", place)[::-1])) for place in places}


@pytest.mark.parametrize(
    "settings",
    [
        {"domain": "push"},
        {"domain": "pull"},
        {"domain": "pack"},
        {"domain": "pack", "guidance": {"backwards": True}},
        {"domain": DOMAINS / "renamed.pddl"},
    ],
    ids=["push", "pull", "pack", "pack backwards", "renamed step"],
)
def test_the_real_plan_is_shown_and_its_facts_agree_with_the_board(open_page, settings):
    result = solve(PAIR, settings | {"search": "eager_greedy([goalcount()])"})
    page = shown(open_page, PAIR, result)
    listed = page.locator("#plan span:nth-child(2)").all_inner_texts()
    assert listed == [action.replace(" )", ")") for action in result.origin.plan]
    boxes = boxes_on_screen(page)
    is_backwards = settings["domain"] == "pull" or "guidance" in settings
    assert boxes == (PAIR.targets if is_backwards else PAIR.boxes)
    for row, action in enumerate(listed):
        page.locator("#plan button").nth(row).click()
        for name, change in (("deletes", set.difference_update), ("adds", set.update)):
            found = re.findall(r"box-at r(\d+)c(\d+)", page.text_content(f"#{name}"))
            change(boxes, {tuple(map(int, cell)) for cell in found})
        is_lifted = action.startswith(("(lift", "(haul", "(postpone"))
        assert is_lifted or boxes == boxes_on_screen(page)
    assert boxes == (PAIR.boxes if is_backwards else PAIR.targets)


def test_a_plan_of_pulls_is_also_shown_as_the_moves_that_it_becomes(open_page):
    page = shown(open_page, PAIR, PAIR_SOLUTION, domain="pull")
    page.check("#as-played")
    assert boxes_on_screen(page) == PAIR.boxes
    page.click("#next")
    assert ("undo action 4" in page.inner_text("#status"), page.text_content("#adds")) == (True, "")


def test_a_push_has_no_effects_while_the_player_walks_to_it(open_page):
    page = shown(open_page, PAIR, PAIR_SOLUTION, domain="push")
    page.click("#next")
    assert page.inner_text("#action") == "(walk-and-push r1c2 r2c2 r3c2 row2 column2)"
    assert page.text_content("#adds") == ""
    page.click("#next")
    assert "(box-at r3c2)" in page.inner_text("#adds")


@BOTH_WIDTHS
def test_a_long_solution_on_a_large_board_can_be_read(open_page, width):
    level = open_room(24, boxes=3) if width > 400 else GOAL_ROOM
    result = solve(level, domain="pack")
    page = shown(open_page, level, result, width)
    assert page.locator(".ruler text").first.bounding_box()["height"] >= 10
    page.keyboard.press("End")
    assert page.inner_text("#moves") == result.solution
    assert page.evaluate("now.scrollHeight <= now.clientHeight") is True
    page.keyboard.press("Home")
    assert (page.evaluate("plan.scrollTop"), fits_the_width(page)) == (0, True)


def test_space_belongs_to_the_focused_button(page):
    page.focus("#last")
    page.keyboard.press("Space")
    assert (page.inner_text("#position"), page.inner_text("#play")) == ("10 / 10", "Play")


@pytest.mark.parametrize("control", ["#next", "#dead", "#plan button", "#speed"])
def test_after_a_click_on_a_control_the_keys_still_play(page, control):
    page.locator(control).first.click()
    page.keyboard.press("Escape")  # this closes the list of speeds
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#position") == "1 / 10"
    page.locator(control).first.click()
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    page.wait_for_selector("#position:text('10 / 10')")


def test_on_a_phone_the_board_and_the_plan_share_a_screen(open_page):
    page = shown(open_page, PAIR, solve(PAIR, domain="pull"), title="A level")
    page.set_viewport_size({"width": 375, "height": 667})
    for part in ("#board", "#play", "#plan"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_markup_in_a_title_stays_text(cli, open_page):
    cli("replay", write("level.xsb", f"Title: {MARKUP}\n{PAIR}"), "--out", "replay.html")
    assert open_page("replay.html").inner_text("h1") == f"Level 1 ({MARKUP})"


def test_a_notebook_shows_a_working_page(open_page):
    inline = Replay(PAIR, PAIR_SOLUTION, title=MARKUP)._repr_html_()
    frame = open_page(write("notebook.html", inline)).frame_locator("iframe")
    frame.locator("#last").click()
    assert frame.locator("#position").inner_text() == "10 / 10"
    assert frame.locator("h1").inner_text() == MARKUP


def test_a_gif_has_a_frame_for_each_state(cli):
    cli("replay", CLEAN, "--level", 2, "--solution", PAIR_SOLUTION, "--out", "replay.GIF")
    won = Image.fromarray(image.draw(PAIR, State((2, 4), PAIR.targets)))
    with Image.open("replay.GIF") as gif:
        assert gif.n_frames == 11
        gif.seek(10)
        errors = ImageChops.difference(gif.convert("RGB"), won).getextrema()
    assert max(worst for _, worst in errors) < 20


def test_nothing_is_written_for_a_bad_request(cli):
    assert_refused(cli("replay", CLEAN, "--out", "replay.pdf"), ".html or .gif")
    assert cli("replay", CLEAN, "--solution", "llll", "--out", "replay.html").status == 1
    assert not any(Path().iterdir())
