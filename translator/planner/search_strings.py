"""Reads Fast Downward's search strings, to tell whether a search is complete or optimal.

The tables here follow Fast Downward's documentation. A string with any part that is not listed gets
no guarantee, even if it deserves one. The syntax is near enough to Python's for `ast` to read it.
"""

import ast
import re
from functools import lru_cache
from typing import NamedTuple


class SearchProperties(NamedTuple):
    """What a search is guaranteed to do."""

    complete: bool = False
    """If the search runs out of states, there is no plan."""
    complete_under_bound: bool = False
    """The same holds under a bound. Without reopening, a state may be closed at too high a cost."""
    optimal: bool = False
    """The plan that the search finds has the lowest cost."""


# What an evaluator guarantees. A safe one reports a dead end only for a state that is one.
_UNKNOWN, _SAFE, _ADMISSIBLE = range(3)
_ABSTRACTIONS = ("cegar", "cpdbs", "ipdb", "merge_and_shrink", "pdb", "zopdbs")
# Each heuristic's guarantee without axioms, and with them.
_HEURISTICS = {
    "blind": (_ADMISSIBLE, _ADMISSIBLE),
    "hmax": (_ADMISSIBLE, _SAFE),
    **dict.fromkeys(("hm", "lmcut", *_ABSTRACTIONS), (_ADMISSIBLE, _UNKNOWN)),
    **dict.fromkeys(("add", "ff", "g", "goalcount", "pref"), (_SAFE, _SAFE)),
    **dict.fromkeys(("landmark_sum", "landmark_cost_partitioning"), (_SAFE, _UNKNOWN)),
}
_COMBINATIONS = {"max", "sum", "weight", "const"}
_OPEN_LISTS = {"alt", "epsilon_greedy", "pareto", "single", "tiebreaking", "type_based"}
# Whether each search reopens a closed state when it finds a cheaper path to it.
_SEARCHES = {"astar": True, "eager_wastar": True, "eager": False, "eager_greedy": False}
_LAZY_SEARCHES = {"lazy", "lazy_greedy", "lazy_wastar"}
_RANDOM = {"epsilon_greedy", "pareto", "type_based", *_LAZY_SEARCHES}
# Fast Downward's stubborn sets preserve an optimal plan, so `pruning` is harmless too.
_HARMLESS = {
    *("boost", "continue_on_solve", "description", "epsilon", "max_time", "preferred", "pruning"),
    *("preferred_successors_first", "random_seed", "randomize_successors", "repeat_last"),
    *("state_uniform_selection", "verbosity"),
}
_OPERANDS = {"eval", "evals", "evaluators", "open", "sublists", "value", "w", "weight"}
_LARGEST_WEIGHT = 10_000  # a value that overflows would count as a dead end
KNOWN_NAMES = {*_HEURISTICS, *_COMBINATIONS, *_OPEN_LISTS, *_SEARCHES, *_LAZY_SEARCHES, "iterated"}

_Scope = dict[str, int]
"""The variables of `let`, each with the guarantee of its evaluator."""


@lru_cache(maxsize=256)
def search_properties(search: str, *, has_axioms: bool) -> SearchProperties:
    """Return what a search string guarantees, on a domain with or without axioms."""
    return _properties(_parse(search), {}, has_axioms)


def is_anytime(search: str) -> bool:
    """Return whether the search goes on to look for better plans after its first."""
    return "iterated" in search.lower()


def with_seed(search: str, seed: int) -> str:
    """Give a seed to each part of the search that makes random choices, unless it has its own."""
    text, calls = (
        _one_line(search),
        (n for n in ast.walk(_parse(search)) if isinstance(n, ast.Call)),
    )
    random = (c for c in calls if _name(c) in _RANDOM and "random_seed" not in _options(c))
    for end in sorted((call.end_col_offset or 0 for call in random), reverse=True):
        text = f"{text[: end - 1].rstrip(', ')}, random_seed={seed}{text[end - 1 :]}"
    return text


def heuristics_in(search: str) -> dict[str, str]:
    """Return the text of each heuristic in a search, by its name."""
    text, names = _one_line(search), {*_HEURISTICS, "cea", "cg"} - {"g", "pref"}
    calls = (node for node in ast.walk(_parse(search)) if isinstance(node, ast.Call))
    return {_name(c): text[c.col_offset : c.end_col_offset] for c in calls if _name(c) in names}


@lru_cache(maxsize=256)
def with_bound(search: str, bound: int, *, has_axioms: bool) -> str:
    """Add a bound to the search, unless it has its own, or a bound could end it too early."""
    if (
        _name(_algorithm(search)) == "iterated"
        and not search_properties(search, has_axioms=has_axioms).complete_under_bound
    ):
        return search
    return with_option(search, "bound", min(bound, 2**31 - 2))


def with_option(search: str, name: str, value: float) -> str:
    """Give the search algorithm an option, unless it has that option already."""
    node = _algorithm(search)
    if not isinstance(node, ast.Call) or name in _options(node):
        return search
    text, end = _one_line(search), (node.end_col_offset or 0) - 1
    head = text[:end].rstrip(", ")
    return search if head.endswith("(") else f"{head},{name}={value}{text[end:]}"


def _algorithm(search: str) -> ast.expr:
    """Return the search algorithm itself, inside any `let`."""
    node = _parse(search)
    while _name(node) == "let" and isinstance(node, ast.Call) and node.args:
        node = node.args[-1]
    return node


def _properties(node: ast.expr, scope: _Scope, has_axioms: bool) -> SearchProperties:
    if not isinstance(node, ast.Call):
        return SearchProperties()
    name, options = _name(node), _options(node)
    if name == "let" and len(node.args) == 3:
        variable, value, body = node.args
        return _properties(
            body, scope | {_name(variable): _guarantee(value, scope, has_axioms)}, has_axioms
        )
    if name == "iterated":
        # It fails exactly when its first search does, and running out of time counts as failing.
        phases = node.args[0].elts if node.args and isinstance(node.args[0], ast.List) else []
        is_plain = len(node.args) == 1 and options.keys() <= _HARMLESS
        if not phases or not is_plain or "max_time" in ast.dump(phases[0]):
            return SearchProperties()
        return _properties(phases[0], scope, has_axioms)._replace(optimal=False)
    if name not in _SEARCHES.keys() | _LAZY_SEARCHES or len(node.args) > 1:
        return SearchProperties()

    has_bound = options.pop("bound", None) is not None
    has_real_costs = _name(options.pop("cost_type", ast.Name("normal"))) == "normal"
    reopens = _SEARCHES.get(name, False)
    if "reopen_closed" in options:
        reopens = _name(options.pop("reopen_closed")) == "true" and name in _SEARCHES
    guarantee = _weakest_guarantee(node, options, scope, has_axioms)
    complete = guarantee >= _SAFE and not has_bound
    return SearchProperties(
        complete,
        complete_under_bound=complete and reopens and has_real_costs,
        optimal=name == "astar" and guarantee == _ADMISSIBLE and has_real_costs,
    )


def _guarantee(node: ast.expr, scope: _Scope, has_axioms: bool) -> int:
    """Return the guarantee of an evaluator, an open list, a weight, or a list of those."""
    name = _name(node)
    if isinstance(node, ast.List):
        return min((_guarantee(item, scope, has_axioms) for item in node.elts), default=_UNKNOWN)
    if isinstance(node, ast.Constant):
        return _SAFE if type(node.value) is int and node.value <= _LARGEST_WEIGHT else _UNKNOWN
    if isinstance(node, ast.Name) and name in scope:
        return scope[name]
    if name in _HEURISTICS:
        return _HEURISTICS[name][has_axioms]
    if name not in _COMBINATIONS | _OPEN_LISTS or not isinstance(node, ast.Call):
        return _UNKNOWN
    guarantee = _weakest_guarantee(node, _options(node), scope, has_axioms)
    return guarantee if name == "max" else min(guarantee, _SAFE)


def _weakest_guarantee(
    call: ast.Call, options: dict[str, ast.expr], scope: _Scope, has_axioms: bool
) -> int:
    """Return the operands' weakest guarantee, or none if an option such as `pref_only` is set."""
    if options.keys() - _HARMLESS - _OPERANDS:
        return _UNKNOWN
    operands = [*call.args, *(options[key] for key in options.keys() & _OPERANDS)]
    return min((_guarantee(operand, scope, has_axioms) for operand in operands), default=_UNKNOWN)


def _one_line(search: str) -> str:
    return " ".join(search.split())


def _parse(search: str) -> ast.expr:
    # A number such as 10K becomes the imaginary 10j, which Python can read.
    text = re.sub(r"(?<![\w.])(\d+)[kmg]\b", r"\1j", _one_line(search).lower())
    try:
        return ast.parse(text if text.isascii() else "None", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Constant(None)


def _name(node: ast.expr) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return node.id if isinstance(node, ast.Name) else ""


def _options(call: ast.Call) -> dict[str, ast.expr]:
    return {str(option.arg): option.value for option in call.keywords}
