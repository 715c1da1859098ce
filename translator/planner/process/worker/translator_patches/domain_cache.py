"""A patch that keeps the translator's work that is the same for every problem of a domain."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, count
from typing import Any

from fast_downward.translate import invariant_finder, pddl, split_rules
from fast_downward.translate.pddl_parser import parsing_functions

_PREDICATES = 6  # where the parsed domain has its predicates by name
_stock_parse_domain = parsing_functions.parse_domain_pddl
_stock_instantiate = pddl.Action.instantiate
_stock_split_rule = split_rules.split_rule
_stock_find_invariants = invariant_finder.find_invariants


class DomainCache:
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
def cache_for(_domain: str, _flags: tuple[str, ...]) -> DomainCache:
    """Return the cache of a domain that is translated with these options."""
    return DomainCache()
