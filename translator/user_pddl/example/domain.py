"""A user's domain, with the template that was learned from an example problem."""

from dataclasses import dataclass, field

from ...formulations.domain import Text
from ...game.level import Cell, Level, cell_name
from ..board.encoding import Encoding
from ..board.layout import CellName
from ..board.reading import Board, BoardSimulation, player_pattern
from ..interpreter import Task
from ..problem_info import ProblemInfo
from ..simulation import Simulation
from ..template import TemplateDomain
from .template_writer import coordinate_names


@dataclass(frozen=True)
class ExampleDomain(TemplateDomain):
    """Writes any level as the example's author would have."""

    example: str
    """The example's text, as its author wrote it."""
    problem_info: ProblemInfo = field(compare=False)
    encoding: Encoding = field(compare=False)

    @property
    def files(self) -> dict[str, Text]:
        """The domain and its example."""
        example = Text(self.example, self.template.source)
        return {"domain": Text(self.text, self.source), "example": example}

    @property
    def warnings(self) -> list[str]:
        """The warnings about the domain, and then those about the example."""
        found = *self.problem_info.warnings, *self.problem_info.misplacements(self.info.name)
        return super().warnings + [f"{self.template.source}, {warning}" for warning in found]

    def simulation(self, level: Level) -> Simulation:
        """Return a simulation of the problem that the template writes for a level."""
        names = {cell: self.name_of(cell, level) for cell in level.floor | level.walls}
        board = Board(level, names, {}, player_pattern(self.info, self.encoding))
        return BoardSimulation(board, Task(self.info, ProblemInfo.of(self.problem(level))))

    def example_simulation(self) -> Simulation:
        """Return a simulation of the example itself, with its author's own facts."""
        board = Board.of(self.info, self.encoding)
        return BoardSimulation(board, Task(self.info, self.problem_info))

    def name_of(self, cell: Cell, level: Level) -> CellName:
        """Return the objects by which the template names one of a level's cells."""
        layout = self.encoding.layout
        if not layout.axes:
            return (cell_name(cell),)
        axes = (1, 0) if layout.symmetry.swaps_axes else (0, 1)
        signs = layout.symmetry.row_sign, layout.symmetry.column_sign
        return tuple(
            f"{prefix}{cell[axis] if sign > 0 else level.shape[axis] - 1 - cell[axis]}"
            for prefix, axis, sign in zip(coordinate_names(layout), axes, signs, strict=True)
        )
