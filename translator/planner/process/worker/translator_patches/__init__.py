"""Monkey patches that make Fast Downward's translator faster on the built-in domains.

There are three: `domain_cache`, `operators`, and `axioms` with `datalog`. None changes the
translated task, which tests/test_translator.py checks byte for byte on random boards.

A user's domain is never patched, since the patches assume what only the built-in domains promise:
every fact is well typed, and the goal is a conjunction of literals. Any other goal makes the
translator add an axiom to the domain, which would spoil the cached one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fast_downward.translate import (
    axiom_rules,
    instantiate,
    invariant_finder,
    main,
    options,
    pddl,
    split_rules,
)
from fast_downward.translate.pddl_parser import parsing_functions

from .axioms import NumberedAxioms
from .domain_cache import cache_for
from .operators import translate_operator


@contextmanager
def patched(domain: str, flags: tuple[str, ...]) -> Iterator[None]:
    """Patch the translator for one problem of this domain, and restore it afterwards."""
    cache = cache_for(domain, flags)
    patches: list[tuple[Any, str, Any]] = [
        (parsing_functions, "parse_domain_pddl", cache.parse_domain),
        (split_rules, "split_rule", cache.split_rule),
        (invariant_finder, "find_invariants", cache.find_invariants),
        (pddl.Action, "instantiate", lambda *arguments: cache.instantiate(*arguments)),
        (main, "translate_strips_operator", translate_operator),
    ]
    if options.get_options().invariant_generation_max_candidates == 0:  # all variables are binary
        axioms = NumberedAxioms()
        patches += [
            (instantiate, "explore", axioms.explore),
            (axiom_rules, "handle_axioms", axioms.simplify_and_stratify),
            (main, "translate_strips_axioms", axioms.translate),
        ]
    originals = [(module, name, getattr(module, name)) for module, name, _ in patches]
    try:
        for module, name, patch in patches:
            setattr(module, name, patch)
        yield
    except BaseException:
        cache_for.cache_clear()  # the cached domain may be half normalised
        raise
    finally:
        for module, name, original in originals:
            setattr(module, name, original)
