"""Search strings drawn from a grammar, in every domain: each claim must agree with brute force."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translator import ConfigError, Status, load_preset, solve
from translator.config.adjust import with_one_stage
from translator.formulations import FORMULATIONS

from .brute_force import fewest
from .strategies import levels

# In each rule, <name> stands for one of that rule's choices. A choice that is repeated is likelier.
GRAMMAR = {
    "start": ["<search>"] * 3 + ["let(h, <h>, astar(h<options>))", "let(blind, <h>, <search>)"],
    "search": ["astar(<h><eager>)"] * 4
    + [
        "eager_wastar([<h>], w=<weight><reopen><eager>)",
        "eager_greedy([<h>, <h>]<eager>)",
        "eager(<open><reopen>, preferred=[ff()]<eager>)",
        "lazy(<open><reopen><options>)",
        "lazy_wastar([<h>], w=<weight><options>)",
        "ehc(<h><options>)",
        "iterated([<search>]<options>)",
        "iterated([<search>, <search>]<passing><options>)",
    ],
    "h": [
        *(
            "blind",
            "blind()",
            "hmax()",
            "hm(1)",
            "lmcut()",
            "pdb(greedy(1K))",
            "cegar()",
        ),
        *("goalcount()", "ff()", "add()", "cg()", "cea()", "landmark_sum(lm_rhw())"),
        *("max([<h>, <h>])", "sum([<h>, g()])", "weight(<h>, <weight>)", "const(<weight>)"),
    ],
    "weight": ["0", "1", "3", "50", "infinity"],
    "open": [
        *("single(<h>)", "single(<h>, pref_only=true)", "alt([<open>, <open>])"),
        *("pareto([<h>, g()])", "type_based([<h>, g()])", "tiebreaking([<h>, <h>])"),
    ],
    "reopen": ["", ", reopen_closed=true", ", reopen_closed=false"],
    "passing": ["", ", pass_bound=false", ", continue_on_solve=false"],
    "eager": ["<options>"] * 3 + [", pruning=atom_centric_stubborn_sets()<options>"],
    "options": [""] * 5
    + [", max_time=0", ", bound=3", ", cost_type=one", ", cost_type=plusone", ", verbosity=silent"],
}


def expand(text, rng):
    while "<" in text:
        before, _, rest = text.partition("<")
        name, _, after = rest.partition(">")
        text = before + rng.choice(GRAMMAR[name]) + after
    return text


@pytest.mark.parametrize("domain", FORMULATIONS)
@settings(max_examples=3 * settings.default.max_examples)
@given(levels(), st.randoms(use_true_random=True), st.sampled_from([None, None, -1, 0, 2]))
def test_no_claim_is_false(domain, level, rng, slack):
    search, best = expand("<start>", rng), fewest(level)
    limit = None if slack is None else max(0, (8 if best is None else best) + slack)
    chosen = with_one_stage(load_preset("blind"), search, None, domain)
    with suppress(ConfigError):  # the planner refuses much, with derived predicates
        result = solve(level, replace(chosen, max_moves=limit), time_limit=1)
        if result.status is Status.UNSOLVABLE:
            assert best is None, search
        if result.status is Status.NO_PLAN_WITHIN_BOUND:
            assert best is None or best > limit, search
        if result.optimal:
            assert result.moves == best, search
        if result.fewest_pushes:
            assert result.pushes == fewest(level, "pushes"), search
