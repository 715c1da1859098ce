"""Loads the domain that a user names, and declares the keys of a stage that describe it."""

import os
from collections.abc import Callable
from pathlib import Path

from ..errors import ConfigError
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain, Text
from ..formulations.formulation import Formulation
from ..pddl.parser import is_pddl
from ..support.by_name import find
from ..support.disk import MAX_SMALL_FILE_BYTES, read_small_file
from ..support.text import suggest, with_plain_spacing
from . import keys
from . import voluptuous as v

File = str | os.PathLike[str]
DomainChoice = File | Formulation | Domain
"""A built-in domain's name, a PDDL file or its text, or the user's own `Formulation`."""

USER_DOMAINS = "user_pddl.loading"
"""The module that makes a domain of a user's files."""
_PATH = v.Any(keys.text("a path"), os.PathLike)
MOST_EXAMPLE_BYTES = 2_000_000
DOMAIN_KEYS = {
    "domain": keys.must_be(
        "the name of a domain, or the path of a PDDL file", v.Any(_PATH, Formulation)
    ),
    "problem_template": keys.must_be("the path of a Jinja file", _PATH),
    "example": keys.must_be("the path of a PDDL problem", _PATH),
}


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
        return choice if isinstance(choice, Domain) else user_domain(choice)
    if not isinstance(choice, str | os.PathLike):
        raise ConfigError("the domain must be a name, a file, or a Formulation that stands alone")
    if not second and choice in BUILTIN_DOMAINS:
        return BUILTIN_DOMAINS[os.fspath(choice)]
    domain = domain_file(choice, resolve)
    if not second:
        return user_domain(domain)
    file = resolve(os.fspath(second))
    if template:
        return user_domain(domain, template=Text(read_small_file(file), str(file)))
    return user_domain(domain, example=Text(read_small_file(file, MOST_EXAMPLE_BYTES), str(file)))


def domain_file(
    choice: File, resolve: Callable[[str], Path] = Path, most_bytes: int = MAX_SMALL_FILE_BYTES
) -> Text:
    """Return the PDDL of the domain that has this name, is in this file, or is this text."""
    name = os.fspath(choice)
    if is_pddl(name):
        return Text(with_plain_spacing(name.removeprefix("\N{BYTE ORDER MARK}")), "the domain")
    if name in BUILTIN_DOMAINS:
        return Text(BUILTIN_DOMAINS[name].text, BUILTIN_DOMAINS[name].source)
    path = resolve(name)
    if not path.suffix and not path.exists():
        raise ConfigError(f"unknown domain {name!r}; {suggest(name, BUILTIN_DOMAINS)}")
    return Text(read_small_file(path, most_bytes), str(path))


def user_domain(
    domain: Text | Formulation, template: Text | None = None, example: Text | None = None
) -> Domain:
    """Return a user's domain, with a template, an example problem or neither."""
    loaded: Domain = find(f"{USER_DOMAINS}:load")(domain, template, example)
    return loaded
