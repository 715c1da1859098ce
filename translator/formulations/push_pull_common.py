"""What the push and pull domains share: the planner moves the boxes, and walks are implied.

A landing is a cell on which the player can stand between two actions.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ..deadlocks.pruning import PrunedLevel, PruningRule
from ..errors import IllegalStepError
from ..game.level import Cell
from ..game.pushes import Push, fill_in_walks, pushes_of
from ..game.rules import Action, replay
from . import pddl_writer
from .builtin import BuiltinDomain
from .decoder import Decoder
from .domain import PlannerHints
from .pddl_writer import Group
from .plan_actions import action_name, line_of_cells

# The only invariant is that a lone box is in one place. With it, the translator would turn each
# negative precondition "no box here" into a case for every other cell.
NO_INVARIANTS = ("--invariant-generation-max-candidates", "0")


class OneBoxStepDomain(BuiltinDomain):
    """A domain whose main action walks to a box and moves it by one cell."""

    cost_unit = "pushes"
    has_one_move_per_action = False
    hints = PlannerHints(translate_options=NO_INVARIANTS)


class OneBoxStepDecoder(Decoder):
    """Fills in the walks between the actions that move a box."""

    @abstractmethod
    def numbered_pushes(self, plan: Sequence[str]) -> list[tuple[int, Push]]:
        """Return the plan's pushes in the order of play, each with its action's number."""

    def action_ids(self, plan: Sequence[str]) -> list[Action]:
        """Return the plan's pushes, with a shortest walk before each."""
        numbered = self.numbered_pushes(plan)
        try:
            return fill_in_walks(self.level, (push for _, push in numbered))
        except IllegalStepError as error:
            number, _ = numbered[error.step - 1]
            raise IllegalStepError(number, f"{plan[number - 1]}: {error.reason}") from None

    def moves_by_action(self, plan: Sequence[str]) -> list[range]:
        """Give each action that moves a box its walk and its push, and `settle` no move."""
        played = pushes_of(replay(self.level, self.action_ids(plan)))
        indexes = [range(0)] * len(plan)
        for (number, _), (_, moves) in zip(self.numbered_pushes(plan), played, strict=True):
            indexes[number - 1] = moves
        return indexes


def box_actions(name: str, plan: Sequence[str]) -> Iterator[tuple[int, list[Cell]]]:
    """Yield the number and the three cells of each action of this name, which moves a box."""
    for number, text in enumerate(plan, 1):
        if action_name(text) == name:
            yield number, line_of_cells(number, text, 3)
        elif action_name(text) != "settle":
            raise IllegalStepError(number, f"{text} is neither {name} nor settle")


def objects(pruned: PrunedLevel, landings: set[Cell]) -> Iterator[str]:
    """Yield the declarations of the cells, and of the landings' rows and columns."""
    yield from pddl_writer.cell_objects(pruned.floor)
    yield from pddl_writer.objects(pddl_writer.rows_and_columns(landings), "line")


def common_facts(
    pruned: PrunedLevel, landings: set[Cell], patterns: list[tuple[Cell, ...]]
) -> Iterator[Group]:
    """Yield the facts about walking and pruning.

    Each deadlock pattern is a box's cell, the cell that it moves to, and the other boxes' cells.
    """
    ordered = sorted(landings)
    crossings = ((cell, *pddl_writer.row_and_column(cell)) for cell in ordered)
    yield pddl_writer.adjacency(pruned.floor)
    yield "Where the player can be between actions", pddl_writer.atoms("landing", crossings)
    for boxes, word in enumerate(("two", "three", "four"), 2):
        of_this_size = [cells for cells in patterns if len(cells) == boxes + 1]
        yield (
            f"Deadlocks of {word} boxes",
            pddl_writer.facts(f"lost-with-{boxes - 1}", of_this_size),
        )
    if PruningRule.NORMALISED_PLAYER in pruned.rules:
        order = pddl_writer.facts("next-landing", pairwise(ordered))
        yield "The player's position is normalised in each region", ["(use-one-position)", *order]
    yield pddl_writer.ZERO_COST


def vacated(cells: Iterable[Cell]) -> Group:
    """Return the goals that these cells end up without a box."""
    comment = "Redundant goals, added so that a heuristic counts moving a box off as progress"
    return comment, pddl_writer.negated_atoms("box-at", zip(sorted(cells)))
