"""With --own-rules the PDDL is the game, in every command that takes it."""

import os
import random
import re
from heapq import heappop, heappush
from pathlib import Path

import pytest
from PIL import Image

from translator import Replay, check_domain, compare, solve, validate
from translator.config.dump import from_json, to_json
from translator.config.load import load_preset
from translator.user_pddl.own_rules import with_own_rules

from .brute_force import successors
from .encoders import Board
from .helpers import (
    BOTH_WIDTHS,
    ROOT,
    VARIANTS,
    assert_refused,
    edited,
    fits_the_width,
    slow,
    write,
)
from .teleports import ROOMS, Student, with_pads

CORNER = "######\n#$ @.#\n######"
FAR = "########\n#@   $.#\n########"
LAMPS = """(define (domain lamps) (:predicates (lit ?l) (wired ?a ?b))
  (:action light :parameters (?a ?b) :precondition (and (lit ?a) (wired ?a ?b))
    :effect (lit ?b)))"""
HALL = """(define (problem hall) (:domain lamps) (:objects a b c)
  (:init (lit a) (wired a b) (wired b c)) (:goal (lit c)))"""
PADS = """(:action beam :parameters (?from ?to - cell)
    :precondition (and (player ?from) (portal ?from ?to) (no-box ?to))
    :effect (and (not (player ?from)) (player ?to)))
  (:action walk"""


def files(name):
    return VARIANTS / name / "domain.pddl", VARIANTS / name / "problem.pddl"


def given(name):
    return files(name)[1], "--domain", files(name)[0], "--own-rules"


def learned(name):
    return "--domain", files(name)[0], "--example", files(name)[1], "--own-rules"


@pytest.mark.parametrize(("name", "cost"), [("teleport", 3), ("pulls", 19), ("own-targets", 14)])
def test_a_plan_that_is_valid_in_the_pddl_is_solved(cli, name, cost):
    finished = cli("solve", *given(name), "--config", "optimal", "--json", "--save-plan", "plan")
    (found,) = finished.records
    assert (finished.status, found["status"], found["optimal"]) == (0, "solved", True)
    assert (found["cost"], found["solution"] is None) == (cost, name != "own-targets")
    assert cli("validate", *given(name), "--plan", "plan").status == 0
    plain = cli("validate", *given(name)[:-1], "--plan", "plan")
    assert ("add --own-rules" in plain.out) == (plain.status == 1) == (name != "own-targets")
    write("short", "\n".join(found["plan"][:-1]))
    assert cli("validate", *given(name), "--plan", "short").status == 1


def test_only_what_the_search_proves_is_claimed():
    domain, example = files("teleport")
    options = {"domain": domain, "example": example, "own_rules": True}
    for search in ("eager_greedy([ff()])", "astar(blind(), cost_type=one)"):
        result = solve(FAR, search=search, **options)
        assert (result.solved, result.optimal) == (True, False)
    assert str(solve(CORNER, **options).status) == "unsolvable"
    assert str(solve(FAR, search="astar(blind(), bound=2)", **options).status) == "gave-up"
    assert str(solve(FAR, **options | {"own_rules": False}).status) == "planned"


def test_a_limit_on_moves_counts_actions():
    domain, example = files("pulls")
    options = {"domain": domain, "example": example, "own_rules": True}
    level = "#######\n#$@.  #\n#######"
    assert str(solve(level, max_moves=1, **options).status) == "no-plan-within-bound"
    result = solve(level, max_moves=2, **options)
    assert validate(level, result, **options).cost == result.cost == 2
    assert validate(level, "rr", **options)
    assert not validate(level, "r", **options)


def test_an_edited_copy_gets_no_pruning_that_rests_on_sokobans_rules():
    pull = """(:action pull :parameters (?box ?from ?to)
      :precondition (and (player-at ?from) (box-at ?box) (adjacent ?box ?from) (adjacent ?from ?to)
        (clear ?to))
      :effect (and (not (player-at ?from)) (player-at ?to) (not (box-at ?box)) (box-at ?from)
        (clear ?box) (not (clear ?from))))
    (:action move"""
    domain = edited(ROOT / "pddl/step.pddl", "(:action move", pull)
    assert solve("#######\n#$@ . #\n#######", domain=domain, own_rules=True).solved


def fewest_with_a_teleport(board):
    """Dijkstra's algorithm over the rules, in which a teleport costs 2."""
    seen, queue = set(), [(0, board.player, tuple(sorted(board.boxes)), True)]
    while queue:
        cost, *state = heappop(queue)
        player, boxes, is_charged = state
        if set(boxes) == set(board.targets):
            return cost
        if tuple(state) not in seen:
            seen.add(tuple(state))
            for _, (cell, moved) in successors(board, player, frozenset(boxes)):
                heappush(queue, (cost + 1, cell, tuple(sorted(moved)), is_charged))
            for cell in set(board.floor).difference(boxes) if is_charged else ():
                heappush(queue, (cost + 2, cell, boxes, False))
    return None


@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 6))])
def test_other_levels_are_written_in_the_variant_whatever_its_encoding(seed):
    student, room = Student(seed), random.Random(seed).choice(["@ #  |#*# $|.$  .", "+$ #|   *"])
    domain, example = write("d.pddl", student.domain()), write("p.pddl", student.problem(ROOMS[0]))
    rows = [f"#{row}#" for row in room.split("|")]
    level = "\n".join(["#" * len(rows[0]), *rows, "#" * len(rows[0])])
    result = solve(level, domain=domain, example=example, own_rules=True)
    assert result.cost == fewest_with_a_teleport(Board(room))


def with_portals():
    domain = files("pulls")[0].read_text().replace("(:action walk", PADS)
    domain = domain.replace("(:predicates", "(:predicates (portal ?a ?b - cell)")
    links = (f"(next r1c{a} r1c{a + 1} right) (next r1c{a + 1} r1c{a} left)" for a in (1, 4, 5))
    problem = f"""(define (problem p) (:domain pulls)
      (:objects r1c1 r1c2 r1c4 r1c5 r1c6 - cell left right - direction)
      (:init (player r1c1) (box r1c5) (portal r1c2 r1c4) {" ".join(links)}
        (no-box r1c1) (no-box r1c2) (no-box r1c4) (no-box r1c6)) (:goal (box r1c6)))"""
    return write("domain.pddl", domain), write("problem.pddl", problem)


def test_a_teleporter_is_drawn_where_it_is_and_needs_a_template_for_other_levels(cli):
    domain, problem = with_portals()
    result = solve(problem, domain=domain, own_rules=True)
    assert str(result.level).splitlines()[1] == "#@ # $.#"
    assert Replay(result.level, result).data()["moves"] == "r·R"
    words = write("far.xsb", FAR), "--domain", domain, "--example", problem, "--own-rules"
    assert_refused(cli("solve", *words), "(portal r1c2 r1c4)", "--problem-template")


@pytest.mark.parametrize("seed", [100, *map(slow, range(int(os.environ.get("EXAMPLES", 10)) // 2))])
def test_teleporters_are_not_taken_for_walls_or_targets(cli, seed):
    pads = [(1, 1 + 2 * (seed % 2)), (3, 5)]
    texts = with_pads(Student(seed), ROOMS[1], pads, are_linked=seed % 3 == 2)
    domain, problem = (write(*each) for each in texts.items())
    level = solve(problem, domain=domain, own_rules=True).level
    assert (len(level.floor), len(level.targets - {level.player})) == (13, 2)
    words = write("far.xsb", FAR), "--domain", domain, "--example", problem, "--own-rules"
    assert_refused(cli("solve", *words), "(pad ", "--problem-template")


def test_cells_with_one_running_number_have_no_jumps():
    domain, problem = files("pulls")
    text = re.sub(r"r(\d)c(\d)", lambda m: f"c{6 * int(m[1]) + int(m[2])}", problem.read_text())
    level = solve(text[text.index("(define") :], domain=domain, own_rules=True).level
    assert str(level) == "######\n#$  @#\n# #  #\n#   .#\n######"


def test_own_targets_are_another_game(cli, caplog):
    level = write("two.xsb", "#######\n#@$ . #\n# $*. #\n#     #\n#######")
    assert_refused(cli("solve", level, *learned("own-targets")[:-1]), "another game", "--own-rules")
    cli("export", level, *learned("own-targets"), "--out", "out")
    assert "reading order" in caplog.text
    goal = Path("out/problem.pddl").read_text().partition(":goal")[2]
    assert re.findall(r"box\d (\w+)", goal) == ["r1c4", "r2c4", "r2c3"]


@pytest.mark.slow
def test_the_plain_check_holds_the_actions_of_own_targets_to_the_rules():
    domain, example = files("own-targets")
    check = check_domain(domain, example=example)
    assert (check.verdict, "another game" in check.summary) == ("passed", True)
    check = check_domain(edited(domain, "(no-box ?via) ", ""), example=example)
    assert (check.verdict, "add the effect (no-box ?via)" in check.summary) == ("differs", True)
    assert "another game" in check.warnings[-1]


def places(page, piece):
    styles = page.eval_on_selector_all(piece, "all => all.map((each) => each.style.transform)")
    return [tuple(map(int, re.findall(r"\d+", style)))[::-1] for style in styles]


@BOTH_WIDTHS
def test_the_replay_follows_the_state(cli, open_page, width):
    for name in ("teleport", "pulls", "own-targets"):
        assert (
            cli("replay", *given(name), "--config", "optimal", "--out", f"{name}.html").status == 0
        )
    page = open_page("teleport.html", width)
    assert "(charged)" in page.inner_text("#state span")
    page.keyboard.press("ArrowRight")
    assert (places(page, ".player"), page.inner_text("#state del")) == ([(2, 3)], "(charged)")
    assert fits_the_width(page)

    page = open_page("pulls.html", width)
    page.click("#plan button:has-text('pull') >> nth=0")
    assert (places(page, ".player"), places(page, ".box")) == ([(1, 3)], [(1, 2)])

    page = open_page("own-targets.html", width)
    assert page.locator(".box").all_text_contents() == ["1", "2"]
    page.keyboard.press("End")
    assert (places(page, ".box.home"), page.locator(".own").count()) == ([(3, 4), (2, 4)], 2)


def test_without_a_board_the_page_has_the_facts_alone(cli, open_page):
    words = write("hall.pddl", HALL), "--domain", write("lamps.pddl", LAMPS), "--own-rules"
    assert cli("replay", *words, "--out", "hall.html").status == 0
    page = open_page("hall.html")
    page.keyboard.press("End")
    assert (page.locator("#board").count(), page.inner_text("#state ins")) == (0, "(lit c)")
    assert_refused(cli("replay", *words, "--out", "hall.gif"), "no board")


def test_a_gif_has_a_frame_for_each_action(cli):
    assert cli("replay", *given("own-targets"), "--config", "optimal", "--out", "a.gif").status == 0
    with Image.open("a.gif") as gif:
        assert gif.n_frames == 15


@pytest.mark.slow
def test_explain_says_nothing_that_rests_on_sokobans_rules(cli):
    finished = cli("explain", *given("pulls"))
    assert (finished.status, "cost of 19 (proved lowest)" in " ".join(finished.out.split())) == (
        0,
        True,
    )
    assert "can never reach" not in finished.out


@pytest.mark.slow
def test_compare_counts_the_cost_and_keeps_the_games_apart(cli):
    words = "compare", write("two.xsb", f"{FAR}\n\n{CORNER}"), "--domain", "step", "--out", "run"
    finished = cli(*words, *learned("teleport"), "--json")
    found = sorted((r["level"], r["status"], r["cost"] or 0) for r in finished.records)
    assert found == [(1, "solved", 3), (1, "solved", 4), (2, "unsolvable", 0), (2, "unsolvable", 0)]
    assert "Cost / best" in Path("run/tables.md").read_text()
    assert_refused(cli(*words, *learned("teleport")[:-1]), "other settings")
    config = {"version": 1, "presets": {"mine": {"domain": str(files("pulls")[0])}}}
    config["presets"]["mine"] |= {"example": str(files("pulls")[1]), "search": "astar(blind())"}
    assert compare(["######\n#$@. #\n######"], [config], own_rules=True).records[0]["cost"] == 2


def test_a_preset_takes_its_rules_to_another_machine():
    assert from_json(to_json(with_own_rules(load_preset("optimal"))), None).own_rules


def test_options_that_do_not_go_with_own_rules_say_so(cli):
    assert_refused(cli("solve", *given("pulls"), "--save", "a.sok"), "--save-plan")
    assert "no effect" in cli("solve", write("far.xsb", FAR), "--own-rules").err
