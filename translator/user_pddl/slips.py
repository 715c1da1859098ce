"""Finds the slips that people make in PDDL, and says where each is and how to cure it.

Each function yields messages that begin with the line. Fast Downward's translator notices some of
these slips without naming a line, and others not at all.
"""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from ..pddl.domain_info import DomainInfo
from ..pddl.parser import Expression, Token, typed_list, typed_names
from ..support.text import count_of
from .problem_info import ProblemInfo, atom_text

_DOMAIN_SECTIONS = ":requirements :types :constants :predicates :functions :derived :action"
_PROBLEM_SECTIONS = ":domain :requirements :objects :init :goal :metric"
_ACTION_KEYWORDS = ":parameters :precondition :effect"
_CONNECTIVES = ("and", "or", "not", "imply", "when", "forall", "exists")


def domain_slips(domain: DomainInfo) -> Iterator[str]:
    """Yield the slips for which a planner refuses a domain, or finds an action of it useless."""
    yield from _misspelt(domain.definition, _DOMAIN_SECTIONS)
    yield from _undeclared_types(domain, domain.definition.section(":constants"))
    for action in domain.definition.children(":action"):
        for keyword in action[2::2]:
            if keyword not in _ACTION_KEYWORDS.split():
                yield _unknown("keyword", keyword, _ACTION_KEYWORDS.split())
        parameters = action.field(":parameters")
        yield from _undeclared_types(domain, parameters)
        names = {*typed_names(parameters), *domain.constants}
        for part in (":precondition", ":effect"):
            yield from _formula_slips(domain, action.field(part), names)


def undeclared_argument_types(domain: DomainInfo) -> Iterator[str]:
    """Yield the undeclared types in the predicates' declarations, which Fast Downward ignores."""
    for declaration in domain.predicates.values():
        yield from _undeclared_types(domain, declaration)


def problem_slips(domain: DomainInfo, problem: ProblemInfo) -> Iterator[str]:
    """Yield the slips in a problem, and the ways in which it does not fit its domain."""
    definition = problem.definition
    yield from _misspelt(definition, _PROBLEM_SECTIONS)
    yield from _undeclared_types(domain, definition.section(":objects"))
    if not problem.goal:
        yield f"line {definition.line}: the problem has no goal; add (:goal ...)"
    if problem.metric and "total-cost" not in problem.metric.tokens():
        yield (
            f"line {problem.metric.line}: this metric is for temporal or numeric planning; "
            "write (:metric minimize (total-cost)), or leave it out"
        )
    names = {*problem.objects, *domain.constants}
    for formula in (*definition.section(":init").children(), problem.goal):
        yield from _formula_slips(domain, formula, names)
    yield from ill_typed_facts(domain, problem)


def ill_typed_facts(domain: DomainInfo, problem: ProblemInfo) -> Iterator[str]:
    """Yield each fact with an argument of the wrong type, which no typed action can then use."""
    types = domain.constants | problem.objects
    for fact, line in problem.facts.items():
        wanted_types = domain.argument_types(fact[0]) if fact[0] in domain.predicates else []
        for name, wanted in zip(fact[1:], wanted_types, strict=False):
            if name in types and not domain.accepts(wanted, types[name]):
                yield (
                    f"line {line}: in {atom_text(fact)}, {name} is of type {types[name]}, where "
                    f"{fact[0]} takes a {wanted}; check the order of the arguments, or declare "
                    f"'{name} - {wanted}'"
                )


def _misspelt(definition: Expression, sections: str) -> Iterator[str]:
    for token in definition.tokens():
        if not token.isascii():
            cure = "a name may have only ASCII letters, digits, - and _"
            yield f"line {token.line}: {token!r} has a character that is not ASCII; {cure}"
    for section in definition.children()[1:]:
        if section.head == ":durative-action":
            yield f"line {section.line}: a durative action is for temporal planning; write :action"
        elif section.head not in sections.split():
            yield _unknown("keyword", section[0] if section else section, sections.split())


def _undeclared_types(domain: DomainInfo, declarations: Expression) -> Iterator[str]:
    for _, kind in typed_list(declarations):
        if isinstance(kind, Token) and kind not in domain.types:
            yield f"{_unknown('type', kind, domain.types)} Declare it under :types in the domain"


def _formula_slips(domain: DomainInfo, formula: Expression, names: set[str]) -> Iterator[str]:
    """Check the atoms of a condition or an effect, in which these variables and objects exist."""
    parts = formula.children()
    if formula.head in ("forall", "exists") and parts:
        yield from _undeclared_types(domain, parts[0])
        names, parts = names.union(typed_names(parts[0])), parts[1:]
    if formula.head in _CONNECTIVES:
        for part in parts:
            yield from _formula_slips(domain, part, names)
    elif formula.head in domain.predicates:
        if (arity := len(domain.argument_types(formula.head))) != len(formula) - 1:
            takes = f"{formula.head} takes {count_of(arity, 'argument')}"
            yield f"line {formula.line}: {takes}, and has {len(formula) - 1} in {formula}"
        for argument in formula.tokens()[1:]:
            if argument not in names:
                kind = "variable" if argument.startswith("?") else "object"
                yield _unknown(kind, argument, sorted(names))
    elif formula and formula.head not in ("=", "increase"):
        yield _unknown("predicate", formula[0], [*domain.predicates, *_CONNECTIVES])


def _unknown(kind: str, name: Token | Expression, known: Collection[str]) -> str:
    near = get_close_matches(str(name), known, 1, cutoff=0.55)
    guess = f" Did you mean {near[0]}?" if near else ""
    return f"line {name.line}: there is no {kind} {str(name)[:60]}.{guess}"
