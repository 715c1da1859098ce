"""`unsolvable` says why, where the board shows it."""

import pytest
from hypothesis import given, settings

from translator.deadlocks.detection import find_deadlock
from translator.solving.api import solve

from .boards import STUCK, board, open_room
from .brute_force import fewest
from .helpers import write
from .strategies import levels


@pytest.mark.parametrize(
    ("rows", "reason", "cells"),
    [
        (str(STUCK), "the box at r1c1 is on a dead square", [(1, 1)]),
        ("######|# $  #|# @ .#|######", "the box at r1c2 is on a dead square", [(1, 2)]),
        ("########|#. $$ .#|#  @   #|########", "r1c3 and r1c4 are frozen", [(1, 3), (1, 4)]),
        ("########|#@ $ #.#|########", "the target at r1c6 cannot be reached", [(1, 6)]),
        ("########|#@$.#$.#|########", "r1c5 is out of the player's reach", [(1, 5)]),
    ],
)
def test_the_reason_and_its_cells(rows, reason, cells):
    result = solve(board(rows))
    assert (result.status, list(result.marked)) == ("unsolvable", cells)
    assert reason in result.message


def test_they_are_marked_on_the_board(cli):
    assert "  #$ .#    #X .#\n" in cli("solve", write("stuck.xsb", str(STUCK))).out


def test_a_search_that_runs_out_of_time_does_not_hide_the_reason():
    rows = open_room(14, boxes=5).rows()
    rows[5:7] = "#    $$ ..   #", "#    $$ ..   #"
    result = solve("\n".join(rows), "blind", time_limit=0.2)
    assert (result.status, len(result.marked)) == ("unsolvable", 4)


def test_a_reason_is_never_given_for_a_level_with_a_solution():
    explained = []

    @settings(max_examples=400)
    @given(level=levels())
    def check(level):
        if find_deadlock(level):
            explained.append(level)
            assert fewest(level) is None

    check()
    assert len(explained) >= 40
