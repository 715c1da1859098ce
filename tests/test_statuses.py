"""A proof is claimed only where there is one."""

import pytest

from translator import ConfigError, Status, solve
from translator.planner import endings, search
from translator.planner.job import Job, Planner

from .boards import CORNER, HARD, JAMMED, PAIR, STUCK, WON
from .helpers import BOTH_WAYS, edited_step_domain, preset, write


@BOTH_WAYS
@pytest.mark.parametrize(
    ("level", "max_moves", "status", "moves"),
    [
        (WON, None, "solved", 0),
        (STUCK, None, "unsolvable", None),
        (STUCK, 49, "unsolvable", None),
        (JAMMED, None, "unsolvable", None),
        (PAIR, 10, "solved", 10),
        (PAIR, 9, "no-plan-within-bound", None),
        (PAIR, 0, "no-plan-within-bound", None),
    ],
)
def test_endings_of_an_optimal_search(engine, level, max_moves, status, moves):
    result = solve(level, preset(engine=engine, search="astar(blind())"), max_moves=max_moves)
    assert (result.status, result.moves, result.optimal) == (status, moves, moves is not None)


@BOTH_WAYS
def test_a_greedy_search_under_a_bound_proves_nothing(engine):
    greedy = preset(engine=engine, search="eager_greedy([ff()])")
    assert solve(CORNER, greedy, max_moves=20).status is Status.GAVE_UP
    assert not solve(PAIR, greedy).optimal


def test_a_searchs_own_time_limit_is_a_timeout():
    assert solve(HARD, preset(search="astar(blind(), max_time=0.1)")).status is Status.TIMEOUT


def test_a_searchs_own_bound_proves_nothing():
    assert solve(PAIR, preset(search="astar(blind(), bound=3)")).status is Status.GAVE_UP


def test_a_plan_of_pushes_with_too_many_moves_is_neither_a_win_nor_a_proof():
    result = solve(CORNER, preset(domain="push", search="astar(blind())"), max_moves=20)
    assert (result.status, result.solution) == (Status.GAVE_UP, None)


def test_an_edited_domain_proves_nothing():
    never = edited_step_domain("(box-at ?box) (clear ?to))", "(box-at ?box) (box-at ?from))")
    assert solve(PAIR, preset(domain=never, search="astar(blind())")).status is Status.GAVE_UP
    same = edited_step_domain("sokoban-step", "my-own")
    result = solve(PAIR, preset(domain=same, search="astar(blind())"))
    assert (result.moves, result.optimal) == (10, False)


@pytest.mark.parametrize(
    ("text", "optimal", "exhaustive"),
    [
        ("astar(blind())", True, True),
        (" astar( max([ lmcut(), pdb(pattern=greedy(100)) ]) )", True, True),
        ("let(h, lmcut(), astar(h))", True, True),
        ("astar(ff())", False, False),
        ("let(ff, ff(), astar(ff))", False, False),
        ("astar(weight(lmcut(), 2))", False, False),
        ("astar(blind(), cost_type=one)", False, False),
        ("eager_wastar([goalcount()], w=10)", False, True),
        ("eager_wastar([goalcount()], reopen_closed=false)", False, False),
        ("eager_wastar([cg()])", False, False),
        ("eager_greedy([blind()])", False, False),
    ],
)
def test_what_a_search_string_promises(text, optimal, exhaustive):
    assert (search.is_optimal(text), search.is_exhaustive(text)) == (optimal, exhaustive)


@pytest.mark.parametrize(
    ("code", "status"),
    [
        (0, "error"),
        (10, "unsolvable"),
        (11, "unsolvable"),
        (12, "gave-up"),
        (13, "gave-up"),
        (20, "out-of-memory"),
        (21, "timeout"),
        (22, "out-of-memory"),
        (23, "timeout"),
        (24, "out-of-memory"),
        (30, "error"),
        (32, "error"),
        (-9, "error"),
        (99, "error"),
    ],
)
def test_exit_codes_without_a_plan(tmp_path, code, status):
    job = Job("", "", Planner(search="astar(blind())"))
    assert endings.outcome(job, tmp_path, {"exit": code}, stopped=False).status == status


@pytest.mark.parametrize("code", [31, 33, 34, 36])
def test_exit_codes_that_refuse_the_job(tmp_path, code):
    write("planner.log", "[t=0s] done reading input!\nNot with axioms!\nTerminating.\n")
    with pytest.raises(ConfigError, match=r"^Not with axioms!$"):
        endings.outcome(Job("", "", Planner()), tmp_path, {"exit": code}, stopped=False)
