"""Loads the domain that a user names, and declares the keys of a stage that describe it."""

import logging
import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import ConfigError, PddlError
from ..formulations import BUILTIN_DOMAINS, domain_from_text, original_of
from ..formulations.custom.example.learn import learn
from ..formulations.custom.formulation import Formulation, FormulationDomain
from ..formulations.custom.template import Template
from ..formulations.domain import Domain, read_domain_info
from ..formulations.pddl_writer import LEGEND
from ..pddl.domain_info import translator_cause
from ..planner import translator_calls
from ..support.disk import read_small_file
from ..support.text import suggest
from . import keys
from . import voluptuous as v

File = str | os.PathLike[str]
DomainChoice = File | Formulation | Domain
"""A built-in domain's name, a PDDL file, or the user's own `Formulation`."""

_PATH = v.Any(keys.text("a path"), os.PathLike)
_DOMAIN_OF_OPTION = {name: each for each in BUILTIN_DOMAINS.values() for name in each.option_types}
_MOST_EXAMPLE_BYTES = 2_000_000
DOMAIN_KEYS = {
    "domain": keys.must_be(
        "the name of a domain, or the path of a PDDL file", v.Any(_PATH, Formulation)
    ),
    "problem_template": keys.must_be("the path of a Jinja file", _PATH),
    "example": keys.must_be("the path of a PDDL problem", _PATH),
    **{name: keys.options_of(each.option_types[name]) for name, each in _DOMAIN_OF_OPTION.items()},
}


class Text(NamedTuple):
    """The content of a file, and what messages call the file."""

    text: str
    source: str


def load_domain(
    choice: DomainChoice,
    template: File | None = None,
    example: File | None = None,
    resolve: Callable[[str], Path] = Path,
) -> Domain:
    """Return the domain that a user names. `resolve` finds the file that a path stands for."""
    if template and example:
        raise ConfigError("give either an example problem or a template, not both")
    second = template or example
    if isinstance(choice, Domain | Formulation) and not second:
        return choice if isinstance(choice, Domain) else FormulationDomain.of(choice)
    if not isinstance(choice, str | os.PathLike):
        raise ConfigError("the domain must be a name, a file, or a Formulation that stands alone")
    name = os.fspath(choice)
    builtin, path = BUILTIN_DOMAINS.get(name), resolve(name)
    if builtin and not second:
        return builtin
    if not builtin and not path.suffix and not path.exists():
        raise ConfigError(f"unknown domain {name!r}; {suggest(name, BUILTIN_DOMAINS)}")
    domain = Text(builtin.text if builtin else read_small_file(path), str(path))
    if not second:
        return custom_domain(domain)
    file = resolve(os.fspath(second))
    if template:
        return custom_domain(domain, template=Text(read_small_file(file), str(file)))
    return custom_domain(
        domain, example=Text(read_small_file(file, _MOST_EXAMPLE_BYTES), str(file))
    )


@lru_cache(maxsize=16)  # learning takes a moment, and a warning is given once
def custom_domain(
    domain: Text, template: Text | None = None, example: Text | None = None
) -> Domain:
    """Return a user's domain from its text, with a template, an example problem or neither."""
    if example and not _is_own_export(domain, example):
        _require_parsed(*domain)
        loaded: Domain = learn(*domain, Template(*example, translator_calls.run_script))
    else:
        loaded = domain_from_text(
            *domain, template and Template(*template, translator_calls.run_script)
        )
    for warning in loaded.warnings:
        logging.getLogger("sokoban_pddl").warning("warning: %s", warning)
    return loaded


def with_domain_keys(domain: Domain, settings: Mapping[str, Any]) -> Domain:
    """Return the domain with those of a stage's settings that are a domain's own keys."""
    for name in settings.keys() & _DOMAIN_OF_OPTION.keys():
        if name not in domain.option_types:
            owner = _DOMAIN_OF_OPTION[name].name
            raise ConfigError(f"{name} is for the {owner} domain, not for {domain.name}")
        domain = domain.with_options({name: domain.option_types[name](**settings[name])})
    return domain


def require_readable(domain: Domain, problem: str) -> None:
    """Raise `PddlError`, with the file and the line, if the translator refuses a user's PDDL."""
    if domain.is_custom:
        try:
            translator_calls.parse(domain.info.standard_text, problem)
        except PddlError as complaint:
            raise domain.translator_error(str(complaint), problem) from None


def _require_parsed(text: str, source: str) -> None:
    """Have the translator check a domain's syntax, before we apply any of its actions."""
    info = read_domain_info(text, source)
    try:
        translator_calls.parse(info.standard_text, None)
    except PddlError as complaint:
        line, cause = info.line_of(str(complaint)), translator_cause(str(complaint))
        raise PddlError(f"{source}, line {line}: {cause}") from None


def _is_own_export(domain: Text, example: Text) -> bool:
    """Return whether we wrote the example for this copy of a domain, and so may have pruned it."""
    original = original_of(read_domain_info(*domain))
    return bool(original and original.pruning_rules and f"; {LEGEND}" in example.text)
