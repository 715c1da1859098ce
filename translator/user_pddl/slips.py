"""Finds the slips that people make in PDDL, and says where each is and how to cure it.

Each function yields messages that begin with the line. Fast Downward's translator notices some of
these slips without naming a line, and others not at all.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches

from ..pddl.domain_info import DomainInfo
from ..pddl.parser import Expression, Token, typed_list, typed_names
from ..support.text import count_of, one_line
from .problem_info import ProblemInfo, atom_text

_DOMAIN_SECTIONS = ":requirements :types :constants :predicates :functions :derived :action"
_PROBLEM_SECTIONS = ":domain :requirements :objects :init :goal :metric"
_ACTION_KEYWORDS = ":parameters :precondition :effect"
_NUMERIC = ("<", "<=", ">", ">=", "assign", "decrease", "scale-up", "scale-down")
_CONNECTIVES = ("and", "or", "not", "imply", "when", "forall", "exists")


def domain_slips(domain: DomainInfo) -> Iterator[str]:
    """Yield the slips for which a planner refuses a domain, or finds an action of it useless."""
    yield from _misspelt(domain.definition, _DOMAIN_SECTIONS)
    yield from _undeclared_types(domain, domain.definition.section(":constants"))
    yield from declared_twice("constant", _names(domain.definition.section(":constants")[1:]))
    for declaration in domain.definition.section(":predicates").children():
        yield from _not_variables(domain, declaration[1:])
    for action in domain.definition.children(":action"):
        yield from _action_slips(domain, action)


def _action_slips(domain: DomainInfo, action: Expression) -> Iterator[str]:
    for keyword in action[2::2]:
        if isinstance(keyword, Expression):
            cure = "put its keyword before it, or join it to the part before it with (and ...)"
            yield f"line {keyword.line}: {one_line(str(keyword), 60)} stands alone; {cure}"
        elif keyword not in _ACTION_KEYWORDS.split():
            yield _unknown("keyword", keyword, _ACTION_KEYWORDS.split())
    yield from declared_twice("keyword", (w for w in action[2::2] if isinstance(w, Token)))
    parameters = action.field(":parameters")
    yield from _not_variables(domain, parameters)
    yield from declared_twice("parameter", _names(parameters))
    yield from _undeclared_types(domain, parameters)
    names = {*typed_names(parameters), *domain.constants}
    for part in (":precondition", ":effect"):
        yield from _formula_slips(domain, action.field(part), names)


def declared_twice(kind: str, names: Iterable[Token]) -> Iterator[str]:
    """Yield each name that has been declared before."""
    lines: dict[str, int] = {}
    for name in names:
        if name in lines:
            first = f"first on line {lines[name]}"
            yield f"line {name.line}: the {kind} {name} is declared twice, {first}"
        lines.setdefault(name, name.line)


def undeclared_argument_types(domain: DomainInfo) -> Iterator[str]:
    """Yield the undeclared types in the predicates' declarations, which Fast Downward ignores."""
    for declaration in domain.predicates.values():
        yield from _undeclared_types(domain, declaration)


def problem_slips(domain: DomainInfo, problem: ProblemInfo) -> Iterator[str]:
    """Yield the slips in a problem, and the ways in which it does not fit its domain."""
    definition = problem.definition
    yield from _misspelt(definition, _PROBLEM_SECTIONS)
    yield from _undeclared_types(domain, definition.section(":objects"))
    objects = _names(definition.section(":objects")[1:])
    yield from declared_twice("object", objects)
    if again := [name for name in objects if name in domain.constants]:
        yield (
            f"line {again[0].line}: the domain has {', '.join(again[:8])} as constants already; "
            "remove them from :objects"
        )
    if not problem.goal:
        yield f"line {definition.line}: the problem has no goal; add (:goal ...)"
    if len(goal := definition.section(":goal")) > 2:
        yield f"line {goal[2].line}: a goal is one condition; join its parts with (and ...)"
    for fact in definition.section(":init").children("not"):
        if fact.negated and tuple(map(str, fact.negated)) in problem.facts:
            yield f"line {fact.line}: {fact.negated} is said to be both true and false"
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
        if not (token.isascii() and token.isprintable()):
            fault = "not printable" if token.isascii() else "not ASCII"
            cure = "a name may have only ASCII letters, digits, - and _"
            yield f"line {token.line}: {token!r} has a character that is {fault}; {cure}"
    for word in definition.section(":requirements").tokens():
        if ":" in word[1:]:
            yield f"line {word.line}: a space is missing; write {word.replace(':', ' :').strip()}"
    once = (each for each in definition.children() if each.head not in (":action", ":derived"))
    yield from declared_twice("section", (word for each in once for word in each.tokens()[:1]))
    for section in definition.children()[1:]:
        if section.head == ":durative-action":
            yield f"line {section.line}: a durative action is for temporal planning; write :action"
        elif section.head not in sections.split():
            yield _unknown("keyword", section[0] if section else section, sections.split())


def _names(declarations: Sequence[Token | Expression]) -> list[Token]:
    return [name for name, _ in typed_list(declarations) if isinstance(name, Token)]


def _not_variables(domain: DomainInfo, parameters: Sequence[Token | Expression]) -> Iterator[str]:
    for name in _names(parameters):
        if not name.startswith("?"):
            cure = f"a dash before its type: - {name}" if name in domain.types else f"a ?: ?{name}"
            yield f"line {name.line}: {name} is no variable. A parameter needs {cure}"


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
    is_cost = formula.head == "increase" and formula.tokens()[1:2] == ["total-cost"]
    if formula.head in _NUMERIC or (formula.head == "increase" and not is_cost):
        yield (
            f"line {formula.line}: numeric conditions and effects, such as "
            f"{one_line(str(formula), 60)}, are not supported. Only total-cost may be increased"
        )
    elif formula.head in _CONNECTIVES:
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
