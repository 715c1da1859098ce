"""`serve`, as a real process, in a real browser."""

import base64
import shlex
import signal
import socket
import time
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from translator.web.app import Workbench

from .boards import CORNER, HARD, PAIR
from .helpers import (
    BOTH_WIDTHS,
    ENCODINGS,
    LEVEL_FILES,
    MARKUP,
    ON_LINUX,
    eventually,
    fits_the_width,
    is_alive,
    searches,
    write,
)
from .workbench import serving

RACE = {"rows": PAIR.rows(), "presets": [], "searches": [], "domain": "step", "seconds": 60}
SILENT = "astar(blind(), verbosity=silent)"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    levels = f"{PAIR}\nTitle: {MARKUP}\n\n{CORNER}\nTitle: Corner\n\n{HARD}\nTitle: Hard"
    with serving(write(tmp_path_factory.mktemp("levels") / "set.xsb", levels)) as running:
        yield running


@pytest.fixture
def page(server, browser):
    """It must raise no error, and ask nothing of any other place."""
    page, faults = browser.new_page(viewport={"width": 1200, "height": 900}), []
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
    page.on("request", lambda request: server.host in request.url or faults.append(request))
    page.goto(server.address)
    expect(page.locator("#code")).to_contain_text("(player-at r1c1)")
    yield page
    page.close()
    assert not faults


def point_at(page, row, column, *, click=False):
    page.locator("#editor").scroll_into_view_if_needed()
    box = page.locator(f'#editor > g > g:first-child rect[x="{column}"][y="{row}"]').bounding_box()
    (page.mouse.click if click else page.mouse.move)(box["x"] + 9, box["y"] + 9)


def race(page, typed, presets=()):
    for box in page.locator("#presets input").all():
        box.set_checked(box.get_attribute("value") in presets)
    page.fill("#searches", typed)
    page.click("#start")


def test_playing_undoing_and_following_hints(page):
    page.keyboard.press("ArrowRight")
    expect(page.locator("#code")).to_contain_text("(player-at r1c2)")
    page.keyboard.press("z")
    expect(page.locator("#code")).to_contain_text("(player-at r1c1)")
    page.keyboard.press("ArrowRight")
    page.click("#ask")
    for _ in range(9):
        expect(page.locator("#state")).to_contain_text("Hint: ")
        way = page.inner_text("#state").split()[1].strip(".")
        page.keyboard.press(f"Arrow{way.title()}")
    expect(page.locator("#state")).to_have_text("Won, in 10 moves.")


def test_what_is_drawn_becomes_pddl_and_survives_a_reload(page):
    page.click("#blank")
    expect(page.locator("#level-error")).to_contain_text("there is no player")
    for tool, cell in (("player", (1, 1)), ("box", (1, 2)), ("target", (3, 3))):
        page.click(f"[data-tool={tool}]")
        point_at(page, *cell, click=True)
    expect(page.locator("#state")).to_contain_text("r1c2 is on a dead square")
    page.focus("#editor")
    for key in ("ArrowRight", "ArrowRight", "Space", "z", "Space"):
        page.keyboard.press(key)
    page.reload()
    expect(page.locator("#level-error")).to_contain_text("not 1 box and 2 targets")


def test_pasting_opening_generating_and_picking(page):
    assert page.locator("#collection option").nth(0).inner_text() == f"Level 1 ({MARKUP})"
    page.select_option("#collection", "Level 2 (Corner)")
    expect(page.locator("#editor .box")).to_have_count(3)
    page.click("#paste")
    page.fill("#pasted", "> #####\n> #@$.#\n> #####")
    page.click("#use-pasted")
    expect(page.locator("#editor .box")).to_have_count(1)
    page.set_input_files("#file", LEVEL_FILES / "collection.slc")
    expect(page.locator("#collection")).to_contain_text("Room 2")
    page.fill("#box-count", "4")
    page.click("#generate")
    expect(page.locator("#editor .box")).to_have_count(4)


def test_pointing_and_overlays_in_any_domain(page):
    point_at(page, 2, 2)
    expect(page.locator("#facts")).to_contain_text("(box-at r2c2)")
    page.locator(".fact", has_text="(can-push r1c2 r2c2 r3c2)").hover()
    expect(page.locator("#editor .named")).to_have_count(3)
    page.check("#show-dead")
    page.check("#show-order")
    assert (page.locator(".dead").count(), page.locator(".order").count()) == (9, 2)
    for name, fact in (
        ("pull", "can-pull"),
        ("pack", "can-shift"),
        ("directions (an example)", "leads"),
    ):
        page.select_option("#domain", name)
        expect(page.locator("#code")).to_contain_text(f"({fact} ")


def test_the_domain_is_edited_and_checked(page):
    page.click("[data-tab=edit]")
    text = page.input_value("#domain-text")
    page.fill("#domain-text", text.replace("(clear ?box)", "(claer ?box)"))
    expect(page.locator("#pddl-error")).to_contain_text("your domain, line 36")
    page.fill("#domain-text", text.replace("(clear ?box)", ""))
    page.click("#check")
    expect(page.locator("#verdict")).to_contain_text(
        "add the effect (clear ?box) in push", timeout=20_000
    )


def test_a_domain_is_pasted_with_one_of_its_problems(page):
    page.click("[data-tab=edit]")
    page.fill("#domain-text", (ENCODINGS / "xy/domain.pddl").read_text())
    page.fill("#template-text", (ENCODINGS / "xy/problem.pddl").read_text())
    page.click("#check")
    expect(page.locator("#verdict")).to_contain_text("No difference", timeout=30_000)
    page.click("[data-tab=problem]")
    expect(page.locator("#code")).to_contain_text("(plus n0 n1)")


@BOTH_WIDTHS
def test_a_race_its_replay_and_the_command_that_repeats_it(page, cli, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.select_option("#domain", "directions (an example)")
    race(page, "astar(blind())\nastar(nonsense())", ["optimal"])
    expect(page.locator("#standings b")).to_have_text(["solved", "solved", "error"], timeout=30_000)
    page.locator("#standings button").nth(1).click()
    expect(page.locator("#plan")).to_contain_text("(push box")
    page.keyboard.press("End")
    assert (page.locator("#replay .box.home").count(), fits_the_width(page)) == (2, True)
    for button in page.locator("#downloads button").all():
        with page.expect_download() as download:
            button.click()
        download.value.save_as(button.inner_text())
    (record,) = cli(*shlex.split(page.inner_text("#command"))[1:], "--json").records
    assert record["solution"] == page.inner_text("#moves")
    assert Path("sas_plan").read_text().endswith("; cost = 4 (general cost)\n")


@ON_LINUX
@pytest.mark.parametrize("how", ["stop", "close"])
def test_stopping_or_leaving_ends_the_planner(server, page, how):
    page.select_option("#collection", "Level 3 (Hard)")
    race(page, SILENT)
    (search,) = eventually(lambda: searches(server.process.pid, busy_for=0.1))
    expect(page.locator("#standings")).to_contain_text("stage custom")
    page.click("#stop") if how == "stop" else page.close()
    eventually(lambda: not is_alive(search), 3)


@ON_LINUX
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
@pytest.mark.slow
def test_ending_the_command_leaves_no_planner(name):
    body = RACE | {"rows": HARD.rows(), "searches": [SILENT]}
    with serving() as running, running.send("race", body):
        eventually(lambda: searches(running.process.pid, busy_for=0.1))
        family = psutil.Process(running.process.pid).children(recursive=True)
        running.process.send_signal(getattr(signal, name))
        assert "Traceback" not in running.process.communicate(timeout=10)[1]
    eventually(lambda: not any(map(is_alive, family)), 5)


@ON_LINUX
def test_it_listens_on_the_loopback_address_alone(server):
    connections = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in connections if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"X-Token": "é"},
    ],
    ids=["other host", "other origin", "null origin", "wrong token"],
)
def test_no_other_site_can_use_it(server, headers):
    assert server.refusal("start", {}) == (200, "")
    assert server.refusal("start", {}, **headers)[0] == 403


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"presets": ["planner_config.yaml"]}, "unknown preset"),
        ({"searches": ["astar(blind())"], "domain": "pddl/step.pddl"}, "domain: "),
        ({"searches": ['astar(blind(description="../x"))']}, "only words"),
        ({"searches": ["--internal-plan-file x"]}, "only words"),
        ({"presets": ["blind"], "fast_downward": "sh"}, "extra keys"),
        ({"presets": ["blind"], "seconds": 301}, "at most 300"),
        ({"presets": ["blind"] * 7}, "at most 6"),
        ({"presets": ["blind"], "rows": ["#" * 129]}, "at most 128"),
    ],
    ids=[
        "preset file",
        "domain file",
        "quoted path",
        "option",
        "own build",
        "too long",
        "too many racers",
        "too wide",
    ],
)
def test_a_request_names_no_file_and_keeps_to_the_limits(server, change, cause):
    status, message = server.refusal("race", RACE | change)
    assert (status, cause in message) == (400, True), message


def test_a_request_that_is_too_large(server):
    assert server.refusal("start", {}, **{"Content-Length": "3000000"})[0] == 413


def test_uploads_that_stall_hold_no_slot(server):
    head = f"POST /api/read HTTP/1.1\r\nHost: {server.host}\r\nX-Token: {server.token}\r\n"
    head += "Content-Type: application/json\r\nContent-Length: 999\r\n\r\n{"
    name, port = server.host.split(":")
    stalled = [socket.create_connection((name, int(port))) for _ in range(8)]
    for each in stalled:
        each.sendall(head.encode())
    started = time.monotonic()
    assert (server.refusal("start", {}), time.monotonic() - started < 8) == ((200, ""), True)
    for each in stalled:
        each.close()


HUGE = b"128#|#@$.123-#|125(#126-#|)128#\n\n" * 1000
READ_HUGE = {"name": "huge", "content": base64.b64encode(HUGE).decode(), "symbols": ""}


def test_reading_a_collection_keeps_to_the_limit_on_time(monkeypatch):
    monkeypatch.setattr("translator.web.app._SECONDS", 0.2)
    client = Workbench([], {}, "token").app.test_client()  # its host is localhost, on port 80
    answer = client.post("/api/read", json=READ_HUGE, headers={"X-Token": "token"})
    assert (answer.status_code, "limit of 0.2 s" in answer.json["error"]) == (400, True)


@ON_LINUX
@pytest.mark.slow
def test_work_ends_when_its_client_leaves():
    with serving() as running:
        process = psutil.Process(running.process.pid)
        connection, before = running.request("read", READ_HUGE), process.cpu_times().user
        eventually(lambda: process.cpu_times().user > before + 0.3)
        connection.close()
        eventually(lambda: process.cpu_percent(0.3) < 5, 5)


def test_no_message_names_a_flag(server):
    other = {"text": (ENCODINGS / "xy/domain.pddl").read_text()}
    for name, body in (
        ("check", {"domain": other}),
        ("check", {"domain": other | {"example": "{{ rows }}"}}),
        ("check", {"domain": other | {"template": (ENCODINGS / "xy/problem.pddl").read_text()}}),
        (
            "read",
            {"name": "a", "content": base64.b64encode(b"WWW\nWPW\nWWW").decode(), "symbols": ""},
        ),
    ):
        status, message = server.refusal(name, body)
        assert (status, "--" in message, " under " in message) == (400, False, True), message
