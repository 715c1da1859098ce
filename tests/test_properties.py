"""Every domain and pruning rule against brute force, on random small boards."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from translator import Status, load_preset, solve
from translator.analysis.pruning import Rule
from translator.config.adjust import with_one_stage
from translator.formulations import FORMULATIONS

from .boards import JAMMED, STUCK, WON, board
from .brute_force import fewest, wins
from .strategies import levels

WALLED_IN_ON_TARGET = board("########|#@$.#*##|########")
WALLED_IN_OFF_TARGET = board("#########|#@$.#$.##|#########")
FROZEN_ON_TARGETS = board("######|#@   #|# **$#|# ** #|#   .#|######")


def _cases():
    for name, formulation in FORMULATIONS.items():
        if not formulation.counts:
            continue  # test_pack.py
        alone = {rule.value: {rule} for rule in Rule if rule in formulation.rules}
        for label, rules in ({"none": set()} | alone | {"all": formulation.rules}).items():
            yield pytest.param(name, frozenset(rules), id=f"{name}-{label}")


@pytest.mark.parametrize(("domain", "rules"), list(_cases()))
@given(level=levels())
@example(level=WON)
@example(level=STUCK)
@example(level=JAMMED)
@example(level=WALLED_IN_ON_TARGET)
@example(level=WALLED_IN_OFF_TARGET)
@example(level=FROZEN_ON_TARGETS)
def test_the_verdict_and_the_fewest_agree_with_brute_force(domain, rules, level):
    blind = with_one_stage(load_preset("blind"), "astar(blind())", None, domain)
    result, counted = solve(level, blind.with_pruning(rules)), FORMULATIONS[domain].counts
    expected = fewest(level, counted)
    assert result.status is (Status.UNSOLVABLE if expected is None else Status.SOLVED)
    assert getattr(result, counted) == expected
    if result.solved:
        assert wins(level, result.solution)
        assert result.optimal if counted == "moves" else result.fewest_pushes


@pytest.mark.parametrize("name", ["course", "first", "auto", "optimal", "anytime"])
@given(level=levels(), slack=st.integers(-2, 2))
def test_a_limit_on_moves_is_met_whenever_it_can_be(name, level, slack):
    best = fewest(level)
    limit = max(0, (10 if best is None else best) + slack)
    result = solve(level, name, max_moves=limit)
    if best is not None and best <= limit:
        assert result.solved
        assert best <= result.moves <= limit
    elif best is None:
        assert result.status.is_disproof
    else:
        assert result.status is Status.NO_PLAN_WITHIN_BOUND


@settings(max_examples=20)
@given(level=levels())
def test_shortening_a_plan_of_pushes_ends_at_the_fewest_moves(level):
    auto = load_preset("auto")
    result = solve(level, replace(auto, rounds=auto.rounds[1:]))
    assert result.moves == fewest(level)
    assert result.optimal == result.solved
