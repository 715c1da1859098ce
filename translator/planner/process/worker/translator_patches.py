"""Monkey patches that make Fast Downward's translator faster on the built-in domains.

For every problem, the translator repeats work that depends only on the domain. These patches
cache that work, and switch off its timers. They never change the translated task, which
tests/test_translator.py checks byte for byte on random boards.

They are never applied to a user's domain, since they assume what only the built-in domains
promise: every fact is well typed, and the goal is a conjunction of literals. Any other goal makes
the translator add an axiom to the domain, which would spoil the cached one.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from itertools import combinations, count
from typing import Any

from fast_downward.translate import invariant_finder, split_rules, timers
from fast_downward.translate.pddl_parser import parsing_functions

_PREDICATES = 6  # where the parsed domain has its predicates by name
_stock_parse_domain = parsing_functions.parse_domain_pddl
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
        (timers, "timing", lambda *_, **__: nullcontext()),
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

    def parse_domain(self, context: Any, domain: Any) -> tuple[Any, ...]:
        """Parse the domain once."""
        self._parsed = self._parsed or tuple(_stock_parse_domain(context, domain))
        return self._parsed

    def split_rule(self, rule: Any, _names: Iterator[str]) -> Any:
        """Split each Datalog rule of the reachability analysis into binary joins once."""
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


@lru_cache(maxsize=8)
def _cache_for(_domain: str, _flags: tuple[str, ...]) -> _DomainCache:
    return _DomainCache()
