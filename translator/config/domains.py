"""Finds the domain that a user names."""

import os
from collections.abc import Callable
from pathlib import Path

from ..errors import ConfigError, PddlError
from ..formulations import FORMULATIONS
from ..formulations.base import Formulation
from ..formulations.domain import Domain
from ..formulations.templated import Template
from ..planner import errands
from ..support.twins import is_a
from . import schema
from .document import read_small_file

File = str | os.PathLike[str]
DomainChoice = File | Formulation | Domain
"""A shipped domain's name, a PDDL file, or an encoding of the user's own."""


def load_domain(
    choice: DomainChoice, template: File | None = None, resolve: Callable[[str], Path] = Path
) -> Domain:
    if not isinstance(choice, str | os.PathLike):
        if template or not (is_a(choice, Formulation) or is_a(choice, Domain)):
            raise ConfigError(
                "the domain must be a name, a file, or a Formulation with no template"
            )
        return choice if is_a(choice, Domain) else Domain.of(choice)  # type: ignore[arg-type]
    name = os.fspath(choice)
    if name in FORMULATIONS and not template:
        return Domain.shipped(name)
    path = resolve(name)
    if name not in FORMULATIONS and not path.suffix and not path.exists():
        raise ConfigError(f"unknown domain {name!r}; {schema.nearest(name, FORMULATIONS)}")
    text = FORMULATIONS[name].domain_text if name in FORMULATIONS else read_small_file(path)
    if not template:
        return Domain.from_text(text, str(path))
    file = resolve(os.fspath(template))
    return Domain.from_text(text, str(path), template_of(read_small_file(file), str(file)))


def template_of(text: str, source: str = "the template") -> Template:
    return Template(text, source, errands.render)


def require_readable(domain: Domain, problem: str) -> None:
    """Raises `PddlError`, with the file and the place."""
    if domain.is_edited:
        try:
            errands.parse(domain.text, problem)
        except PddlError as complaint:
            raise domain.fault(str(complaint), problem) from None
