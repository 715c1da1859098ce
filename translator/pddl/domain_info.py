"""Looks up the parts of a PDDL domain: its types, predicates and actions."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..errors import FileError
from . import parser


@dataclass(frozen=True, eq=False)
class DomainInfo:
    """A parsed PDDL domain."""

    definition: parser.Expression

    @staticmethod
    @lru_cache(maxsize=32)
    def of(text: str) -> "DomainInfo":
        """Parse a domain. Raises `FileError` with the line."""
        definition = parser.parse(text)
        if definition.head != "define" or len(definition.section("domain").tokens()) != 2:
            raise FileError(
                f"line {definition.line or 1}: it must begin with (define (domain NAME)"
            )
        return DomainInfo(definition)

    @cached_property
    def name(self) -> str:
        """The name that problems must give after `:domain`."""
        return self.definition.section("domain").tokens()[1]

    @cached_property
    def predicates(self) -> dict[str, parser.Expression]:
        """The declaration of each predicate, by name."""
        return {each.head: each for each in self.definition.section(":predicates").children()}

    @cached_property
    def actions(self) -> dict[str, parser.Expression]:
        """The definition of each action schema, by name."""
        return {str(each[1]): each for each in self.definition.children(":action") if each[1:]}

    @cached_property
    def has_derived_predicates(self) -> bool:
        """Whether the domain has axioms."""
        return bool(self.definition.children(":derived"))

    @cached_property
    def has_costs(self) -> bool:
        """Whether the domain declares `total-cost`."""
        return "total-cost" in self.definition.section(":functions").tokens()

    @cached_property
    def is_strips(self) -> bool:
        """Whether it has no axiom, quantifier or conditional effect, as some heuristics need."""
        return {":derived", "when", "forall", "imply"}.isdisjoint(self.definition.tokens())

    def supertypes(self, name: str) -> list[str]:
        """Return the type itself and then its ancestors, which end with `object`."""
        parents = parser.typed_names(self.definition.section(":types")[1:])
        chain = [name]
        while (parent := parents.get(chain[-1], "object")) not in chain:
            chain.append(parent)
        return chain

    def argument_type(self, predicates: set[str]) -> str:
        """Return the type that an object needs, to be any argument of any of these predicates.

        An action may ask for a narrower type than the predicate does, so the actions count too.
        """
        declared = (self.predicates[name] for name in predicates & self.predicates.keys())
        wanted = {kind for each in declared for kind in parser.typed_names(each[1:]).values()}
        for action in self.actions.values():
            parameters = parser.typed_names(action.field(":parameters"))
            atoms = (atom for atom in action.descendants() if atom.head in predicates)
            wanted |= {parameters.get(word, "object") for atom in atoms for word in atom.tokens()}
        return max(sorted(wanted), key=lambda kind: len(self.supertypes(kind)), default="object")

    def ill_typed_fact(self, problem: parser.Expression) -> str | None:
        """Describe the first fact of a problem that has an argument of the wrong type."""
        types = parser.typed_names(self.definition.section(":constants")[1:])
        types |= parser.typed_names(problem.section(":objects")[1:])
        for fact in problem.section(":init").children():
            wanted = parser.typed_names(self.predicates.get(fact.head, [])[1:]).values()
            for name, kind in zip(map(str, fact[1:]), wanted, strict=False):
                if kind not in self.supertypes(types.get(name, kind)) and "either" not in kind:
                    return f"in {fact}, {name} is of type {types[name]}, and must be a {kind}"
        return None

    def preconditions(self, action: str) -> list[str]:
        """Return the preconditions of a ground action, in the domain's own words."""
        name, *arguments = action.strip("()").split()
        parameters = parser.typed_names(self.actions[name].field(":parameters"))
        values = dict(zip(parameters, arguments, strict=False))
        condition = self.actions[name].field(":precondition")
        conjuncts = condition.children() if condition.head in ("and", "") else [condition]
        return [re.sub(r"\?[^\s()]+", lambda v: values.get(v[0], v[0]), str(c)) for c in conjuncts]

    def line_of(self, complaint: str) -> int:
        """Return the line that an error message of Fast Downward's translator is about."""
        scope = self.definition
        if named := re.search(r"action '(.*?)'", complaint):
            scope = self.actions.get(named[1], scope)
        elif numbered := re.search(r"axiom/action entry #(\d+)", complaint):
            entries = [each for each in scope.children() if each.head in (":action", ":derived")]
            scope = next(iter(entries[int(numbered[1]) - 1 :]), scope)
        tokens = scope.tokens()
        if "Parsing effect" in complaint and ":effect" in tokens:
            tokens = tokens[tokens.index(parser.Token(":effect")) :]
        return next(
            (word.line for word in tokens if word == offending_token(complaint)), scope.line
        )


def offending_token(complaint: str) -> str | None:
    """Return the token that an error message of Fast Downward's translator is about."""
    found = re.search(r"Got: \(*([^\s()]+)", complaint) or re.search(r"'(\S+)'[^\n]*\Z", complaint)
    return found[1] if found else None
