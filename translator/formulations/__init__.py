"""For each PDDL domain: how a level becomes a problem, and how a plan becomes moves."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from ..errors import PddlError
from ..pddl.domain_info import DomainInfo
from .builtin import BuiltinDomain
from .custom.template import Template, TemplateDomain
from .domain import Domain, read_domain_info
from .ipc import IpcDomain
from .pack.domain import PackDomain
from .pull import PullDomain
from .push import PushDomain
from .step import LeanDomain, StepDomain

BUILTIN_DOMAINS: dict[str, BuiltinDomain] = {
    kind.name: kind.from_file()
    for kind in (StepDomain, LeanDomain, PushDomain, PullDomain, PackDomain, IpcDomain)
}
"""The domains in pddl/, by name. A new one is added here."""


def domain_from_text(text: str, source: str, template: Template | None = None) -> Domain:
    """Return a user's domain. Without a template, it must be an edited copy of a built-in one."""
    info = read_domain_info(text, source)
    if template and not re.search(r"\{[{%]", template.text):
        raise PddlError(
            f"{template.source} is a plain problem, and no template; give it with --example"
        )
    if template:
        return TemplateDomain(text, source, template)
    if not (original := original_of(info)):
        raise PddlError(
            f"{source}: its predicates are not those of a built-in domain, so it needs one "
            "of its problems, with --example, or a template, with --problem-template"
        )
    needed = original.action_names[0]
    if not original.has_one_move_per_action and needed not in info.actions:
        raise PddlError(f"{source}: a copy of {original.name} must keep the action {needed}")
    return replace(original, text=text, source=source)


def original_of(info: DomainInfo) -> BuiltinDomain | None:
    """Return the built-in domain that this one is a copy of, judging by its predicates."""
    builtin = BUILTIN_DOMAINS.values()
    same = (each for each in builtin if each.info.definition == info.definition)
    alike = (each for each in builtin if each.is_original_of(info))
    return next(chain(same, alike), None)


def domain_with_actions(names: Iterable[str]) -> BuiltinDomain | None:
    """Return the built-in domain that has most of a plan's actions, if any has some."""
    wanted = set(names)
    best = max(BUILTIN_DOMAINS.values(), key=lambda d: len(wanted.intersection(d.action_names)))
    return best if wanted.intersection(best.action_names) else None
