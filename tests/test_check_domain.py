"""check-domain finds each kind of difference from the rules, and none in a right domain."""

import json
from pathlib import Path

import pytest

from benchmarks.mutation import mutants
from translator.game.small_levels import small_levels
from translator.inspection.check_domain.check import check_domain
from translator.planner.translator_calls import ground
from translator.solving.export import to_pddl

from .boards import board
from .brute_force import successors
from .helpers import DOMAINS, EXAMPLE, ROOT, assert_refused, edited, slow, write
from .random_encodings import breaks_the_rules

STEP, TEMPLATE = ROOT / "pddl/step.pddl", Path(f"{EXAMPLE}.jinja")
ANY_WAY = "(exists (?e - direction) (leads ?e ?via ?to))"
ONE_ACTION = """(define (domain sokoban-directions) (:requirements :adl :derived-predicates)
 (:types cell direction box)
 (:predicates (player ?c - cell) (on ?b - box ?c - cell) (occupied ?c - cell) (seen ?c - cell)
   (leads ?d - direction ?a ?b - cell) (stuck ?c - cell ?d - direction))
 (:functions (total-cost))
 (:derived (stuck ?c - cell ?d - direction)
   (and (occupied ?c) (not (exists (?n - cell) (and (leads ?d ?c ?n) (not (occupied ?n)))))))
 (:action go :parameters (?a ?b - cell ?d - direction)
  :precondition (and (player ?a) (leads ?d ?a ?b) (not (stuck ?b ?d)))
  :effect (and (not (player ?a)) (player ?b) (seen ?b) (not (occupied ?b))
    (forall (?c - cell) (when (and (occupied ?b) (leads ?d ?b ?c)) (occupied ?c))))))"""


@pytest.mark.parametrize("name", ["step", "lean", DOMAINS / "renamed.pddl", DOMAINS / "costs.pddl"])
def test_right_copies_pass_and_it_says_how_much_it_checked(cli, name):
    finished = cli("check-domain", name)
    assert (finished.status, "states of" in finished.out) == (0, True)


@pytest.mark.slow
def test_right_domains_pass_however_they_are_written():
    assert check_domain(EXAMPLE, TEMPLATE).passed
    # One action, a derived predicate, conditional effects, a record of the past, and a goal
    # that the translator turns into a rule.
    goal = "(:goal (and (forall (?c - cell) (or (not (occupied ?c))"
    goal += " {% for target in targets %} (= ?c {{ target }}){% endfor %}))"
    old = "(:goal (and {%- for target in targets %} (occupied {{ target }}){% endfor %}"
    assert check_domain(write("one.pddl", ONE_ACTION), edited(TEMPLATE, old, goal)).passed


@pytest.mark.parametrize(
    ("file", "old", "new", "said", "repair"),
    [
        (STEP, "(box-at ?box) (clear ?to)", "(box-at ?box)", "into another box", "in push"),
        (STEP, "(clear ?box)", "", "no action for", "add the effect (clear ?box) in push"),
        (STEP, "(and (not (player-at ?from))", "(and", "one cell", "effect (not (player-at ?from"),
        slow(STEP, "(not (box-at ?box))", "", "", "add the effect (not (box-at ?box)) in push"),
        slow(STEP, "(adjacent ?from ?to) (clear ?to)", "(clear ?to)", "no move goes", "(adjacent"),
        slow(STEP, "(and (player-at ?from) (adj", "(and (adj", "", "condition (player-at ?from)"),
        slow(
            STEP,
            "(adjacent ?from ?to) (clear ?to)",
            "(adjacent ?from ?to)",
            "as pushing",
            "in move",
        ),
        slow(EXAMPLE, "(not (occupied ?to)))", "(occupied ?from))", "walking", "(occupied ?to)"),
        slow(EXAMPLE, "(leads ?d ?via ?to)", ANY_WAY, "(push box1", "(leads ?d ?via ?to)"),
        slow(TEMPLATE, "in steps", "in steps if direction != 'up'", "up from", "new-"),
        (TEMPLATE, "in targets", "in targets[:1]", "1 box off target", None),
        slow(TEMPLATE, "(:goal (and", "(:goal (and (player {{ player }})", "does not hold", None),
    ],
    ids=[
        "push ignores boxes",
        "clear is not added",
        "player is not deleted",
        "box is not deleted",
        "move jumps",
        "move has no player",
        "move ignores boxes",
        "move needs a box",
        "push bends",
        "no way up",
        "one target only",
        "goal has the player",
    ],
)
def test_each_kind_of_fault_has_a_witness_and_a_repair_that_passes(file, old, new, said, repair):
    wrong = edited(file, old, new)
    given = {STEP: [wrong], EXAMPLE: [wrong, TEMPLATE], TEMPLATE: [EXAMPLE, wrong]}[file]
    checked = check_domain(*given)
    assert (checked.verdict, said in checked.witness) == ("differs", True), str(checked)
    assert (repair or "No small edit was found") in checked.summary
    assert bool(checked.diff) == bool(checked.mended_domain) == bool(repair)
    if repair:
        assert check_domain(write("mended.pddl", checked.mended_domain), *given[1:]).passed


def test_the_command_shows_the_board_the_actions_and_the_diff(cli):
    finished = cli("check-domain", DOMAINS / "never-clears.pddl")
    assert finished.status == 1
    for part in ("At the start", "r1 #", "Actions     (push r1c", "The rules", "+++ mended", "@@"):
        assert part in finished.out


@pytest.mark.parametrize("name", ["push", "pull", "pack"])
def test_it_says_that_it_is_not_for_the_other_domains(cli, name):
    copy = edited(ROOT / f"pddl/{name}.pddl", f"sokoban-{name}", "mine")
    assert_refused(cli("check-domain", copy), f"a copy of {name}", "not one move")


def test_a_domain_that_pushes_three_boxes_in_a_line_is_caught():
    three = """(:action push-three :parameters (?a ?b ?c ?d ?e - cell)
      :precondition (and (player-at ?a) (box-at ?b) (box-at ?c) (box-at ?d) (clear ?e)
        (can-push ?a ?b ?c) (can-push ?b ?c ?d) (can-push ?c ?d ?e))
      :effect (and (not (player-at ?a)) (player-at ?b) (not (box-at ?b)) (clear ?b)
        (box-at ?e) (not (clear ?e))))
      (:action push"""
    checked = check_domain(edited(STEP, "(:action push", three))
    assert "allows (push-three" in checked.witness
    assert "remove the action push-three" in checked.summary


def test_the_boards_have_each_push_with_each_lie_of_the_targets_at_the_start_too():
    opening = set()
    for level in small_levels():
        for letter, (player, boxes) in successors(level, level.player, level.boxes):
            if letter.isupper() and not level.is_won:
                cells = level.player, player, *(boxes - level.boxes)
                opening.add((letter, *(cell in level.targets for cell in cells)))
    assert len(opening) == 4 * 2**3


def test_a_check_that_the_time_limit_ends_has_not_passed(cli):
    finished = cli("check-domain", "step", "--time-limit", "0.01", "--json")
    assert (finished.status, json.loads(finished.out)["verdict"]) == (1, "unfinished")


def plays_by_the_rules(domain, level):
    task = ground(domain, to_pddl(level, pruning=False).problem)
    return not breaks_the_rules(task, level, lambda cell: f"(player-at r{cell[0]}c{cell[1]})")


@pytest.mark.slow
def test_a_mutant_is_caught_exactly_if_it_plays_differently():
    rooms = [
        board(rows)
        for rows in ("######|#@$  #|# $..#|######", "######|# $@ #|#.$ .#|#    #|######")
    ]
    texts = [text for _, text in mutants(STEP.read_text())][::2]
    passed = [check_domain(write("mutant.pddl", text)).passed for text in texts]
    assert passed == [all(plays_by_the_rules(text, room) for room in rooms) for text in texts]
    assert passed.count(False) > 10
