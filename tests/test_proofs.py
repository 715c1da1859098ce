"""Search strings drawn from a grammar, in every domain: each claim must agree with brute force."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translator.errors import ConfigError
from translator.formulations import BUILTIN_DOMAINS
from translator.solving.api import solve
from translator.solving.result import Status

from .boards import PAIR
from .brute_force import fewest, wins
from .helpers import slow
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


def claims_checked(domain, level, search, slack):
    """Solve the level, check each claim against brute force, and return the claims' names."""
    best = fewest(level)
    limit = None if slack is None else max(0, (8 if best is None else best) + slack)
    try:
        result = solve(level, search=search, domain=domain, max_moves=limit, time_limit=1)
    except ConfigError:  # with derived predicates, the planner refuses many heuristics
        return []
    claims = {
        "unsolvable": (result.status is Status.UNSOLVABLE, best is None),
        "none within the bound": (
            result.status is Status.NO_PLAN_WITHIN_BOUND,
            best is None or (limit is not None and best > limit),
        ),
        "fewest moves": (result.optimal, result.moves == best),
        "fewest pushes": (result.fewest_pushes, result.pushes == fewest(level, "pushes")),
        "solved": (result.solved, result.solved and wins(level, result.solution)),
    }
    made = [name for name, (is_claimed, _) in claims.items() if is_claimed]
    assert [name for name in made if not claims[name][1]] == [], search
    return [] if level.is_won else made  # a level that is won already needs no search


@pytest.mark.parametrize("domain", ["step", *(slow(d) for d in BUILTIN_DOMAINS if d != "step")])
def test_no_claim_is_false(domain):
    checked = Counter()

    @settings(max_examples=160)
    @given(levels(), st.integers(0, 2**32).map(Random), st.sampled_from([None, None, -1, -4, 0, 2]))
    def check(level, rng, slack):
        checked.update(claims_checked(domain, level, expand("<start>", rng), slack))

    check()
    # In a domain of pushes, a random limit is seldom below even the fewest pushes.
    checked.update(claims_checked(domain, PAIR, "astar(blind())", slack=-8))
    expected = {"solved"}
    if unit := BUILTIN_DOMAINS[domain].cost_unit:
        expected |= {"unsolvable", "none within the bound", f"fewest {unit}"}
    assert checked.keys() >= expected
    assert checked["solved"] >= 10, checked
