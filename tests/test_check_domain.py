"""check-domain finds each kind of difference from the rules, and none in a right domain."""

from pathlib import Path

import pytest

from translator.inspection.check_domain.check import check_domain

from .helpers import DOMAINS, EXAMPLE, ROOT, assert_refused, edited, write

STEP, TEMPLATE = ROOT / "pddl/step.pddl", Path(f"{EXAMPLE}.jinja")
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


def test_right_domains_pass_however_they_are_written():
    assert check_domain(EXAMPLE, TEMPLATE).passed
    # One action, a derived predicate, conditional effects, a record of the past, and a goal
    # that the translator turns into a rule.
    goal = "(:goal (and (forall (?c - cell) (or (not (occupied ?c))"
    goal += " {% for target in targets %} (= ?c {{ target }}){% endfor %}))"
    old = "(:goal (and {%- for target in targets %} (occupied {{ target }}){% endfor %}"
    assert check_domain(write("one.pddl", ONE_ACTION), edited(TEMPLATE, old, goal)).passed


@pytest.mark.parametrize(
    ("file", "old", "new", "kind", "said"),
    [
        (STEP, "(box-at ?box) (clear ?to)", "(box-at ?box)", "allowed", "into another box"),
        (STEP, "(clear ?box)", "", "effect", "afterwards (clear r1c2) must be true"),
        (STEP, "(and (not (player-at ?from))", "(and", "effect", "(player-at r1c2) must be false"),
        (STEP, "(not (box-at ?box))", "", "effect", "must be false"),
        (STEP, "(adjacent ?from ?to) (clear ?to)", "(clear ?to)", "allowed", "is (push r1c1"),
        (STEP, "(and (player-at ?from) (adj", "(and (adj", "allowed", "is (push r1c1"),
        (EXAMPLE, "(not (occupied ?to)))", "(occupied ?from))", "forbidden", "walking"),
        (
            EXAMPLE,
            "(leads ?d ?via ?to)",
            "(exists (?e - direction) (leads ?e ?via ?to))",
            "allowed",
            "(push",
        ),
        (TEMPLATE, "in steps", "in steps if direction != 'up'", "forbidden", "up from"),
        (TEMPLATE, "in targets", "in targets[:1]", "goal", "1 box off target"),
        (TEMPLATE, "(:goal (and", "(:goal (and (player {{ player }})", "goal", "does not hold"),
    ],
    ids=[
        "push ignores boxes",
        "clear is not added",
        "player is not deleted",
        "box is not deleted",
        "move jumps",
        "move has no player",
        "move needs a box",
        "push bends",
        "no way up",
        "one target only",
        "goal has the player",
    ],
)
def test_each_kind_of_fault_is_shown_on_a_small_board(file, old, new, kind, said):
    wrong = edited(file, old, new)
    given = {STEP: [wrong], EXAMPLE: [wrong, TEMPLATE], TEMPLATE: [EXAMPLE, wrong]}[file]
    difference = check_domain(*given).difference
    assert (difference.kind, said in str(difference)) == (kind, True), str(difference)
    assert len(difference.before.floor) <= 6


@pytest.mark.parametrize("name", ["never-clears", "pushes-into-a-box"])
def test_the_command_shows_the_board_and_the_action(cli, name):
    finished = cli("check-domain", DOMAINS / f"{name}.pddl")
    assert finished.status == 1
    for part in ("Before", "r1 #", "Action      (push r1c", "The domain", "The rules"):
        assert part in finished.out


@pytest.mark.parametrize("name", ["push", "pull", "pack"])
def test_it_says_that_it_is_not_for_the_other_domains(cli, name):
    copy = edited(ROOT / f"pddl/{name}.pddl", f"sokoban-{name}", "mine")
    assert_refused(cli("check-domain", copy), f"a copy of {name}", "not one move")
