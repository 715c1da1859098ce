"""Finds what is legal in a domain, but is seldom what its author meant.

These are the usual modelling errors that Sleath and Bercher (2023) list, as far as Fast Downward
accepts them. Each message begins with its line.
"""

from collections.abc import Iterator

from ..pddl.domain_info import DomainInfo
from ..pddl.parser import Expression, Token, typed_names
from .problem_info import ProblemInfo
from .slips import declared_twice


def likely_mistakes(domain: DomainInfo) -> Iterator[str]:
    """Yield the duplicated definitions, the cycles of types, and what contradicts itself."""
    predicates = domain.definition.section(":predicates").children()
    for twice in declared_twice("predicate", (w for p in predicates for w in p.tokens()[:1])):
        yield f"{twice}. Fast Downward takes the last"
    for twice in declared_twice("action", (schema.tokens()[1] for schema in domain.schemas)):
        yield f"{twice}. Fast Downward keeps both, but a plan cannot say which one it means"
    for kind, parent in domain.subtypings:
        if isinstance(kind, Token) and kind != "object" and kind in domain.supertypes(parent):
            yield f"line {kind.line}: the types form a cycle, since {kind} is its own ancestor"
            break
    for schema in domain.schemas:
        name, effects = schema[1], schema.field(":effect").conjuncts()
        for atom in complementary(schema.field(":precondition")):
            yield f"line {atom.line}: {name} needs {atom} both true and false, so it never applies"
        for atom in complementary(schema.field(":effect")):
            yield f"line {atom.line}: {name} both adds and deletes {atom}, which leaves it true"
        for cost in [effect for effect in effects if effect.head == "increase"][1:]:
            yield f"line {cost.line}: {name} has two costs. Fast Downward takes only the last"
        yield from _ill_typed(domain, schema)


def idle_parts(domain: DomainInfo, problem: ProblemInfo | None) -> Iterator[str]:
    """Yield the predicates, the types, the parameters and the effects that do nothing."""
    users = [*domain.schemas, *domain.derived, *([problem.definition] if problem else [])]
    used: set[str] = {word for each in users for word in each.tokens()}
    unused = [each for name, each in domain.predicates.items() if name not in used]
    if unused and problem:  # a template may use them
        names = ", ".join(each.head for each in unused)
        yield f"line {unused[0].line}: no action, fact or goal uses the predicate {names}"
    used.update(word for each in domain.predicates.values() for word in each.tokens()[1:])
    used.update(domain.constants.values(), domain.types.values())
    for kind in domain.types:
        if isinstance(kind, Token) and kind not in used and problem:
            yield f"line {kind.line}: nothing has the type {kind}"
    for schema in domain.schemas:
        precondition, effect = schema.field(":precondition"), schema.field(":effect")
        for variable in typed_names(schema.field(":parameters")):
            if variable not in (*precondition.tokens(), *effect.tokens()):
                line = schema.field(":parameters").line
                yield f"line {line}: {schema[1]} does not use its parameter {variable}"
        for each in effect.conjuncts():
            if each in precondition.conjuncts():
                yield f"line {each.line}: {schema[1]} needs {each} already, so this effect is idle"


def complementary(formula: Expression) -> list[Expression]:
    """Return the atoms that a conjunction has both with and without `not`."""
    parts = formula.conjuncts()
    return [part.negated for part in parts if part.negated and part.negated in parts]


def _ill_typed(domain: DomainInfo, schema: Expression) -> Iterator[str]:
    """Yield each argument that no object could be, by the predicate's own declaration."""
    types = domain.constants | typed_names(schema.field(":parameters"))
    parts = schema.descendants()
    lists = (e.children()[0] for e in parts if e.head in ("forall", "exists") and e.children())
    quantified = {name for each in lists for name in typed_names(each)}
    for atom in (each for each in parts if each.head in domain.predicates):
        for name, wanted in zip(atom.tokens()[1:], domain.argument_types(atom.head), strict=False):
            if name in types.keys() - quantified and not any(
                domain.accepts(wanted, kind) and domain.accepts(types[name], kind)
                for kind in domain.types
            ):
                yield (
                    f"line {atom.line}: in {atom}, {name} is of type {types[name]}, where "
                    f"{atom.head} takes the type {wanted}"
                )
