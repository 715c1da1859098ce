"""A user's domain with an example problem, from which a template is learned when it is needed."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ...errors import Advice, PddlError
from ...formulations.domain import Text
from ...game.level import Cell, Level, cell_name
from ...planner import translator_calls
from ...support.vendor import JINJA_PACKAGES
from ..board.board import Board, BoardSimulation
from ..board.layout import CellName
from ..domain import UserDomain, read_domain_info, read_problem_info
from ..given_task import GivenTask
from ..interpreter import Task
from ..problem_info import Atom, ProblemInfo
from ..simulation import Simulation
from ..slips import problem_slips, undeclared_argument_types
from ..template import Template, TemplateDomain, own_targets

OWN_TARGETS = "the goal gives each box a target of its own, which is another game"
PAIRED_IN_ORDER = "Boxes get their targets in reading order, and a template can pair them otherwise"
_LEARN = "user_pddl.example.learn:learn"
# A level may have less time than it takes to start a worker and to learn from a plain example.
_LEAST_SECONDS, _USUAL_SECONDS = 3.0, 60.0


class Coordinate(NamedTuple):
    """How a template writes one of the two coordinates of a cell."""

    prefix: str
    axis: int
    is_reversed: bool


@dataclass(frozen=True)
class LearnedDomain(TemplateDomain):
    """Writes any level as an example's author would have."""

    player_patterns: tuple[Atom, ...]
    coordinates: tuple[Coordinate, ...]
    """These are missing if a cell is one object."""
    has_own_targets: bool

    def simulation(self, level: Level) -> Simulation:
        """Return a simulation of the problem that the template writes for a level."""
        names = {cell: self.name_of(cell, level) for cell in level.floor | level.walls}
        paired = own_targets(level) if self.has_own_targets else {}
        board = Board(level, names, self.player_patterns, own_targets=paired)
        return BoardSimulation(board, Task(self.info, ProblemInfo.of(self.problem(level))))

    def name_of(self, cell: Cell, level: Level) -> CellName:
        """Return the objects by which the template names one of a level's cells."""
        is_square = len({each.prefix for each in self.coordinates}) == 1
        shape = (max(level.shape),) * 2 if is_square else level.shape
        return tuple(
            f"{prefix}{shape[axis] - 1 - cell[axis] if is_reversed else cell[axis]}"
            for prefix, axis, is_reversed in self.coordinates
        ) or (cell_name(cell),)


@dataclass(frozen=True)
class ExampleDomain(UserDomain):
    """A domain with one of its problems. Learning waits until the limits on it are known."""

    example: Text

    @classmethod
    def of(cls, domain: Text, example: Text) -> "ExampleDomain":
        """Return the pair. Raises `PddlError` for a slip, or if Fast Downward refuses either."""
        info = read_domain_info(*domain)
        if slip := next(undeclared_argument_types(info), None):
            raise PddlError(f"{domain.source}, {slip}")
        if re.search(r"\{[{%#]", re.sub(";.*", "", example.text)):
            raise PddlError(f"{example.source} is a template", advice=Advice.AS_TEMPLATE)
        if slip := next(problem_slips(info, read_problem_info(*example)), None):
            raise PddlError(f"{example.source}, {slip}")
        GivenTask.of(domain, example)
        return cls(*domain, example)

    @property
    def files(self) -> dict[str, Text]:
        """The domain and its example."""
        return super().files | {"example": self.example}

    @property
    def warnings(self) -> list[str]:
        """The warnings about the domain, and then those about the example."""
        problem = ProblemInfo.of(self.example.text)
        found = *problem.warnings, *problem.misplacements(self.info.name)
        return super().warnings + [f"{self.example.source}, {warning}" for warning in found]

    def prepare(self, seconds: float, memory_mb: int | None) -> None:
        """Learn from the example, unless that is done. Raises `PddlError`."""
        if not self._lesson:
            files = self.files["domain"], self.example
            limits = max(seconds, _LEAST_SECONDS), memory_mb
            activity = f"{self.example.source}: learning from it"
            self._lesson.update(
                translator_calls.call(_LEARN, files, JINJA_PACKAGES, activity, limits)
            )

    @cached_property
    def learned(self) -> LearnedDomain:
        """The domain with the template that the example teaches."""
        self.prepare(_USUAL_SECONDS, translator_calls.MEMORY_MB)
        return LearnedDomain(
            *self.files["domain"],
            Template(self._lesson["template"], self.example.source),
            tuple(map(tuple, self._lesson["player_patterns"])),
            tuple(Coordinate(*each) for each in self._lesson["coordinates"]),
            self._lesson["has_own_targets"],
        )

    @property
    def game(self) -> LearnedDomain:
        """The learned domain, if it is sure enough to stand for the rules. Raises `PddlError`."""
        learned = self.learned
        if doubt := self._lesson["doubt"]:
            raise PddlError(doubt, advice=Advice.TEMPLATE)
        return learned

    def problem(self, level: Level, *_: object, **__: object) -> str:
        """Write the level as the example is written. No pruning applies."""
        if self.learned.has_own_targets:
            raise PddlError(
                f"{self.example.source}: {OWN_TARGETS}; in Sokoban, any box may fill any target",
                advice=Advice.OWN_RULES,
            )
        return self.learned.problem(level)

    def simulation(self, level: Level) -> Simulation:
        """Return a simulation of the problem that is written for a level."""
        return self.learned.simulation(level)

    @cached_property
    def _lesson(self) -> dict[str, Any]:
        return {}
