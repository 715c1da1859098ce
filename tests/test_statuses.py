"""A proof is claimed only where there is one."""

import re

import pytest

from translator.config.load import load_preset
from translator.errors import ConfigError
from translator.planner import search_strings
from translator.planner.limits import Limits
from translator.planner.result import result_from_reply
from translator.solving.api import solve
from translator.solving.classify import classify
from translator.solving.context import LevelContext
from translator.solving.result import Status

from .boards import CORNER, ENDLESS, HARD, JAMMED, PAIR, STUCK, WON, board
from .helpers import BOTH_WAYS, edited_step_domain, preset

THREE_PUSHES = board("#########|##      #|##      #|# .  $  #|#@     ##|#########")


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


@BOTH_WAYS
@pytest.mark.parametrize(
    ("level", "max_moves", "status"),
    [(CORNER, 20, Status.NO_PLAN_WITHIN_BOUND), (JAMMED, None, Status.UNSOLVABLE)],
    ids=["bounded", "unbounded"],
)
def test_a_heuristics_own_time_limit_takes_no_proof_away(engine, level, max_moves, status):
    hurried = preset(engine=engine, search="astar(ipdb(max_time=0.000001))")
    result = solve(level, hurried, max_moves=max_moves)
    assert "Time limit reached" in result.origin.log
    assert result.status is status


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


@BOTH_WAYS
def test_an_iterated_search_that_runs_out_of_its_own_time_proves_nothing(engine):
    hasty = preset(engine=engine, search="iterated([astar(blind(), max_time=0.1)])")
    assert solve(HARD, hasty).status is Status.TIMEOUT


def test_a_heuristic_that_derived_predicates_mislead_proves_nothing():
    result = solve(THREE_PUSHES, preset(domain="push", search="astar(hm(1))"))
    assert (result.solved, result.fewest_pushes) == (True, False)
    assert solve(THREE_PUSHES, "fewest-pushes").pushes == 3


@pytest.mark.parametrize(
    "params",
    [
        {"fast_downward_alias": "lama"},
        {"fast_downward_alias": "seq-sat-lama-2011"},
        {"fast_downward_search_config": "iterated([eager_greedy([ff()]), astar(blind())])"},
    ],
)
@pytest.mark.slow
def test_an_anytime_search_in_params_gives_its_best_plan(params):
    assert solve(CORNER, preset(engine="fast-downward", params=params)).moves == 21


def test_a_translator_option_without_effect_gets_a_warning(caplog):
    options = ["--keep-no-ops", "--relax", "--sas-file=mine.sas"]
    assert solve(PAIR, preset(search="astar(blind())", translate_options=options)).moves == 10
    assert [record.args[0] for record in caplog.records] == options[1:]


@pytest.mark.parametrize(
    ("text", "plain", "with_derived_predicates"),
    [
        ("astar(blind())", "complete complete_under_bound optimal", None),
        (
            " ASTAR( max([ lmcut(), pdb(greedy(1M)) ]) )",
            "complete complete_under_bound optimal",
            "",
        ),
        (
            "let(h, hmax(), astar(h))",
            "complete complete_under_bound optimal",
            "complete complete_under_bound",
        ),
        ("astar(hm(1))", "complete complete_under_bound optimal", ""),
        ("astar(blind(), bound=9)", "optimal", None),
        ("astar(ff())", "complete complete_under_bound", None),
        ("let(blind, ff(), astar(blind))", "complete complete_under_bound", None),
        ("astar(weight(blind(), 2))", "complete complete_under_bound", None),
        ("astar(weight(blind(), 1G))", "", None),
        ("astar(const(infinity))", "", None),
        ("astar(blind(), cost_type=one)", "complete", None),
        ("eager_wastar([goalcount()], w=10)", "complete complete_under_bound", None),
        ("eager_wastar([goalcount()], reopen_closed=false)", "complete", None),
        ("eager_wastar([goalcount()], [], false)", "", None),
        ("eager_wastar([cg()])", "", None),
        ("eager(single(ff(), pref_only=true))", "", None),
        ("eager_greedy([blind()])", "complete", None),
        ("ehc(ff())", "", None),
        ("iterated([astar(blind()), ehc(ff())])", "complete complete_under_bound", None),
        ("iterated([astar(blind(), max_time=1)])", "", None),
        ("astar(blind(", "", None),
    ],
)
def test_what_a_search_string_guarantees(text, plain, with_derived_predicates):
    expected = plain, plain if with_derived_predicates is None else with_derived_predicates
    found = (
        search_strings.search_properties(text, has_axioms=axioms)._asdict()
        for axioms in (False, True)
    )
    assert tuple(" ".join(filter(each.get, each)) for each in found) == expected


@pytest.mark.parametrize(
    ("code", "status"),
    [
        (0, "error"),
        (10, "unsolvable"),
        (11, "unsolvable"),
        (12, "gave-up"),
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
def test_exit_codes_without_a_plan(code, status):
    outcome = result_from_reply({"exit": code}, "", stopped=False)
    assert (
        classify(
            LevelContext(PAIR), next(load_preset("blind").stages()), Limits(0), "", outcome
        ).status
        == status
    )


@pytest.mark.parametrize("code", [31, 33, 34, 36])
def test_exit_codes_that_refuse_the_job(code):
    log = "[t=0s] done reading input!\nNot with axioms!\nTerminating.\n"
    with pytest.raises(ConfigError, match=r"^Not with axioms!$"):
        result_from_reply({"exit": code}, log, stopped=False)


@pytest.mark.slow
def test_a_time_out_says_how_far_it_got():
    one_by_one = preset(search="eager_greedy([goalcount()])", time_limit=2)
    result = solve(ENDLESS, one_by_one)
    assert result.status is Status.TIMEOUT
    assert re.search(r"at least [\d,]+ states, at best [1-5] of 6 boxes", result.message)
