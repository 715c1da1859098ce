"""Makes a domain of a user's files: an edited copy, or one with a template or an example."""

import logging
import re
from collections.abc import Iterable
from functools import lru_cache

from ..errors import Advice, PddlError
from ..formats.levels.drawn import drawn_level
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain, Text
from ..formulations.formulation import Formulation
from ..pddl.domain_info import DomainInfo
from .domain import UserDomain, read_domain_info
from .edited_copy import EditedCopy, original_of
from .example.domain import ExampleDomain
from .formulation import FormulationDomain
from .template import Template, TemplateDomain


def load(domain: Text | Formulation, template: Text | None, example: Text | None) -> Domain:
    """Return a user's domain. Without a template or an example, it must be a copy of ours."""
    if isinstance(domain, Formulation):
        return FormulationDomain.of(domain)
    return _from_files(domain, template, example)


def warn(warnings: Iterable[str]) -> None:
    """Tell the user what some planners would refuse in their files."""
    for warning in warnings:
        logging.getLogger("sokoban_pddl").warning("warning: %s", warning)


@lru_cache(maxsize=16)  # learning takes a moment, and a warning is given once
def _from_files(domain: Text, template: Text | None, example: Text | None) -> Domain:
    info = read_domain_info(*domain)
    if template:
        loaded: Domain = _with_template(domain, template)
    elif example and not _is_own_export(domain, example):
        loaded = ExampleDomain.of(domain, example)
    elif not info.warnings and (same := _builtin_defined_as(info)):
        loaded = same
    elif original := original_of(info):
        loaded = EditedCopy.of(original, *domain)
    else:
        cause = "its predicates are not those of a built-in domain, so we cannot write its problems"
        raise PddlError(f"{domain.source}: {cause}", advice=Advice.ENCODING)
    warn(loaded.warnings if isinstance(loaded, UserDomain) else ())
    return loaded


def _builtin_defined_as(info: DomainInfo) -> Domain | None:
    """Return the built-in domain from which only the comments and the layout differ, if any."""
    builtins = BUILTIN_DOMAINS.values()
    return next((each for each in builtins if each.info.definition == info.definition), None)


def _with_template(domain: Text, template: Text) -> TemplateDomain:
    if not re.search(r"\{[{%]", template.text):
        raise PddlError(
            f"{template.source} is a plain problem, and no template", advice=Advice.AS_EXAMPLE
        )
    return TemplateDomain(*domain, Template(*template))


def _is_own_export(domain: Text, example: Text) -> bool:
    """Return whether we wrote the example for this copy of a domain, and so may have pruned it."""
    original = original_of(read_domain_info(*domain))
    return bool(original and original.pruning_rules and drawn_level(example.text))
