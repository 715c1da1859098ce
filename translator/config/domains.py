"""Loads the domain that a user names, and declares the keys of a stage that describe it."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ..errors import ConfigError, PddlError
from ..formulations import BUILTIN_DOMAINS, domain_from_text
from ..formulations.custom.formulation import Formulation, FormulationDomain
from ..formulations.custom.template import Template
from ..formulations.domain import Domain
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
DOMAIN_KEYS = {
    "domain": keys.must_be(
        "the name of a domain, or the path of a PDDL file", v.Any(_PATH, Formulation)
    ),
    "problem_template": keys.must_be("the path of a Jinja file", _PATH),
    **{name: keys.options_of(each.option_types[name]) for name, each in _DOMAIN_OF_OPTION.items()},
}


def load_domain(
    choice: DomainChoice, template: File | None = None, resolve: Callable[[str], Path] = Path
) -> Domain:
    """Return the domain that a user names. `resolve` finds the file that a path stands for."""
    if isinstance(choice, Domain | Formulation) and not template:
        return choice if isinstance(choice, Domain) else FormulationDomain.of(choice)
    if not isinstance(choice, str | os.PathLike):
        raise ConfigError("the domain must be a name, a file, or a Formulation with no template")
    name = os.fspath(choice)
    builtin, path = BUILTIN_DOMAINS.get(name), resolve(name)
    if builtin and not template:
        return builtin
    if not builtin and not path.suffix and not path.exists():
        raise ConfigError(f"unknown domain {name!r}; {suggest(name, BUILTIN_DOMAINS)}")
    text = builtin.text if builtin else read_small_file(path)
    if not template:
        return domain_from_text(text, str(path))
    file = resolve(os.fspath(template))
    return domain_from_text(text, str(path), new_template(read_small_file(file), str(file)))


def new_template(text: str, source: str) -> Template:
    """Return a template that is rendered in a worker process."""
    return Template(text, source, translator_calls.run_script)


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
            translator_calls.parse(domain.text, problem)
        except PddlError as complaint:
            raise domain.translator_error(str(complaint), problem) from None
