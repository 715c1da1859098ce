"""Runs Fast Downward's translator inside the worker, in the steps of its own `main`."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from typing import Any

from fast_downward.translate import main, normalize, options
from fast_downward.translate.pddl_parser import ParseError, lisp_parser, parsing_functions

from .protocol import DOMAIN_FILE, PROBLEM_FILE, ExitCode, RefusedError
from .translator_patches import patched

# The parser raises these in place of a ParseError on some malformed input.
_PARSER_CRASHES = (ValueError, LookupError, TypeError, AssertionError, RuntimeError)


def translate(domain: str, problem: str, flags: Sequence[str], use_patches: bool) -> bytes:
    """Return the planning task in the input format of the search program."""
    with lifted_task(domain, problem, flags, use_patches) as lifted:
        task = main.pddl_to_sas(lifted)
    print(f"Translator variables: {len(task.variables.ranges)}")
    print(f"Translator operators: {len(task.operators)}")
    text = io.StringIO()
    task.output(text)
    return text.getvalue().encode()


@contextmanager
def lifted_task(
    domain: str, problem: str, flags: Sequence[str] = (), use_patches: bool = False
) -> Iterator[Any]:
    """Yield the parsed and normalised task."""
    with (
        parsed_domain(domain, flags) as nested,
        patched(domain, tuple(flags)) if use_patches else nullcontext(),
    ):
        task = parsing_functions.parse_task(nested, _nested_lists(problem))
        if unknown := {o.type_name for o in task.objects} - {t.name for t in task.types}:
            raise ParseError(f"Parsing problem\nUndefined type\nGot: {min(unknown)}")
        normalize.normalize(task)
        yield task


@contextmanager
def parsed_domain(domain: str, flags: Sequence[str] = ()) -> Iterator[Any]:
    """Yield the domain as nested lists. The translator's complaints meanwhile become refusals."""
    options.options = _options(tuple(flags))
    try:
        yield _nested_domain(domain)
    except (ParseError, StopIteration, SystemExit) as error:
        raise RefusedError(ExitCode.BAD_PDDL, str(error) or "the problem is empty") from None


@lru_cache(maxsize=8)
def _nested_domain(text: str) -> Any:
    """Return the domain as nested lists, after a trial parse that can say where it is wrong."""
    context = parsing_functions.Context()
    try:
        nested = _nested_lists(text)
        list(parsing_functions.parse_domain_pddl(context, nested))
    except (ParseError, *_PARSER_CRASHES) as error:
        cause = str(error).removeprefix(str(context)).strip() or "it is malformed"
        raise ParseError(f"{str(context) or 'Parsing domain'}\n{cause}") from None
    return nested


def _nested_lists(text: str) -> Any:
    # The lines must be those of a file. `splitlines` would end a comment at a form feed too.
    return lisp_parser.parse_nested_list(io.StringIO(text, newline=None))


@lru_cache(maxsize=8)
def _options(flags: tuple[str, ...]) -> Any:
    def refuse(message: str) -> None:
        raise RefusedError(ExitCode.BAD_DRIVER_OPTION, f"translate_options: {message}")

    parser = options.get_arg_parser()
    parser.error = refuse
    return parser.parse_args([DOMAIN_FILE, PROBLEM_FILE, *flags])
