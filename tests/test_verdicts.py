"""A right domain never differs and a wrong one never passes, whatever its encoding and example."""

import os
import random

import pytest

from benchmarks.mutation import mutants
from translator import check_domain
from translator.errors import PddlError

from .encoders import Board
from .helpers import write
from .random_encodings import Choices

AWKWARD = (
    "@$ .",
    "######|#. $@#|######",
    "@|$| |.",
    "@   | $  |   .",
    "+ $ |    |    ",
    "@$ .|  * |    ",
    "#######|#+$ * #|#  #  #|#     #|#######",
    "  .| #$|  @",
    "@$.| $.",
)
REFEREES = ("#  # |.$@$.|# *  |#  # ", ".#  | $$ |+   ", "@$$ ..|  #   ")
COUNT = int(os.environ.get("EXAMPLES", 10)) // 2
SEEDS = pytest.mark.parametrize("seed", range(COUNT))

pytestmark = pytest.mark.slow


def drawn(seed):
    rng = random.Random(seed)
    return rng, Choices.drawn(rng), rng.choice(AWKWARD)


def checked(domain, problem):
    return check_domain(write("domain.pddl", domain), example=write("problem.pddl", problem))


@SEEDS
def test_a_correct_domain_never_differs(seed):
    rng, choices, room = drawn(seed)
    domain = choices.domain()
    assert not choices.differs(domain, REFEREES[1], rng)
    check = checked(domain, choices.problem(Board(room), rng))
    # Only an example that lacks a wall or an axis may leave something open.
    is_complete = "#" in room.strip("#|") and room.count("|") >= 2 and "#." not in room
    expected = ("passed",) if is_complete else ("passed", "inconclusive")
    assert check.verdict in expected, f"{choices} {room!r} {check}"


@SEEDS
def test_a_mutant_that_plays_differently_never_passes(seed):
    rng, choices, room = drawn(seed)
    candidates = list(mutants(choices.domain()))
    rng.shuffle(candidates)

    def differs(domain):
        try:
            return any(choices.differs(domain, each, rng) for each in REFEREES)
        except PddlError:
            return False

    change, mutant = next(each for each in candidates if differs(each[1]))
    check = checked(mutant, choices.problem(Board(room), rng))
    assert check.verdict in ("differs", "inconclusive"), f"{choices} {room!r} {change}"
