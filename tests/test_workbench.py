"""`serve`, as a real process, in a real browser."""

import base64
import re
import shlex
import signal
import socket
import time
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from translator.solving.portfolio import available_cores
from translator.web.app import Workbench

from .boards import CORNER, HARD, PAIR, open_room
from .helpers import (
    BOTH_WIDTHS,
    ENCODINGS,
    LEVEL_FILES,
    MARKUP,
    ON_LINUX,
    config,
    eventually,
    fits_the_width,
    is_alive,
    searches,
    write,
)
from .workbench import point_at, race, save_files, serving

SUBJECT = {"rows": PAIR.rows(), "rules": "step"}
RACE = {"subject": SUBJECT, "presets": [], "searches": [], "seconds": 60}
SILENT = "astar(blind(), verbosity=silent)"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    levels = f"{PAIR}\nTitle: {MARKUP}\n\n{CORNER}\nTitle: Corner\n\n{HARD}\nTitle: Hard"
    with serving(write(tmp_path_factory.mktemp("levels") / "set.xsb", levels)) as running:
        yield running


@pytest.fixture
def page(server, workbench_page):
    return workbench_page(server)


def test_playing_undoing_and_following_hints(page):
    page.keyboard.press("ArrowRight")
    expect(page.locator("#code")).to_contain_text("(player-at r1c2)")
    page.keyboard.press("z")
    expect(page.locator("#code")).to_contain_text("(player-at r1c1)")
    page.keyboard.press("ArrowRight")
    page.click("#ask")
    for _ in range(9):
        expect(page.locator("#message")).to_contain_text("Hint: ")
        way = page.inner_text("#message").split()[1].strip(".")
        page.keyboard.press(f"Arrow{way.title()}")
    expect(page.locator("#message")).to_have_text("Won, in 10 moves.")


def test_what_is_drawn_becomes_pddl_and_survives_a_reload(page):
    page.click("#new")
    page.click("#blank")
    expect(page.locator("#message")).to_contain_text("there is no player")
    for tool, cell in (("player", (1, 1)), ("box", (1, 2)), ("target", (3, 3))):
        page.click(f"[data-tool={tool}]")
        point_at(page, *cell, click=True)
    expect(page.locator("#message")).to_contain_text("r1c2 is on a dead square")
    expect(page.locator("#said")).to_have_class("alert")
    page.focus("#editor")
    for key in ("ArrowRight", "ArrowRight", "Space", "z", "Space"):
        page.keyboard.press(key)
    page.reload()
    expect(page.locator("#message")).to_contain_text("not 1 box and 2 targets")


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
    page.click("#new")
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
    expect(page.locator(".order")).to_have_count(2)
    assert (page.locator(".dead").count(), "packing order" in page.inner_text("#legend")) == (
        9,
        True,
    )
    for name, fact in (
        ("pull", "can-pull"),
        ("pack", "can-shift"),
        ("directions (an example)", "leads"),
    ):
        page.select_option("#domain", name)
        expect(page.locator("#code")).to_contain_text(f"({fact} ")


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
    save_files(page)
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
    body = RACE | {"subject": SUBJECT | {"rows": HARD.rows()}, "searches": [SILENT]}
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
        ({"presets": ["blind"], "subject": SUBJECT | {"rules": "pddl/step.pddl"}}, "rules: "),
        ({"presets": ["blind"], "fast_downward": "sh"}, "extra keys"),
        ({"presets": ["blind"], "seconds": 301}, "at most 300"),
        ({"presets": ["blind"] * 7}, "at most 6"),
        ({"presets": ["blind"], "subject": SUBJECT | {"rows": ["#" * 129]}}, "at most 128"),
    ],
    ids=[
        "domain file",
        "own build",
        "too long",
        "too many racers",
        "too wide",
    ],
)
def test_a_request_names_no_file_and_keeps_to_the_limits(server, change, cause):
    status, message = server.refusal("race", RACE | change)
    assert (status, cause in message) == (400, True), message


def test_a_racer_that_is_refused_does_not_run_and_stops_no_other(server):
    searches = ['astar(blind(description="../x"))', "--internal-plan-file x", "astar(blind())"]
    body = RACE | {"presets": ["planner_config.yaml", "blind"], "searches": searches}
    rows = server.results("race", body)
    assert [row["status"] for row in rows] == ["error", "solved", "error", "error", "solved"]
    assert "unknown preset" in rows[0]["message"]
    assert rows[2]["message"].startswith("""'"' in column 25 is not allowed""")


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
    client = Workbench(None, {}, "token").app.test_client()  # its host is localhost, on port 80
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
    problem = (ENCODINGS / "xy/problem.pddl").read_text()

    def upload(text):
        return {"name": "a", "content": base64.b64encode(text.encode()).decode(), "as_levels": True}

    for name, body, advice in (
        ("check", {"subject": SUBJECT | {"rules": other}}, "under Example"),
        (
            "check",
            {
                "subject": SUBJECT
                | {"rules": other | {"example": problem.replace("(keeper n1 n1)", "")}}
            },
            "a template for it under Example",
        ),
        ("read", upload("WWW\nWPW\nWWW"), "Other symbols under Paste"),
        ("read", upload(problem), "open that too"),
    ):
        status, message = server.refusal(name, body)
        assert (status, "--" in message, advice in message) == (400, False, True), message


def test_a_title_that_reads_like_advice_is_not_reworded(server):
    name = "The command check-domain, give --example"
    assert server.refusal("read", {"name": name, "content": ""})[1].startswith(f"{name}: ")


def test_a_portfolios_expansions_are_those_of_all_its_stages(workbench_page):
    # The first stage is interrupted after thousands of states, and the winner needs a few dozen.
    stages = [{"search": "astar(blind())", "max_seconds": 2}, {"preset": "hard"}]
    with serving(write("hard.xsb", str(HARD)), "--config", config(stages=stages)) as server:
        race(page := workbench_page(server), "", ["mine"])
        expect(page.locator("#standings b")).to_have_text("solved", timeout=30_000)
        shown = page.inner_text("#standings [data-label=Expansions]")
        page.click("#standings button")
        expect(page.locator("#by-time")).to_contain_text("another plan")
        assert f"--cores {available_cores()}" in page.inner_text("#command")
    assert int(re.fullmatch(r"at least ([\d,]+)", shown)[1].replace(",", "")) > 500


def test_solve_uses_the_chosen_domain_and_offers_the_others(page):
    page.select_option("#domain", "push")
    page.click("#solve")
    expect(page.locator("#plan")).to_contain_text("walk-and-push")
    page.keyboard.press("Escape")
    expect(page.locator("#message")).to_contain_text("In push, the planner wins")
    page.select_option("#domain", "step")
    page.click("#paste")
    page.fill("#pasted", str(open_room(24, boxes=4)))  # far too large to solve step by step
    page.click("#use-pasted")
    expect(page.locator("#editor .box")).to_have_count(4)
    page.click("#solve")
    page.get_by_text("Try all our domains").click()
    # Which of the racing stages wins depends on the machine.
    any_racer = re.compile("Solved in our domain (pull|push|pack)")
    expect(page.locator("#result-title")).to_contain_text(any_racer, timeout=60_000)


@pytest.mark.parametrize("domain", ["push", "pack"])
def test_the_facts_that_place_the_player_are_shown_on_its_cell(page, domain):
    page.select_option("#domain", domain)
    expect(page.locator("#code")).to_contain_text(f"sokoban-{domain}")
    page.focus("#editor")
    page.keyboard.press("p")
    expect(page.locator("#facts")).to_contain_text(re.compile(r"r1c1, pinned: .*\(\S+ row1\)"))
    for key in ("Shift+ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#facts")).to_contain_text("r1c2, pinned")
    expect(page.locator("#facts")).not_to_contain_text(re.compile(r"\(\S+ row1\)"))


def test_in_pack_the_player_has_facts_on_a_cell_that_is_no_object(server):
    subject = {"rows": HARD.with_position((1, 5), HARD.boxes).rows(), "rules": "pack"}
    view = server.answer("view", {"subject": subject})
    on_its_cell = [atom for atom, _, cells in view["facts"]["init"] if [1, 5] in cells]
    assert ("r1c5" in view["problem"], "(player-side here)" in on_its_cell) == (False, True)


def test_arrow_keys_stay_in_the_list_of_levels(page):
    page.focus("#collection")
    for _ in range(2):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#collection")).to_be_focused()
    expect(page.locator("#editor .box")).to_have_count(len(HARD.boxes))
    assert page.inner_text("#documents") == "set.xsb"


def test_a_right_click_draws_nothing(page):
    page.click("[data-tool=wall]")
    walls = page.locator("#editor .wall").count()
    point_at(page, 1, 2)
    page.mouse.down(button="right")
    page.mouse.up(button="right")
    assert page.locator("#editor .wall").count() == walls


def test_other_symbols_apply_only_where_they_are_typed(page):
    page.click("#paste")
    page.fill("#symbols", "W,_,T,B,X,P,Q")
    page.set_input_files("#file-with-symbols", write("odd.txt", "WWWWW\nWPBTW\nWWWWW"))
    expect(page.locator("#editor .box")).to_have_count(1)
    page.set_input_files("#file", LEVEL_FILES / "clean.xsb")
    expect(page.locator("#collection option")).to_have_count(2)
    expect(page.locator("#failure")).to_be_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(("width", "height"), [(1366, 640), (1920, 1080), (375, 667)])
def test_an_answer_appears_where_it_was_asked_for(page, width, height, scheme):
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=scheme)
    expect(page.locator("#editor")).to_be_in_viewport(ratio=1)
    for button, answer, text in (("#ask", "#message", "Hint:"), ("#check", "#verdict", "No diff")):
        page.click(button)
        expect(page.locator(answer)).to_contain_text(text, timeout=30_000)
        expect(page.locator(answer)).to_be_in_viewport(ratio=0.99)
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (int(re.findall(r"\d+", paper)[0]) < 128, fits_the_width(page)) == (
        scheme == "dark",
        True,
    )
    assert page.evaluate("getComputedStyle(code).whiteSpace") == "pre"
