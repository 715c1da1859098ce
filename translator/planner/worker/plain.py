"""Short ways through the translator for plain actions: those with no conditional effect.

Anything else, and any doubtful case, goes the translator's own way.
"""

from functools import lru_cache
from typing import Any

from fast_downward.translate import main, options, pddl, sas_tasks

_instantiate, _translate = pddl.Action.instantiate, main.translate_strips_operator


def instantiate(action: Any, objects: dict[str, str], *problem: Any) -> Any:
    """A ground action depends only on which of its atoms never change, and which of those hold."""
    atoms, results = _memo(action, tuple(objects.items()))
    if not atoms:
        return _instantiate(action, objects, *problem)
    init, _, fluents, _, metric = problem
    case = (fixed := atoms - fluents), fixed & init, metric
    if case not in results:
        results[case] = _instantiate(action, objects, *problem)
    return results[case]


@lru_cache(maxsize=2000)
def _memo(action: Any, objects: tuple[Any, ...]) -> tuple[frozenset[Any], dict[Any, Any]]:
    is_plain = isinstance(action.precondition, pddl.Conjunction) and not action.cost
    if not is_plain or any(e.parameters or e.condition != pddl.Truth() for e in action.effects):
        return frozenset(), {}
    literals = [*action.precondition.parts, *(effect.literal for effect in action.effects)]
    return frozenset(each.rename_variables(dict(objects)).positive() for each in literals), {}


def translate(action: Any, values: Any, ranges: list[int], mutexes: Any, *rest: Any) -> Any:
    """A ground action as a list of the search program's operators."""
    is_plain = not options.get_options().add_implied_preconditions
    before: dict[int, int] = {}
    groups = []
    for literal in action.precondition:
        (variable, value), *more = values[literal.positive()]
        if literal.negated:
            is_plain, value = is_plain and ranges[variable] == 2, 1
        else:
            groups += [group for group, _ in mutexes[literal]]
        is_plain &= not more and before.setdefault(variable, value) == value
    after: dict[int, int] = {}
    for condition, atom in action.add_effects:
        (variable, value), *more = values[atom]
        is_plain &= not (condition or more) and after.setdefault(variable, value) == value
    for condition, atom in action.del_effects:
        (variable, value), *more = values[atom]
        is_known = ranges[variable] == 2 or before.get(variable) == value
        is_plain &= is_known and not (condition or more)
        after.setdefault(variable, ranges[variable] - 1)
    changes = [(v, before.pop(v, -1), new, ()) for v, new in after.items() if before.get(v) != new]
    if is_plain and changes and len(set(groups)) == len(groups):
        return [sas_tasks.SASOperator(action.name, before.items(), changes, action.cost)]
    return _translate(action, values, ranges, mutexes, *rest)
