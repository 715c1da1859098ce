"""A PDDL domain to plan in: one of those in pddl/, an edited copy of one, or the user's own."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from ..analysis.cells import Push
from ..analysis.guidance import Guidance
from ..analysis.pruning import Rule, prune
from ..errors import FileError, PddlError
from ..game.level import Level
from ..game.rules import Action
from ..support import lisp
from . import FORMULATIONS
from .base import Formulation, one_move_each
from .outline import Outline, culprit
from .shipped import Shipped
from .step import Step
from .templated import Template, Templated


@dataclass(frozen=True)
class Domain:
    formulation: Formulation = field(hash=False)
    text: str
    source: str = field(default="the domain", compare=False)
    """How the user knows it."""

    @staticmethod
    @cache
    def shipped(name: str) -> "Domain":
        return Domain(FORMULATIONS[name], FORMULATIONS[name].domain_text, f"{name}.pddl")

    @staticmethod
    def of(formulation: Formulation) -> "Domain":
        source = f"{type(formulation).__name__}.domain_text"
        _outline(text := getattr(formulation, "domain_text", ""), source)
        return Domain(formulation, text, source)

    @staticmethod
    def from_text(
        text: str, source: str = "the domain", template: Template | None = None
    ) -> "Domain":
        """Without a template, its predicates tell which domain it is a copy of."""
        outline = _outline(text, source)
        if template:
            return Domain(Templated(text, template), text, source)
        if not (original := copied_from(outline)):
            raise PddlError(
                f"{source}: its predicates are not those of a domain in pddl/, so it needs a "
                "template for its problems: --problem-template, or problem_template in a preset"
            )
        if not isinstance(original, Step) and original.telltale[0] not in outline.actions:
            kept = original.telltale[0]
            raise PddlError(f"{source}: a copy of {original.name} must keep the action {kept}")
        return Domain(original, text, source)

    @property
    def outline(self) -> Outline:
        return Outline.of(self.text)

    @property
    def template(self) -> Template | None:
        return self.formulation.template if isinstance(self.formulation, Templated) else None

    @cached_property
    def is_edited(self) -> bool:
        """Nothing that a planner proves about such a domain is known to hold for Sokoban."""
        if self.formulation not in FORMULATIONS.values():
            return True
        usual = self.formulation.domain_text
        return self.text != usual and self.outline.definition != Outline.of(usual).definition

    @cached_property
    def is_by_moves(self) -> bool:
        """Whether an action is one move."""
        return isinstance(self.formulation, Step) or (
            type(self.formulation).actions.__qualname__ == Formulation.actions.__qualname__
        )

    @cached_property
    def takes_bound(self) -> bool:
        """Whether a plan never costs more than it has moves, so that a limit on those bounds it."""
        return not self.is_edited or (self.is_by_moves and not self.outline.has_costs)

    def problem(
        self,
        level: Level,
        rules: frozenset[Rule],
        only: Collection[Push] | None = None,
        guidance: Guidance | None = None,
    ) -> str:
        if not isinstance(self.formulation, Shipped):
            return self.formulation.problem(level)
        board = prune(level, rules & self.formulation.rules, only)
        board = replace(board, guidance=guidance) if guidance else board
        return self.formulation.write(board, self.outline)

    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:
        if self.is_edited and self.is_by_moves:
            return one_move_each(plan)
        return [Action(action) for action in self.formulation.actions(level, plan)]

    def spans(self, level: Level, plan: Sequence[str]) -> list[range]:
        if self.is_by_moves:
            return [range(at, at + 1) for at in range(len(plan))]
        return self.formulation.spans(level, plan)

    def fault(self, complaint: str, problem: str) -> PddlError:
        """The translator's complaint, with the file and the place that it is about."""
        lines = [line for line in complaint.splitlines() if not re.match(r"\t->|Parsing ", line)]
        cause = ". ".join(line.rstrip(".") for line in lines)[:400]
        if complaint.startswith("Parsing domain"):
            return PddlError(f"{self.source}, line {self.outline.line_of(complaint)}: {cause}")
        if not self.template:
            return PddlError(f"{self.source} does not fit the problem that is written: {cause}")
        try:
            lisp.parse(problem)
        except FileError as error:
            return PddlError(f"{self.template.source}: in the problem that it writes, {error}")
        word = culprit(complaint)
        rows = enumerate(re.sub(";.*", "", self.template.text).lower().split("\n"), 1)
        found = next((n for n, row in rows if word in re.findall(r"[^\s()]+", row)), None)
        return PddlError(f"{self.template.source}{f', line {found}' if found else ''}: {cause}")


def copied_from(outline: Outline) -> Shipped | None:
    for each in FORMULATIONS.values():
        if outline.definition == Outline.of(each.domain_text).definition:
            return each
    return next(
        (f for f in FORMULATIONS.values() if f.signature <= outline.predicates.keys()), None
    )


def _outline(text: str, source: str) -> Outline:
    try:
        return Outline.of(text)
    except FileError as error:
        raise PddlError(f"{source}, {error}") from None
