"""Looks up the parts of a PDDL problem: its objects, its facts and its goal."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ..errors import FileError
from ..pddl import parser

Atom = tuple[str, ...]
"""A predicate followed by its arguments."""


@dataclass(frozen=True, eq=False)
class ProblemInfo:
    """A parsed PDDL problem."""

    definition: parser.Expression
    text: str
    """The text, in which syntax that only some planners accept has been rewritten."""
    warnings: list[str]
    """The syntax that only some planners accept. Each warning begins with its line."""

    @staticmethod
    def of(text: str) -> "ProblemInfo":
        """Parse a problem. Raises `FileError` with the line."""
        definition = parser.parse(text)
        text, warnings = parser.standardised(text)
        if definition.section("domain"):
            raise FileError(f"line {definition.line}: it is a PDDL domain, and a problem is needed")
        if definition.head != "define" or not definition.section("problem"):
            raise FileError(
                f"line {definition.line or 1}: it must begin with (define (problem NAME)"
            )
        return ProblemInfo(definition, text, warnings)

    @property
    def name(self) -> str:
        """The problem's own name."""
        return " ".join(self.definition.section("problem").tokens()[1:])

    @cached_property
    def objects(self) -> dict[str, str]:
        """The type of each object, in the order of their declaration."""
        return parser.typed_names(self.definition.section(":objects")[1:])

    @cached_property
    def facts(self) -> dict[Atom, int]:
        """The atoms of the initial state, each with its line."""
        init = self.definition.section(":init").children()
        return {tuple(map(str, each)): each.line for each in init if not each.children()}

    @property
    def assignments(self) -> list[parser.Expression]:
        """The initial values of functions, such as `(= (total-cost) 0)`."""
        return self.definition.section(":init").children("=")

    @cached_property
    def values(self) -> dict[Atom, float]:
        """The number that the initial state gives to each ground function."""
        found = {}
        for _, *sides in self.assignments:
            with suppress(ValueError):  # the translator reports what is no number
                term, number = sides
                found[tuple(str(term).strip("()").split())] = float(str(number))
        return found

    @cached_property
    def goal(self) -> parser.Expression:
        """The goal's condition."""
        return next(iter(self.definition.section(":goal").children()), parser.Expression())

    @cached_property
    def metric(self) -> parser.Expression:
        """The `:metric` section, which is empty if there is none."""
        return self.definition.section(":metric")

    @property
    def domain_name(self) -> str:
        """The name that the problem gives after `:domain`."""
        return " ".join(self.definition.section(":domain").tokens()[1:])

    def misplacements(self, domain_name: str) -> Iterator[str]:
        """Yield a warning for a wrong domain's name, and one for sections out of order."""
        definition = self.definition
        if self.domain_name != domain_name:
            yield (
                f"line {definition.section(':domain').line or definition.line}: the problem is not "
                f"for the domain {domain_name}, and planners refuse that; "
                f"write (:domain {domain_name})"
            )
        goal, init = definition.section(":goal"), definition.section(":init")
        if init and goal and definition.index(goal) < definition.index(init):
            yield f"line {goal.line}: put :goal after :init, or Fast Downward refuses it"

    def standard_text(self, domain_name: str) -> str:
        """Return the problem as every planner accepts it: in order, and for the named domain."""
        if not any(self.misplacements(domain_name)):
            return self.text
        init = "".join(f"\n    {each}" for each in self.definition.section(":init").children())
        sections = [
            f"(:domain {domain_name})",
            self.definition.section(":objects"),
            f"(:init{init})",
            self.definition.section(":goal"),
            self.metric,
        ]
        return f"(define (problem {self.name})" + "".join(f"\n  {s}" for s in sections if s) + ")\n"


def atom_text(atom: Iterable[str]) -> str:
    """Return an atom, or a ground action, as PDDL writes it."""
    return f"({' '.join(atom)})"
