from pathlib import Path

import pytest
from PIL import Image, ImageChops

from translator import Replay
from translator.game.rules import State
from translator.inspection import image

from .boards import PAIR, PAIR_SOLUTION
from .helpers import CLEAN, assert_refused, write

MARKUP = "</title></script><img src=x onerror=alert(1)> $data & <b>"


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
    page.wait_for_function("position === last")
    assert (page.locator(".box.home").count(), page.inner_text("#play")) == (2, "Play")


def test_dead_cells_can_be_shown(page):
    assert page.locator(".dead:visible").count() == 0
    page.keyboard.press("d")
    assert page.locator(".dead:visible").count() == 9


@pytest.mark.parametrize(
    ("domain", "action"),
    [
        ("push", "(walk-and-push r1c2 r2c2 r3c2 row2 column2)"),
        ("pull", "(walk-and-pull r3c2 r2c2 r1c2 row1 column2)"),
    ],
)
def test_the_other_domains(open_page, domain, action):
    Replay(PAIR, PAIR_SOLUTION, domain=domain).save("replay.html")
    page = open_page("replay.html")
    page.click("#next")
    assert (page.inner_text("#action"), page.locator("#plan li").count()) == (action, 4)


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
