"""What can be told from one of Fast Downward's search strings.

A proof is claimed only for strings made wholly of parts known to keep it. Anything else,
even if sound, merely finds plans.
"""

import re
from functools import lru_cache

_LET = re.compile(r"let\((\w+),")
_ADMISSIBLE = frozenset(
    """
    blind hmax hm lmcut cegar goals landmarks original max
    pdb cpdbs ipdb zopdbs greedy systematic hillclimbing genetic manual_pattern manual_patterns
    cegar_pattern disjoint_cegar multiple_cegar random_pattern random_patterns
    merge_and_shrink merge_precomputed merge_sccs merge_stateless linear score_based_filtering
    dfp goal_relevance sf_miasm single_random total_order exact
    shrink_bisimulation shrink_fh shrink_random
    topological reverse_level new_to_old infinity true false silent normal null
    """.split()  # noqa: SIM905 - a list literal would take a screen
)
# These may overestimate, but never call a state hopeless wrongly.
_SAFE = _ADMISSIBLE - {"false"} | {"goalcount", "ff", "add", "sum", "weight", "const"}
_NEED_NO_BRACKETS = {"add", "cea", "cg", "const", "ff", "g", "goalcount", "pref"}


@lru_cache(maxsize=256)
def is_optimal(search: str) -> bool:
    """A* with an admissible heuristic."""
    return _is_made_of(search, "astar", _ADMISSIBLE)


@lru_cache(maxsize=256)
def is_exhaustive(search: str) -> bool:
    """Whether it misses no plan under a bound.

    A greedy search can reach a state by a long way, never look at it again, and so run out of
    states although there is a plan. These searches reopen a state when they find a shorter way.
    """
    return is_optimal(search) or _is_made_of(search, "eager_wastar", _SAFE)


@lru_cache(maxsize=256)
def is_anytime(search: str) -> bool:
    return _algorithm(search)[0].startswith("iterated(")


def has_bound(search: str) -> bool:
    return bool(re.search(r"\bbound\s*=", search, re.IGNORECASE))


@lru_cache(maxsize=256)
def with_bound(search: str, bound: int) -> str:
    """A search that has its own bound, or that cannot be parsed, is left as it is."""
    algorithm, variables = _algorithm(search)
    closing = ")" * (len(variables) + 1)
    text = _compact(search)
    is_balanced = text.count("(") == text.count(")") and text.endswith(closing)
    if has_bound(algorithm) or not is_balanced or re.match(r"\w+\(\)", algorithm):
        return search
    return f"{text.removesuffix(closing)},bound={min(bound, 2**31 - 2)}{closing}"


def _compact(search: str) -> str:
    return "".join(search.split())


def _algorithm(search: str) -> tuple[str, list[str]]:
    """The text from the search algorithm on, and the variables of the `let`s around it."""
    text, variables = _compact(search).lower(), []
    while let := _LET.match(text):
        variables.append(let[1])
        depth = 0
        for position in range(let.end(), len(text)):
            depth += (text[position] in "([") - (text[position] in ")]")
            if depth == 0 and text[position] == ",":
                text = text[position + 1 :]
                break
        else:
            break
    return text, variables


def _is_made_of(search: str, algorithm: str, parts: frozenset[str]) -> bool:
    innermost, variables = _algorithm(search)
    text = re.sub(r"let\(\w+,", "(", _compact(search).lower())
    words = set(re.findall(r"\b[a-z_]\w*\b(?!=)", text))
    # A variable must not excuse a heuristic of the same name, as in let(ff, ff(), astar(ff)).
    excused = set(variables) - _NEED_NO_BRACKETS - set(re.findall(r"(\w+)\(", text))
    return innermost.startswith(f"{algorithm}(") and words <= parts | excused | {algorithm}
