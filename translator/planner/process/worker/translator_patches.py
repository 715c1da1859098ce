"""Monkey patches that make Fast Downward's translator faster on the built-in domains.

There are two. `_DomainCache` keeps the work that is the same for every problem of a domain, and
`_translate_operator` takes a shortcut for STRIPS actions. Neither changes the translated task,
which tests/test_translator.py checks byte for byte on random boards.

A user's domain is never patched, since the cache assumes what only the built-in domains promise:
every fact is well typed, and the goal is a conjunction of literals. Any other goal makes the
translator add an axiom to the domain, which would spoil the cached one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import combinations, count
from typing import Any

from fast_downward.translate import invariant_finder, main, options, pddl, sas_tasks, split_rules
from fast_downward.translate.pddl_parser import parsing_functions

_PREDICATES = 6  # where the parsed domain has its predicates by name
_stock_parse_domain = parsing_functions.parse_domain_pddl
_stock_translate_operator = main.translate_strips_operator
_stock_instantiate = pddl.Action.instantiate
_stock_split_rule = split_rules.split_rule
_stock_find_invariants = invariant_finder.find_invariants


@contextmanager
def patched(domain: str, flags: tuple[str, ...]) -> Iterator[None]:
    """Patch the translator for one problem of this domain, and restore it afterwards."""
    cache = _cache_for(domain, flags)
    patches = (
        (parsing_functions, "parse_domain_pddl", cache.parse_domain),
        (split_rules, "split_rule", cache.split_rule),
        (invariant_finder, "find_invariants", cache.find_invariants),
        (pddl.Action, "instantiate", lambda *arguments: cache.instantiate(*arguments)),
        (main, "translate_strips_operator", _translate_operator),
    )
    originals = [(module, name, getattr(module, name)) for module, name, _ in patches]
    try:
        for module, name, patch in patches:
            setattr(module, name, patch)
        yield
    except BaseException:
        _cache_for.cache_clear()  # the cached domain may be half normalised
        raise
    finally:
        for module, name, original in originals:
            setattr(module, name, original)


class _DomainCache:
    """Remembers what the translator has worked out from one domain."""

    def __init__(self) -> None:
        self._parsed: tuple[Any, ...] = ()
        self._rule_names = (f"p${number}" for number in count())
        self._rules: dict[Any, Any] = {}
        self._invariants: dict[Any, Any] = {}
        self._ground_actions = lru_cache(maxsize=2000)(_atoms_and_cache)

    def parse_domain(self, context: Any, domain: Any) -> tuple[Any, ...]:
        """Parse the domain once."""
        self._parsed = self._parsed or tuple(_stock_parse_domain(context, domain))
        return self._parsed

    def split_rule(self, rule: Any, _names: Iterator[str]) -> Any:
        """Split each Datalog rule of the reachability analysis into binary joins, only once."""
        if rule.effect.predicate == "@goal-reachable":  # this rule differs for each problem
            return _stock_split_rule(rule, self._rule_names)
        key = (rule.effect, *rule.conditions)
        if key not in self._rules:
            # In a well-typed problem, a predicate's arguments need no second check of their types.
            predicates = self._parsed[_PREDICATES]
            implied = {
                (f"type@{parameter.type_name}", (argument,))
                for atom in rule.conditions
                if atom.predicate in predicates and atom.predicate != "="
                for parameter, argument in zip(
                    predicates[atom.predicate].arguments, atom.args, strict=True
                )
            }
            rule.conditions = [c for c in rule.conditions if (c.predicate, c.args) not in implied]
            self._rules[key] = _stock_split_rule(rule, self._rule_names)
        return self._rules[key]

    def find_invariants(self, task: Any, ground_arguments: Any) -> Any:
        """Synthesise invariants again only if other action parameters can be equal now."""
        key = tuple(
            any(arguments[i] == arguments[j] for arguments in ground_arguments[action])
            for action in task.actions
            for i, j in combinations(range(len(action.parameters)), 2)
        )
        if key not in self._invariants:
            self._invariants[key] = list(_stock_find_invariants(task, ground_arguments))
        return self._invariants[key]

    def instantiate(self, action: Any, objects: dict[str, str], *problem: Any) -> Any:
        """Ground a STRIPS action again only if its static atoms differ in this problem."""
        atoms, results = self._ground_actions(action, tuple(objects.items()))
        if not atoms:
            return _stock_instantiate(action, objects, *problem)
        init, _, fluents, _, metric = problem
        key = (static := atoms - fluents), static & init, metric
        if key not in results:
            results[key] = _stock_instantiate(action, objects, *problem)
        return results[key]


def _atoms_and_cache(
    action: Any, objects: tuple[Any, ...]
) -> tuple[frozenset[Any], dict[Any, Any]]:
    """Return a ground action's atoms, or none unless it is STRIPS, and a cache for its results."""
    is_strips = isinstance(action.precondition, pddl.Conjunction) and not action.cost
    if not is_strips or any(e.parameters or e.condition != pddl.Truth() for e in action.effects):
        return frozenset(), {}
    literals = [*action.precondition.parts, *(effect.literal for effect in action.effects)]
    return frozenset(each.rename_variables(dict(objects)).positive() for each in literals), {}


@lru_cache(maxsize=8)
def _cache_for(_domain: str, _flags: tuple[str, ...]) -> _DomainCache:
    return _DomainCache()


def _translate_operator(action: Any, values: Any, ranges: Any, mutexes: Any, *rest: Any) -> Any:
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
