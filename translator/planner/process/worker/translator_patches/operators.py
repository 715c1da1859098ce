"""A patch that encodes a STRIPS action as a SAS+ operator without the general case analysis."""

from typing import Any

from fast_downward.translate import main, options, sas_tasks

_stock_translate_operator = main.translate_strips_operator


def translate_operator(action: Any, values: Any, ranges: Any, mutexes: Any, *rest: Any) -> Any:
    """Encode a ground action directly as one SAS+ operator, or else leave it to the translator.

    The direct way needs each atom to be one value of one variable, and no conditional effect.
    """
    is_simple = not options.get_options().add_implied_preconditions
    required: dict[int, int] = {}
    mutex_groups = []
    for literal in action.precondition:
        (variable, value), *others = values[literal.positive()]
        if literal.negated:  # only a binary variable has a single value for "not this atom"
            is_simple, value = is_simple and ranges[variable] == 2, 1
        else:
            mutex_groups += [group for group, _ in mutexes[literal]]
        is_simple &= not others and required.setdefault(variable, value) == value
    assigned: dict[int, int] = {}
    for condition, atom in action.add_effects:
        (variable, value), *others = values[atom]
        is_simple &= not (condition or others) and assigned.setdefault(variable, value) == value
    for condition, atom in action.del_effects:
        (variable, value), *others = values[atom]
        is_unconditional = ranges[variable] == 2 or required.get(variable) == value
        is_simple &= is_unconditional and not (condition or others)
        assigned.setdefault(variable, ranges[variable] - 1)  # the last value is "none of those"
    effects = [
        (variable, required.pop(variable, -1), value, ())
        for variable, value in assigned.items()
        if required.get(variable) != value
    ]
    if is_simple and effects and len(set(mutex_groups)) == len(mutex_groups):
        return [sas_tasks.SASOperator(action.name, required.items(), effects, action.cost)]
    return _stock_translate_operator(action, values, ranges, mutexes, *rest)
