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

    def type_of(self, predicate: str) -> str:
        """That of its first argument, as in " - cell", or nothing."""
        found = re.search(r" - \S+", " ".join(self.predicates[predicate].words()))
        return found[0] if found else ""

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
