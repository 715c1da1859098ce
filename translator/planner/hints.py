"""What to write today, for a search string that was written for an older Fast Downward."""

import re

_RETIRED = {
    r"\btransform\s*=|\badapt_costs\b|\bno_transform\b": (
        "heuristics take no transform; for ff(transform=adapt_costs(one)), write "
        "eval_modify_costs(ff(), cost_type=one)"
    ),
    r"\b(ff|add|cea|cg|hmax|lmcut|blind|goalcount)\([^()]*\bcost_type\s*=": (
        "heuristics take no cost_type; write eval_modify_costs(ff(), cost_type=one)"
    ),
    r"\blmcount\b": "lmcount is landmark_sum, or landmark_cost_partitioning if admissible",
    r"\breasonable_orders\s*=": "write lm_reasonable_orders_hps(lm_rhw()) for reasonable_orders",
    r"\bonly_causal_landmarks\s*=": "only_causal_landmarks is gone; leave it out",
    r"\bmpd\s*=": "astar takes lazy_evaluator in place of mpd",
    r"\bcontinue_on_fail\s*=": "continue_on_fail is gone; leave it out",
    r"--(heuristic|evaluator|landmarks)\b": "name a heuristic with let(h, ff(), eager_greedy([h]))",
}


def for_older_syntax(search: str) -> str:
    """The end of a message about a search that was refused, or nothing."""
    hints = [hint for pattern, hint in _RETIRED.items() if re.search(pattern, search.lower())]
    return f" Hint: that is for an older Fast Downward. Now {'; '.join(hints)}" if hints else ""
