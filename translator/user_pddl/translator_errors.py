"""Finds the cause and the line in a complaint of Fast Downward's translator."""

import re

from ..pddl import parser
from ..pddl.domain_info import DomainInfo


def line_of(domain: DomainInfo, complaint: str) -> int:
    """Return the line that an error message of Fast Downward's translator is about."""
    scope = domain.definition
    if named := re.search(r"action '(.*?)'", complaint):
        scope = domain.actions.get(named[1], scope)
    elif numbered := re.search(r"axiom/action entry #(\d+)", complaint):
        entries = [each for each in scope.children() if each.head in (":action", ":derived")]
        scope = next(iter(entries[int(numbered[1]) - 1 :]), scope)
    tokens = scope.tokens()
    if "Parsing effect" in complaint and ":effect" in tokens:
        tokens = tokens[tokens.index(parser.Token(":effect")) :]
    return next((word.line for word in tokens if word == offending_token(complaint)), scope.line)


def offending_token(complaint: str) -> str | None:
    """Return the token that an error message of Fast Downward's translator is about."""
    found = re.search(r"Got: \(*([^\s()]+)", complaint) or re.search(r"'(\S+)'[^\n]*\Z", complaint)
    return found[1] if found else None


def translator_cause(complaint: str) -> str:
    """Return an error message of Fast Downward's translator on one line, without its trace."""
    lines = [line for line in complaint.splitlines() if not re.match(r"\t->|Parsing ", line)]
    return ". ".join(line.rstrip(".") for line in lines if line)[:400]
