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
    standard_text: str
    """The text for planners, in which syntax that only some of them accept has been rewritten."""
    warnings: list[str]
    """What was rewritten. Each warning begins with its line."""

    @staticmethod
    @lru_cache(maxsize=32)
    def of(text: str) -> "DomainInfo":
        """Parse a domain. Raises `FileError` with the line."""
        definition = parser.parse(text)
        text, warnings = parser.standardised(text)
        if definition.head != "define" or len(definition.section("domain").tokens()) != 2:
            raise FileError(
                f"line {definition.line or 1}: it must begin with (define (domain NAME)"
            )
        parents = parser.typed_names((types := definition.section(":types"))[1:])
        if undeclared := [
            p for p in dict.fromkeys(parents.values()) if p not in (*parents, "object")
        ]:
            warnings.append(
                f"line {types.line}: declare the parent type {undeclared[0]} by itself too. "
                "unified-planning does without that, but pyperplan refuses the domain, and Fast "
                "Downward refuses any object of that type"
            )
            declared = f" {' '.join(undeclared)} - object"
            text = re.sub(
                r"(?i);[^\n]*|(:types\b)", lambda m: m[0] + (declared if m[1] else ""), text
            )
            types[1:1] = map(parser.Token, declared.split())
        return DomainInfo(definition, text, warnings)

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
        return {str(each[1]): each for each in self.schemas}

    @cached_property
    def schemas(self) -> list[parser.Expression]:
        """Every action schema. Fast Downward keeps both of two that have one name."""
        return [each for each in self.definition.children(":action") if each[1:]]

    @cached_property
    def arities(self) -> dict[str, int]:
        """The most parameters that an action schema of each name has."""
        counts = ((len(parser.typed_names(s.field(":parameters"))), s[1]) for s in self.schemas)
        return {str(name): count for count, name in sorted(counts, key=lambda pair: pair[0])}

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

    @cached_property
    def types(self) -> dict[str, str]:
        """The parent of each type."""
        return {"object": "object"} | dict(self.subtypings)

    @cached_property
    def subtypings(self) -> list[tuple[str, str]]:
        """Each declared type, with a parent."""
        return parser.typed_list(self.definition.section(":types")[1:])

    @cached_property
    def constants(self) -> dict[str, str]:
        """The type of each constant."""
        return parser.typed_names(self.definition.section(":constants")[1:])

    @cached_property
    def derived(self) -> list[parser.Expression]:
        """The axioms, each as `(:derived (predicate parameters) condition)`."""
        return [each for each in self.definition.children(":derived") if len(each.children()) == 2]

    @property
    def derived_predicates(self) -> set[str]:
        """The predicates that the axioms derive."""
        return {axiom.children()[0].head for axiom in self.derived}

    @cached_property
    def fluents(self) -> set[str]:
        """The predicates that some action adds or deletes."""

        def changed(effect: parser.Expression) -> set[str]:
            parts = (
                effect.children()[-1:] if effect.head in ("when", "forall") else effect.children()
            )
            return {effect.head}.union(*map(changed, parts))

        effects = (action.field(":effect") for action in self.schemas)
        return {name for effect in effects for name in changed(effect) if name in self.predicates}

    @cached_property
    def conditions(self) -> list[parser.Expression]:
        """The preconditions, the conditions of effects, and the bodies of axioms."""
        whens = (e for schema in self.schemas for e in schema.descendants() if e.head == "when")
        return [
            *(schema.field(":precondition") for schema in self.schemas),
            *(condition for when in whens for condition in when.children()[:1]),
            *(axiom.children()[1] for axiom in self.derived),
        ]

    @cached_property
    def tested(self) -> set[str]:
        """The predicates that some condition asks about."""
        atoms = (atom for each in self.conditions for atom in (each, *each.descendants()))
        return {atom.head for atom in atoms} & self.predicates.keys()

    @property
    def tested_statics(self) -> list[str]:
        """The tested predicates that only a problem's facts can make true."""
        static = self.tested - self.fluents - self.derived_predicates
        return [name for name in self.predicates if name in static]

    def argument_types(self, predicate: str) -> list[str]:
        """Return the declared type of each of a predicate's arguments."""
        return [kind for _, kind in parser.typed_list(self.predicates[predicate][1:])]

    def accepts(self, wanted: str, kind: str) -> bool:
        """Return whether an object of type `kind` fits the `wanted` type, or `either` type."""
        return not set(wanted.strip("()").split()).isdisjoint(self.supertypes(kind))

    def supertypes(self, name: str) -> list[str]:
        """Return the type itself and then its ancestors. A type may have several parents."""
        found = [name]
        for kind in found:
            parents = [parent for child, parent in self.subtypings if child == kind] or ["object"]
            found += [parent for parent in parents if parent not in found]
        return found

    def argument_type(self, predicates: set[str]) -> str:
        """Return the type that an object needs, to be any argument of any of these predicates.

        An action may ask for a narrower type than the predicate does, so the actions count too.
        """
        wanted = {
            t for name in predicates & self.predicates.keys() for t in self.argument_types(name)
        }
        for action in self.schemas:
            parameters = parser.typed_names(action.field(":parameters"))
            atoms = (atom for atom in action.descendants() if atom.head in predicates)
            wanted |= {parameters.get(word, "object") for atom in atoms for word in atom.tokens()}
        return max(sorted(wanted), key=lambda kind: len(self.supertypes(kind)), default="object")
