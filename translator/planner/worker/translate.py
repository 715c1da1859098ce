"""Fast Downward's translator, kept warm.

Run as a program, it does much for each problem that depends only on the domain. Here that is
done once. The output is the same to the byte, which tests/test_translator.py checks.
"""

import io
from collections.abc import Iterator
from contextlib import nullcontext
from functools import lru_cache
from itertools import combinations, count
from typing import Any

from fast_downward.translate import (
    invariant_finder,
    main,
    normalize,
    options,
    pddl,
    split_rules,
    timers,
)
from fast_downward.translate.pddl_parser import ParseError, lisp_parser, parsing_functions

from . import plain
from .protocol import DOMAIN_FILE, PROBLEM_FILE, Exit, RefusedError

_parse_domain = parsing_functions.parse_domain_pddl
_split_rule = split_rules.split_rule
_find_invariants = invariant_finder.find_invariants
pddl.Action.instantiate, main.translate_strips_operator = plain.instantiate, plain.translate


class _Domain:
    """A parsed domain, with memos of what the translator works out from it."""

    def __init__(self, text: str) -> None:
        self._nested = lisp_parser.parse_nested_list(text.splitlines())
        self._parsed = tuple(_parse_domain(parsing_functions.Context(), self._nested))
        self._predicates = self._parsed[6]
        self._rule_names = (f"p${number}" for number in count())
        self._rules: dict[Any, Any] = {}
        self._invariants: dict[Any, Any] = {}

    def translate(self, problem: str) -> Any:
        parsing_functions.parse_domain_pddl = lambda *_: self._parsed
        split_rules.split_rule = self._split_rule
        invariant_finder.find_invariants = self._find_invariants
        nested = lisp_parser.parse_nested_list(problem.splitlines())
        task = parsing_functions.parse_task(self._nested, nested)
        normalize.normalize(task)
        return main.pddl_to_sas(task)

    def _split_rule(self, rule: Any, _: Iterator[str]) -> Any:
        """Turn a rule of the reachability analysis into binary joins."""
        if rule.effect.predicate == "@goal-reachable":
            return _split_rule(rule, self._rule_names)
        key = (rule.effect, *rule.conditions)
        if key not in self._rules:
            # Joining with a type adds nothing where a predicate implies it.
            implied = {
                (f"type@{parameter.type_name}", (argument,))
                for atom in rule.conditions
                if atom.predicate in self._predicates and atom.predicate != "="
                for parameter, argument in zip(
                    self._predicates[atom.predicate].arguments, atom.args, strict=True
                )
            }
            rule.conditions = [c for c in rule.conditions if (c.predicate, c.args) not in implied]
            self._rules[key] = _split_rule(rule, self._rule_names)
        return self._rules[key]

    def _find_invariants(self, task: Any, ground_arguments: Any) -> Any:
        """Of the problem, invariant synthesis uses only which parameters are ever equal."""
        key = (
            options.get_options().invariant_generation_max_candidates,
            *(
                any(arguments[i] == arguments[j] for arguments in ground_arguments[action])
                for action in task.actions
                for i, j in combinations(range(len(action.parameters)), 2)
            ),
        )
        if key not in self._invariants:
            self._invariants[key] = list(_find_invariants(task, ground_arguments))
        return self._invariants[key]


@lru_cache(maxsize=8)
def _domain(text: str, _flags: tuple[str, ...]) -> _Domain:
    return _Domain(text)


@lru_cache(maxsize=8)
def _options(flags: tuple[str, ...]) -> Any:
    parser = options.get_arg_parser()

    def refuse(message: str) -> None:
        raise RefusedError(Exit.BAD_DRIVER_OPTION, f"translate_options: {message}")

    parser.error = refuse
    return parser.parse_args([DOMAIN_FILE, PROBLEM_FILE, *flags])


def translate(domain: str, problem: str, flags: tuple[str, ...]) -> bytes:
    """The task in the search program's format."""
    timers.timing = lambda *_, **__: nullcontext()
    options.options = _options(flags)
    try:
        task = _domain(domain, flags).translate(problem)
    except BaseException as error:
        _domain.cache_clear()  # the domain may be half normalised
        if isinstance(error, ParseError | StopIteration | SystemExit):
            lines = [line for line in str(error).splitlines() if not line.startswith("\t->")]
            raise RefusedError(Exit.BAD_PDDL, ": ".join(lines)) from None
        raise
    print(f"Translator variables: {len(task.variables.ranges)}")
    print(f"Translator operators: {len(task.operators)}")
    text = io.StringIO()
    task.output(text)
    return text.getvalue().encode()
