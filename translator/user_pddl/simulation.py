"""Plays a level in a domain whose actions are single moves, and tells each move from the state."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, cached_property
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple, Self

from ..errors import IllegalStepError
from ..formulations.decoder import Decoder
from ..formulations.plan_actions import cells_in, direction
from ..game.level import Cell, Level, cell_name, neighbours
from ..game.rules import Action, Move
from ..pddl.domain_info import DomainInfo
from .interpreter import Atoms, Operator, Task
from .plan_validation import apply_plan
from .problem_info import Atom, ProblemInfo, atom_text

PlayerAtoms = Callable[[Cell], Atoms]
"""Returns the atoms that are all true when, and only when, the player is on a cell."""

_MOST_WAYS = 100


class _Step(NamedTuple):
    action: Atom
    before: "_Step | None"


_Ways = dict[Atoms, _Step | None]
"""Each state that some moves may have led to, with the last step of one way there."""


class Simulation(Decoder):
    """A level beside its PDDL task. Without `player_atoms`, an action's arguments give its move."""

    has_own_targets = False
    """Whether the goal gives each box its own target, so that a won board may not be enough."""

    comparison: Callable[..., Any] | None = None
    """Makes the comparison of this simulation with a reference, if that stands for the rules."""

    def __init__(self, level: Level, task: Task, player_atoms: PlayerAtoms | None) -> None:
        super().__init__(level)
        self.task = task
        self.trials: dict[object, Any] = {}
        """The comparisons that have been made, and any successors, so that none is made twice."""
        self._player_atoms = player_atoms and cache(player_atoms)

    def with_domain(self, domain: DomainInfo, problem: ProblemInfo | None = None) -> Self:
        """Return a simulation of the same board in another domain, or with an edited problem."""
        other = copy(self)
        other.task, other.trials = Task(domain, problem or self.task.problem), {}
        return other

    def objects_of(self, cell: Cell) -> tuple[str, ...]:
        """Return the objects by which the problem names a cell."""
        return (cell_name(cell),)

    def player_cells(self, cells: Iterable[Cell], atoms: Atoms) -> list[Cell]:
        """Return those of the cells on which these atoms put the player."""
        if not (atoms_at := self._player_atoms):
            return []
        return [cell for cell in cells if (wanted := atoms_at(cell)) and wanted <= atoms]

    def player_after(self, player: Cell, operator: Operator, after: Atoms) -> list[Cell]:
        """Return every floor cell that the player is on after an operator. One cell is right."""
        if self._player_atoms:
            return [cell for cell, atoms in self._floor_atoms if atoms <= after]
        return [self._named_move(operator).ahead_of(player)]

    def action_ids(self, plan: Sequence[str]) -> list[Action]:
        """Return the moves of those actions that move the player."""
        return [move for move in self._moves(plan) if move]

    def moves_by_action(self, plan: Sequence[str]) -> list[range]:
        """Give each action its one move, or none."""
        ends = accumulate(map(bool, self._moves(plan)), initial=0)
        return [range(*pair) for pair in pairwise(ends)]

    def _moves(self, plan: Sequence[str]) -> list[Action | None]:
        """Return each action's move, or None for an action that leaves the player in place.

        Raises `IllegalStepError` if an action does not apply, or is no step to a neighbour.
        """
        player, moves = self.level.player, list[Action | None]()
        for number, (operator, state) in enumerate(apply_plan(self.task, plan), 1):
            if not self._player_atoms:
                moves.append(self._named_move(operator))
            elif arrived := self.player_cells(neighbours(player), state & operator.adds):
                moves.append(Action.between(player, arrived[0]))
                player = arrived[0]
            elif self.player_cells([player], state):
                moves.append(None)
            else:
                cause = f"does not take the player to a neighbour of {cell_name(player)}"
                raise IllegalStepError(number, f"{plan[number - 1]} {cause}")
        return moves

    def plan_for(self, moves: Sequence[Move]) -> list[str]:
        """Return actions that make just these moves."""
        return self.plan_through([move.after.player for move in moves])

    def plan_through(self, cells: Sequence[Cell]) -> list[str]:
        """Return actions that take the player through the cells, and to the goal if any such do.

        Raises `IllegalStepError` at the first move for which the task has no action.
        """
        ways: _Ways = {self.task.init: None}
        player = self.level.player
        for number, cell in enumerate(cells, 1):
            ways = self._ways_on(ways, player, cell)
            if not ways:
                raise IllegalStepError(number, "the PDDL has no action that makes this move")
            player = cell
        ways = self._ways_on(ways, player, None)
        step, plan = ways[next(filter(self.task.is_goal, ways), next(iter(ways)))], []
        while step:
            plan.append(atom_text(step.action))
            step = step.before
        return plan[::-1]

    def _ways_on(self, ways: _Ways, player: Cell, to: Cell | None) -> _Ways:
        """Take any actions that leave the player in place, and then one to a cell, if given."""
        standing, arrived = dict(ways), _Ways()
        queue = list(standing)
        for state in islice(queue, _MOST_WAYS):
            for operator in self.task.applicable(state):
                after, step = operator.applied(state), _Step(operator.name, standing[state])
                if to and self.player_cells([to, player], after) == [to]:
                    arrived.setdefault(after, step)
                elif self.player_cells([player], after) and after not in standing:
                    standing[after] = step
                    queue.append(after)
        return arrived if to else standing

    @cached_property
    def _floor_atoms(self) -> list[tuple[Cell, Atoms]]:
        if not (atoms_at := self._player_atoms):
            return []
        return [(cell, atoms_at(cell)) for cell in sorted(self.level.floor) if atoms_at(cell)]

    def _named_move(self, operator: Operator) -> Action:
        cells = cells_in(text := atom_text(operator.name))
        if len(cells) < 2 or not (move := direction(*cells[:2])):
            raise IllegalStepError(1, f"the first two cells of {text} give no direction")
        return move


def position_rank(domain: DomainInfo, predicate: str) -> tuple[bool, bool]:
    """Rank a predicate as the one that holds a position, which actions need and delete."""
    actions = domain.schemas
    effects = (effect for action in actions for effect in action.field(":effect").descendants())
    is_deleted = any(effect.head == "not" and effect.section(predicate) for effect in effects)
    is_needed = any(predicate in action.field(":precondition").tokens() for action in actions)
    return is_deleted, is_needed
