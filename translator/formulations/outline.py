"""What can be told of a domain from its text alone. The planner decides what it means."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..errors import FileError
from ..support import lisp


@dataclass(frozen=True, eq=False)
class Outline:
    definition: lisp.Block

    @staticmethod
    @lru_cache(maxsize=32)
    def of(text: str) -> "Outline":
        """Raises `FileError`, with the line."""
        definition = lisp.parse(text)
        if definition.head != "define" or len(definition.section("domain").words()) != 2:
            raise FileError(
                f"line {definition.line or 1}: it must begin with (define (domain NAME)"
            )
        return Outline(definition)

    @cached_property
    def name(self) -> str:
        return self.definition.section("domain").words()[1]

    @cached_property
    def predicates(self) -> dict[str, lisp.Block]:
        return {each.head: each for each in self.definition.section(":predicates").blocks()}

    @cached_property
    def actions(self) -> dict[str, lisp.Block]:
        return {str(each[1]): each for each in self.definition.blocks(":action") if each[1:]}

    @cached_property
    def has_derived_predicates(self) -> bool:
        return bool(self.definition.blocks(":derived"))

    @cached_property
    def has_costs(self) -> bool:
        return "total-cost" in self.definition.section(":functions").words()

    @cached_property
    def is_strips(self) -> bool:
        """Whether every heuristic can take it."""
        return {":derived", "when", "forall", "imply"}.isdisjoint(self.definition.words())

    def supertypes(self, name: str) -> list[str]:
        """Return the type itself and then its ancestors, which end with `object`."""
        parents = lisp.typed_names(self.definition.section(":types")[1:])
        chain = [name]
        while (parent := parents.get(chain[-1], "object")) not in chain:
            chain.append(parent)
        return chain

    def argument_type(self, predicates: set[str]) -> str:
        """Return the type that an object needs, to be any argument of any of these predicates.

        An action may ask for a narrower type than the predicate does, so the actions count too.
        """
        declared = (self.predicates[name] for name in predicates & self.predicates.keys())
        wanted = {kind for each in declared for kind in lisp.typed_names(each[1:]).values()}
        for action in self.actions.values():
            parameters = lisp.typed_names(action.field(":parameters"))
            atoms = (atom for atom in action.descendants() if atom.head in predicates)
            wanted |= {parameters.get(word, "object") for atom in atoms for word in atom.words()}
        return max(sorted(wanted), key=lambda kind: len(self.supertypes(kind)), default="object")

    def ill_typed_fact(self, problem: lisp.Block) -> str | None:
        """Describe the first fact of a problem that has an argument of the wrong type."""
        types = lisp.typed_names(self.definition.section(":constants")[1:])
        types |= lisp.typed_names(problem.section(":objects")[1:])
        for fact in problem.section(":init").blocks():
            wanted = lisp.typed_names(self.predicates.get(fact.head, [])[1:]).values()
            for name, kind in zip(map(str, fact[1:]), wanted, strict=False):
                if kind not in self.supertypes(types.get(name, kind)) and "either" not in kind:
                    return f"in {fact}, {name} is of type {types[name]}, and must be a {kind}"
        return None

    def preconditions(self, action: str) -> list[str]:
        """Those of a ground action, as the domain writes them."""
        name, *arguments = action.strip("()").split()
        parts = self.actions[name]
        fields = {str(key): value for key, value in zip(parts[2::2], parts[3::2], strict=False)}
        values = dict(
            zip(
                re.findall(r"\?[^\s()]+", str(fields.get(":parameters", ""))),
                arguments,
                strict=False,
            )
        )
        condition = fields.get(":precondition")
        if not isinstance(condition, lisp.Block) or not condition:
            return []
        conjuncts = condition.blocks() if condition.head == "and" else [condition]
        return [re.sub(r"\?[^\s()]+", lambda v: values.get(v[0], v[0]), str(c)) for c in conjuncts]

    def line_of(self, complaint: str) -> int:
        """Where the translator's complaint points: it names an action or a rule, and a word."""
        scope = self.definition
        if named := re.search(r"action '(.*?)'", complaint):
            scope = self.actions.get(named[1], scope)
        elif numbered := re.search(r"axiom/action entry #(\d+)", complaint):
            entries = [each for each in scope.blocks() if each.head in (":action", ":derived")]
            scope = next(iter(entries[int(numbered[1]) - 1 :]), scope)
        words = scope.words()
        if "Parsing effect" in complaint and ":effect" in words:
            words = words[words.index(lisp.Word(":effect")) :]
        return next((word.line for word in words if word == culprit(complaint)), scope.line)


def culprit(complaint: str) -> str | None:
    """The word that the translator could not take."""
    found = re.search(r"Got: \(*([^\s()]+)", complaint) or re.search(r"'(\S+)'[^\n]*\Z", complaint)
    return found[1] if found else None
