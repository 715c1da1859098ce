"""What one of Fast Downward's search strings guarantees, by its own documentation.

Only strings made wholly of the parts listed here guarantee anything. Any other, even if sound,
merely finds plans. The syntax is near enough to Python's for `ast` to read it.
"""

import ast
import re
from functools import lru_cache
from typing import NamedTuple


class Guarantees(NamedTuple):
    complete: bool = False
    """If it runs out of states, there is no plan."""
    exhaustive: bool = False
    """The same holds under a bound. A greedy search may reach a state only by too long a way."""
    cheapest: bool = False
    """Its plan is a cheapest one."""


# How far an evaluator can be trusted. One that is safe never calls a state hopeless wrongly.
_UNKNOWN, _SAFE, _ADMISSIBLE = range(3)
_ABSTRACTIONS = ("cegar", "cpdbs", "ipdb", "merge_and_shrink", "pdb", "zopdbs")
# Without derived predicates, and with them.
_HEURISTICS = {
    "blind": (_ADMISSIBLE, _ADMISSIBLE),
    "hmax": (_ADMISSIBLE, _SAFE),
    **dict.fromkeys(("hm", "lmcut", *_ABSTRACTIONS), (_ADMISSIBLE, _UNKNOWN)),
    **dict.fromkeys(("add", "ff", "g", "goalcount", "pref"), (_SAFE, _SAFE)),
    **dict.fromkeys(("landmark_sum", "landmark_cost_partitioning"), (_SAFE, _UNKNOWN)),
}
_COMBINATIONS = {"max", "sum", "weight", "const"}
_OPEN_LISTS = {"alt", "epsilon_greedy", "pareto", "single", "tiebreaking", "type_based"}
# Whether each reopens a state when it finds a shorter way there.
_SEARCHES = {"astar": True, "eager_wastar": True, "eager": False, "eager_greedy": False}
_LAZY_SEARCHES = {"lazy", "lazy_greedy", "lazy_wastar"}
# Fast Downward's stubborn sets keep a cheapest plan, so `pruning` is harmless too.
_HARMLESS = {
    *("boost", "continue_on_solve", "description", "epsilon", "max_time", "preferred", "pruning"),
    *("preferred_successors_first", "random_seed", "randomize_successors", "repeat_last"),
    *("state_uniform_selection", "verbosity"),
}
_OPERANDS = {"eval", "evals", "evaluators", "open", "sublists", "value", "w", "weight"}
_LARGEST_WEIGHT = 10_000  # one that overflows would mark dead ends

_Scope = dict[str, int]
"""The variables of `let`, with how far each can be trusted."""


@lru_cache(maxsize=256)
def guarantees(search: str, *, derived: bool) -> Guarantees:
    """`derived` says whether the domain has derived predicates."""
    return _of_search(_parse(search), {}, derived)


def is_anytime(search: str) -> bool:
    return "iterated" in search.lower()


@lru_cache(maxsize=256)
def with_bound(search: str, bound: int, *, derived: bool) -> str:
    """Left as it is if it has its own bound, or if a failure under one would cut it short."""
    node = _parse(search)
    while _name(node) == "let" and isinstance(node, ast.Call) and node.args:
        node = node.args[-1]
    if not isinstance(node, ast.Call) or "bound" in _options(node):
        return search
    if _name(node) == "iterated" and not guarantees(search, derived=derived).exhaustive:
        return search
    text, end = _one_line(search), (node.end_col_offset or 0) - 1
    head = text[:end].rstrip(", ")
    return search if head.endswith("(") else f"{head},bound={min(bound, 2**31 - 2)}{text[end:]}"


def _of_search(node: ast.expr, scope: _Scope, derived: bool) -> Guarantees:
    if not isinstance(node, ast.Call):
        return Guarantees()
    name, options = _name(node), _options(node)
    if name == "let" and len(node.args) == 3:
        variable, value, body = node.args
        return _of_search(body, scope | {_name(variable): _trust(value, scope, derived)}, derived)
    if name == "iterated":
        # It fails just when its first search does. A search that ran out of time fails too.
        phases = node.args[0].elts if node.args and isinstance(node.args[0], ast.List) else []
        is_plain = len(node.args) == 1 and options.keys() <= _HARMLESS
        if not phases or not is_plain or "max_time" in ast.dump(phases[0]):
            return Guarantees()
        return _of_search(phases[0], scope, derived)._replace(cheapest=False)
    if name not in _SEARCHES.keys() | _LAZY_SEARCHES or len(node.args) > 1:
        return Guarantees()

    has_bound = options.pop("bound", None) is not None
    has_real_costs = _name(options.pop("cost_type", ast.Name("normal"))) == "normal"
    reopens = _SEARCHES.get(name, False)
    if "reopen_closed" in options:
        reopens = _name(options.pop("reopen_closed")) == "true" and name in _SEARCHES
    trust = _least_trust(node, options, scope, derived)
    complete = trust >= _SAFE and not has_bound
    return Guarantees(
        complete,
        exhaustive=complete and reopens and has_real_costs,
        cheapest=name == "astar" and trust == _ADMISSIBLE and has_real_costs,
    )


def _trust(node: ast.expr, scope: _Scope, derived: bool) -> int:
    """Of an evaluator, an open list, a weight, or a list of those."""
    name = _name(node)
    if isinstance(node, ast.List):
        return min((_trust(item, scope, derived) for item in node.elts), default=_UNKNOWN)
    if isinstance(node, ast.Constant):
        return _SAFE if type(node.value) is int and node.value <= _LARGEST_WEIGHT else _UNKNOWN
    if isinstance(node, ast.Name) and name in scope:
        return scope[name]
    if name in _HEURISTICS:
        return _HEURISTICS[name][derived]
    if name not in _COMBINATIONS | _OPEN_LISTS or not isinstance(node, ast.Call):
        return _UNKNOWN
    trust = _least_trust(node, _options(node), scope, derived)
    return trust if name == "max" else min(trust, _SAFE)


def _least_trust(call: ast.Call, options: dict[str, ast.expr], scope: _Scope, derived: bool) -> int:
    """Any option that is not known to be harmless, such as `pref_only`, ends all trust."""
    if options.keys() - _HARMLESS - _OPERANDS:
        return _UNKNOWN
    operands = [*call.args, *(options[key] for key in options.keys() & _OPERANDS)]
    return min((_trust(operand, scope, derived) for operand in operands), default=_UNKNOWN)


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
