"""Every domain and pruning rule against brute force, on random small boards."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from translator import Replay
from translator.deadlocks.pruning import PruningRule
from translator.formulations import BUILTIN_DOMAINS
from translator.solving.api import solve
from translator.solving.result import Status

from .boards import (
    FROZEN_ON_TARGETS,
    JAMMED,
    STUCK,
    WALLED_IN_OFF_TARGET,
    WALLED_IN_ON_TARGET,
    WON,
)
from .brute_force import fewest, wins
from .strategies import levels


def _cases():
    for name, domain in BUILTIN_DOMAINS.items():
        alone = {rule.value: {rule} for rule in PruningRule if rule in domain.pruning_rules}
        for label, rules in ({"none": set()} | alone | {"all": domain.pruning_rules}).items():
            yield pytest.param(name, [rule.value for rule in rules], id=f"{name}-{label}")


@pytest.mark.parametrize(("domain", "rules"), list(_cases()))
@given(level=levels())
@example(level=WON)
@example(level=STUCK)
@example(level=JAMMED)
@example(level=WALLED_IN_ON_TARGET)
@example(level=WALLED_IN_OFF_TARGET)
@example(level=FROZEN_ON_TARGETS)
def test_the_verdict_and_the_fewest_agree_with_brute_force(domain, rules, level):
    result = solve(level, {"domain": domain, "search": "astar(blind())", "pruning": rules})
    counted = BUILTIN_DOMAINS[domain].cost_unit
    expected = fewest(level, counted or "moves")
    if expected is None:
        assert result.status is (Status.UNSOLVABLE if counted else Status.GAVE_UP)
        return
    assert wins(level, result.solution)
    if counted:
        assert getattr(result, counted) == expected
    proved = result.optimal, result.fewest_pushes
    assert level.is_won or proved == (counted == "moves", counted == "pushes")


@pytest.mark.parametrize("domain", BUILTIN_DOMAINS)
@given(level=levels())
def test_a_replay_gives_each_move_to_exactly_one_action(domain, level):
    result = solve(level, domain=domain)
    if result.solution:
        steps = Replay(level, result).data()["steps"]
        assert [step["action"] for step in steps] == [
            a.replace(" )", ")") for a in result.origin.plan
        ]
        moves = sorted(move for step in steps for move in range(step["from"], step["to"]))
        assert moves == list(range(result.moves))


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
        assert result.status.proves_no_plan
    else:
        assert result.status is Status.NO_PLAN_WITHIN_BOUND


@settings(max_examples=20)
@given(level=levels())
def test_shortening_a_plan_of_pushes_ends_at_the_fewest_moves(level):
    by_pushes = {"domain": "push", "search": "eager_greedy([goalcount()])"}
    result = solve(level, {"extends": "auto", "stages": [by_pushes]})
    assert result.moves == fewest(level)
    assert result.optimal == result.solved
