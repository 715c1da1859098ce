"""In Chromium and in Firefox: work is never lost, and no answer is shown as current when stale."""

import json
from pathlib import Path

import pytest

from .boards import CORNER, CORRIDOR, HARD, PAIR
from .helpers import CLEAN, ROOT, eventually, write
from .workbench import serving

STEP = (ROOT / "pddl/step.pddl").read_text()
BROKEN = STEP.replace("(clear ?box)", "")
# The first request to a path is sent only when the test calls release().
HOLD_BACK = """
    const real = fetch;
    window.fetch = (...call) => call[0] !== "PATH" || window.release ? real(...call)
      : new Promise((go) => { window.release = () => go(real(...call)); });
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    levels = f"Pair\n{PAIR}\n\nCorner\n{CORNER}\n\nHard\n{HARD}"
    with serving(write(tmp_path_factory.mktemp("levels") / "set.xsb", levels)) as running:
        yield running


def opened(tab, server, stored=None):
    if stored is not None:
        tab.go(f"http://{server.host}/static/workbench.css")
        tab.run("localStorage.clear(); sessionStorage.clear()")
        for key, value in stored.items():
            tab.run(f"localStorage.setItem({json.dumps(key)}, {json.dumps(json.dumps(value))})")
    tab.go(server.address)
    tab.shows("#presets", "first")
    return tab


@pytest.fixture
def bench(tab, server):
    return opened(tab, server, {})


def board(tab):
    """The level as its download has it."""
    (text,) = tab.downloads("#save-level").values()
    return text.partition("\nTitle")[0]


def paste(tab, text):
    tab.click("#paste")
    tab.fill("#pasted", text)
    tab.click("#use-pasted")
    eventually(lambda: not tab.get("#pasting", "open"))


def race(tab, typed, presets=()):
    boxes = "document.querySelectorAll('#presets input')"
    tab.run(f"for (const box of {boxes}) box.checked = {list(presets)}.includes(box.value)")
    tab.fill("#searches", typed)
    tab.click("#start")


def test_no_domain_is_written_over_in_this_tab_or_another(bench, server):
    bench.click("[data-tab=domain]")
    bench.fill("#domain-text", "; mine")
    bench.click("[data-tab=example]")
    bench.fill("#template-text", "{{ mine }}")
    other = opened(bench.another(), server)
    for tab in (bench, other):
        tab.fill("#domain", "step")
        tab.click("[data-tab=domain]")
        tab.click("#domain-text")
        tab.press("Space")
    assert opened(bench, server).all("#domain optgroup option") == [
        "my step",
        "my step 2",
        "my step 3",
    ]
    bench.fill("#domain", "my step")
    bench.click("[data-tab=domain]")
    files = {"my-step.pddl": "; mine", "my-step.pddl.jinja": "{{ mine }}"}
    assert bench.downloads("#save-pddl", 2) == files


def test_undo_keeps_to_the_moves_or_to_the_strokes_of_one_level(bench):
    bench.fill("#collection", "Level 2 (Corner)")
    paste(bench, str(CORRIDOR))
    bench.click("[data-tool=floor]")
    bench.tap(0, 0)
    bench.click("[data-tool=play]")
    bench.press("ArrowRight", "ArrowRight", *"zzzzzz")
    assert board(bench) == f" {str(CORRIDOR)[1:]}"
    bench.press("y", "y")
    bench.shows("#message", "Moves: 2")
    bench.click("[data-tool=wall]")
    bench.press(*"zzzz")
    assert board(bench) == str(CORRIDOR)
    bench.click("#redo")
    assert board(bench) == f" {str(CORRIDOR)[1:]}"


def test_an_edit_of_a_collection_survives_picking_pasting_and_reloading(bench, server):
    for source in ("set.xsb", "Pasted 2"):
        if source == "Pasted 2":
            paste(bench, f"Pair\n{PAIR}\n\nCorner\n{CORNER}")
        bench.click("[data-tool=wall]")
        bench.tap(1, 2)
        edited = board(bench)
        bench.fill("#collection", "Level 2 (Corner)")
        paste(bench, f"One\n{CORRIDOR}")
        opened(bench, server).fill("#documents", source)
        assert board(bench) == edited != str(PAIR)
        bench.click("#revert")
        assert board(bench) == str(PAIR)
        bench.click("[data-tool=wall]")
        bench.click("#undo")
        assert board(bench) == edited


def test_a_double_click_deletes_one_document_and_that_can_be_undone(bench, server):
    for level in (CORRIDOR, CORNER):
        paste(bench, str(level))
    bench.click("#show-work")
    bench.double_click("#work li button:last-child")
    assert bench.all("#work input", "value") == ["Pasted 2"]
    opened(bench, server).click("#show-work")
    bench.click("#work li button")
    bench.click("#work li button")
    assert board(bench) == str(CORRIDOR)


def test_strokes_and_cropped_rows_come_back_after_a_reload(bench, server):
    bench.click("[data-tool=wall]")
    bench.tap(1, 2)
    drawn = board(bench)
    bench.fill("#row-count", "3")
    opened(bench, server).click("#undo")
    assert board(bench) == drawn
    bench.click("#undo")
    opened(bench, server).tap(0, 0)  # a wall already, so this is no stroke
    bench.click("#redo")
    assert board(bench) == drawn != str(PAIR)


def test_undo_takes_back_one_stroke_whichever_tab_made_it(bench, server):
    bench.click("[data-tool=wall]")
    bench.tap(1, 2)
    other = opened(bench.another(), server)
    other.click("[data-tool=wall]")
    other.tap(1, 3)
    expected = board(other)
    other.tap(2, 1)
    eventually(lambda: board(bench) == board(other))
    bench.click("#undo")
    assert board(bench) == expected


def test_a_move_in_another_tab_does_not_cancel_solve(bench, server):
    other = opened(bench.another(), server)
    bench.run(HOLD_BACK.replace("PATH", "/api/solve"))
    bench.click("#solve")
    other.press("ArrowRight")
    bench.shows("#code", "(player-at r1c2)")
    bench.run("release()")
    bench.shows("#replay", "10 moves")
    bench.shows("#result-caption", "Out of date: the position has changed")


def test_a_collections_download_has_its_header_its_broken_levels_and_a_win(bench, cli):
    broken = "#####\n#@$x#\n#####"
    header = "My collection\nCopyright: all mine"
    paste(bench, f"{header}\n\n; One\n#####\n#@$.#\n#####\n\n; Two\n{broken}\nAuthor: me\n")
    bench.press("ArrowRight")
    bench.click("#restart")
    bench.click("#show-work")
    (text,) = bench.downloads("#work li button:nth-last-child(2)").values()
    assert (text.startswith(header), f"{broken}\nTitle: Two\nAuthor: me" in text) == (True, True)
    checked = cli("validate", write("mine.sok", text)).out
    assert ("(One), Solution: Valid" in checked, "Without a valid solution: 2" in checked) == (
        True,
        True,
    )


def test_work_is_shown_while_the_server_is_away_and_the_tab_finds_it_again(tab):
    with serving() as first:
        paste(opened(tab, first, {}), str(CORRIDOR))
    with serving(port=first.host.partition(":")[2]) as second:
        tab.go(first.address)
        tab.shows("#offline", "Your work is safe")
        assert board(tab) == str(CORRIDOR)
        opened(tab.another(), second)
        tab.shows("#code", "(player-at")
        assert (tab.get("#offline", "hidden"), board(tab)) == (True, str(CORRIDOR))


def test_what_format_version_2_stored_opens(tab, server):
    opened(tab, server, json.loads((ROOT / "tests/stored/v2/workbench.json").read_text()))
    assert tab.all("#documents option") == ["Pasted", "set.xsb"]
    assert (board(tab), tab.get("#message")) == (str(CORRIDOR), "Moves: 1")
    assert tab.get("#domain-text", "value").endswith("; mine")
    tab.fill("#documents", "set.xsb")
    assert (len(tab.all("#collection option")), board(tab).count("#")) == (
        3,
        str(PAIR).count("#") + 1,
    )
    tab.click("#revert")
    assert board(tab) == str(PAIR)


def test_what_the_release_stored_opens(tab, server):
    stored = json.loads((ROOT / "tests/stored/v1/workbench.json").read_text())
    for visit in (stored, None):
        opened(tab, server, visit)
        assert board(tab).split("\n") == stored["sokoban-pddl 1 level"]
        assert tab.get("#domain-text", "value") == stored["sokoban-pddl 1 own domain"]["text"]
        assert tab.get("#template-text", "value") == stored["sokoban-pddl 1 own domain"]["template"]
        assert (tab.all("#domain optgroup option"), tab.get("#searches", "value")) == (
            ["your own"],
            "astar(hmax())",
        )


def test_an_empty_size_spoils_nothing(tab, server):
    opened(tab, server, {"sokoban-pddl 1 level": []}).click("[data-tool=wall]")
    tab.fill("#row-count", "")
    tab.fill("#column-count", "12")
    assert board(opened(tab, server)) == str(PAIR)


def test_a_level_is_saved_with_its_moves_or_its_solution(bench, cli):
    def verdict():
        (text,) = bench.downloads("#save-level").values()
        finished = cli("validate", write("saved.sok", text))
        assert (text.startswith(str(PAIR)), finished.status) == (True, 0)
        return finished.out

    bench.fill("#collection", "Level 1 (Pair)")
    bench.press("ArrowRight")
    assert "a saved game" in verdict()
    bench.click("#solve")
    bench.shows("#result", "after 1 move")
    bench.shows("#inputs", "position.xsb")
    bench.click("#result [data-closes]")
    assert "wins in 10 moves" in verdict()


def test_stop_keeps_the_plan_and_the_figures(bench):
    bench.fill("#collection", "Level 3 (Hard)")
    bench.fill("#seconds", "200")
    race(bench, "astar(blind())", ["shortest"])
    bench.shows("#standings", "looking for a shorter one")
    bench.click("#stop")
    eventually(lambda: bench.all("#standings b") == ["solved", "stopped"])
    bench.shows("#standings", "states")
    bench.click("#standings button")
    bench.shows("#replay", "pushes")


def test_an_older_verdict_never_replaces_a_newer_one(bench):
    # The first answer is held back until the second has been shown.
    bench.run("""
        const real = fetch;
        window.fetch = (...call) => call[0] !== "/api/check" || window.release ? real(...call)
          : new Promise((go) => {
            window.release = () => go(new Response('{"verdict": "differs", "summary": "Old"}'));
          });
    """)
    bench.click("#check")
    bench.click("[data-tab=domain]")
    bench.fill("#domain-text", BROKEN)
    bench.shows("#checked", "Out of date: the domain has changed. For the domain step.")
    bench.click("#check")
    bench.shows("#verdict", "add the effect (clear ?box)")
    bench.run("release()")
    bench.click("[data-tab=problem]")
    assert (bench.get("#checked .caption"), "Old" in bench.get("#verdict")) == (
        "For Level 1 (Pair), the domain my step.",
        False,
    )


def test_a_race_says_what_it_is_about(bench):
    bench.click("[data-tab=domain]")
    bench.fill("#domain-text", STEP + "; mine")
    bench.click("#pruning")
    race(bench, "astar(blind())", ["optimal"])
    eventually(lambda: bench.all("#standings b") == ["solved", "solved"])
    bench.shows("#raced", "For Level 1 (Pair), the domain my step, without pruning, 10 s each.")
    assert bench.all("#standings [data-label=Domain]") == ["my step", "my step"]
    bench.click("#standings tr:last-child button")
    bench.shows("#inputs", "config.yaml")
    assert "pruning: []" in bench.downloads("#inputs button:last-child")["config.yaml"]
    bench.click("#result [data-closes]")
    bench.fill("#collection", "Level 2 (Corner)")
    bench.click("#standings button")
    for panel in ("#raced", "#result"):
        bench.shows(panel, "Out of date: the level has changed. For Level 1 (Pair)")


def test_won_is_true_and_ends_the_count(bench):
    paste(bench, "######\n#@$. #\n#  $ #\n######")
    bench.press("ArrowRight")
    bench.shows("#message", "Moves: 1")
    paste(bench, "#####\n#@$.#\n#####")
    bench.press("ArrowRight", "ArrowLeft")
    assert bench.get("#message") == "Won, in 1 move."


@pytest.mark.parametrize(
    ("text", "cause", "cells"),
    [
        ("#######\n#@$.# \n#    \n#####", "the wall is open", ["4.05"]),
        ("######\n#@$$.#\n######", "not 2 boxes and 1 target", ["2.05", "3.05"]),
    ],
    ids=["open wall", "too many boxes"],
)
def test_a_broken_level_is_put_on_the_board_with_its_fault(bench, text, cause, cells):
    paste(bench, text)
    bench.shows("#message", cause)
    assert bench.all("#editor .blamed", "getAttribute('x')") == cells


def test_a_pinned_cell_shows_all_its_facts(bench):
    bench.fill("#domain", "pack")
    bench.shows("#code", "can-shift")
    bench.tap(2, 2)
    bench.drag([(5, 5)])
    bench.shows("#facts", "r2c2, pinned")
    assert bench.get("#facts", "scrollHeight") == bench.get("#facts", "clientHeight") > 65
    assert bench.get("#code", "scrollTop") > 0


def test_the_line_of_an_error_is_marked(bench):
    bench.click("[data-tab=domain]")
    bench.fill("#domain-text", STEP.replace("(clear ?box)", "(claer ?box)"))
    bench.shows("#notices", "line 36")
    assert bench.get(".marked-line", "dataset.line") == "36"
    assert bench.get(".numbers", "textContent").split()[-1] == str(STEP.count("\n") + 1)


def test_a_quick_drag_leaves_no_holes_and_the_cursor_stays_on_the_board(bench):
    bench.click("#new")
    bench.click("#blank")
    bench.drag([bench.centre(2, 1), (bench.centre(2, 8)[0] + 150, bench.centre(2, 8)[1])])
    assert board(bench).split("\n")[2] == "#" * 9
    bench.press(*["ArrowRight"] * 12)
    bench.fill("#column-count", "4")
    assert bench.get("#editor .cursor", "getAttribute('x')") == "3.05"


def test_the_pages_play_from_files(tab, cli):
    cli("replay", CLEAN, "--level", 2, "--domain", "pull", "--out", "replay.html")
    tab.go(Path("replay.html").absolute().as_uri())
    tab.shows("#plan", "pull")
    opposite = str.maketrans("udlrUDLR", "durlDURL")
    planned, moves = tab.all("#plan span:last-child"), tab.get("#moves")
    assert moves[::-1].translate(opposite).startswith("".join(planned))
    tab.click("#as-played")
    assert "".join(tab.all("#plan span:last-child")[::-1]) == moves

    cli("explain", CLEAN, "--out", "story.html")
    tab.go(Path("story.html").absolute().as_uri())
    tab.shows("#along")
    assert tab.all("#relaxed .of-box")

    cli("compare", CLEAN, "--config", "ff", "--out", "run")
    tab.go(Path("run/report.html").absolute().as_uri())
    tab.click("#levels td button")
    tab.press("Space")
    eventually(lambda: not tab.get("#position").startswith("0 /"))
