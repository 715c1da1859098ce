"""Says in plain words why Fast Downward refused a search string."""

import re
from difflib import get_close_matches

from .search_strings import KNOWN_NAMES

_PLAINLY = {
    r"No feature defined for \w+ '(?P<name>\w+)'": "no search or heuristic is called {name!r}",
    r"token\(s\) required": "it ends too early; a closing ) or ] may be missing",
    r"unparsed tokens: (?P<rest>.+)": "it goes on after its last closing bracket, with {rest!r}",
    r"Unable to recognize next token": "it has a character that cannot be part of a search",
    r"Got token|Read unexpected token": "a comma or a bracket is missing or out of place",
    r"Missing argument is mandatory": "an argument is missing, like the heuristic in astar(ff())",
    r"as a search algorithm": "it names no search; put a heuristic into one, as in astar(lmcut())",
    r"'symbol' to type 'Evaluator'": "a heuristic needs brackets after its name, as in lmcut()",
    r"to type 'list of": "a list is needed, in square brackets, as in eager_greedy([ff()])",
    r"Cannot convert from type '.*' to type '(?P<type>.*)'": (
        "an argument is of the wrong kind, where Fast Downward wants the type {type}"
    ),
    r"Unknown keyword argument: (?P<option>\w+) .* are: (?P<known>.*)": (
        "there is no option {option!r}; the choices are: {known}"
    ),
    r"Invalid enum value: (?P<value>\w+) Options: (?P<known>.*)": (
        "{value!r} is no value of that option; the choices are: {known}"
    ),
}
_DEPRECATED = {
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


def explained(refusal: str, search: str) -> str:
    """Return a refusal in plain words, with a hint if the search is for an older Fast Downward."""
    for pattern, text in _PLAINLY.items():
        if found := re.search(pattern, refusal):
            near = get_close_matches(found.groupdict().get("name", ""), KNOWN_NAMES, 1)
            ending = f"; did you mean {near[0]!r}?" if near else "."
            refusal = text.format(**found.groupdict()) + ending
            break
    hints = [hint for pattern, hint in _DEPRECATED.items() if re.search(pattern, search.lower())]
    if not hints:
        return refusal
    return f"{refusal} Hint: this syntax is for an older Fast Downward. Now {'; '.join(hints)}"
