"""Fast Downward's translator, kept warm.

Run as a program, it does much for each problem that depends only on the domain. Here that is
done once. The output is the same to the byte, which tests/test_translator.py checks.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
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

    def __init__(self, text: str, *, is_shared: bool = True) -> None:
        self._text, self._is_shared = text, is_shared
        context = parsing_functions.Context()
        try:
            self._nested = _nested(text)
            self._parsed = tuple(_parse_domain(context, self._nested))
        except (
            ParseError,
            ValueError,
            LookupError,
            TypeError,
            AssertionError,
            RuntimeError,
        ) as error:
            cause = str(error).removeprefix(str(context)).strip() or "it is malformed"
            raise ParseError(f"{str(context) or 'Parsing domain'}\n{cause}") from None
        self._predicates = self._parsed[6]
        self._rule_names = (f"p${number}" for number in count())
        self._rules: dict[Any, Any] = {}
        self._invariants: dict[Any, Any] = {}

    def task(self, problem: str) -> Any:
        """Parsed and normalised."""
        parsing_functions.parse_domain_pddl = lambda *_: self._parsed
        split_rules.split_rule = self._split_rule
        invariant_finder.find_invariants = self._find_invariants
        task = parsing_functions.parse_task(self._nested, _nested(problem))
        goals = task.goal.parts if isinstance(task.goal, pddl.Conjunction) else [task.goal]
        if self._is_shared and not all(isinstance(goal, pddl.Literal) for goal in goals):
            return _Domain(self._text, is_shared=False).task(problem)  # this goal becomes a rule
        if unknown := {each.type_name for each in task.objects} - {t.name for t in task.types}:
            raise ParseError(f"Parsing problem\nUndefined type\nGot: {min(unknown)}")
        normalize.normalize(task)
        return task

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


def _nested(text: str) -> Any:
    return lisp_parser.parse_nested_list(text.splitlines())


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


@contextmanager
def parsed(domain: str, problem: str, flags: tuple[str, ...]) -> Iterator[Any]:
    """The translator's task, to work on within the context."""
    timers.timing = lambda *_, **__: nullcontext()
    options.options = _options(flags)
    try:
        yield _domain(domain, flags).task(problem)
    except BaseException as error:
        _domain.cache_clear()  # the domain may be half normalised
        if isinstance(error, ParseError | StopIteration | SystemExit):
            raise RefusedError(Exit.BAD_PDDL, str(error) or "the problem is empty") from None
        raise


def translate(domain: str, problem: str, flags: tuple[str, ...]) -> bytes:
    """The task in the search program's format."""
    with parsed(domain, problem, flags) as lifted:
        task = main.pddl_to_sas(lifted)
    print(f"Translator variables: {len(task.variables.ranges)}")
    print(f"Translator operators: {len(task.operators)}")
    text = io.StringIO()
    task.output(text)
    return text.getvalue().encode()
