"""Plays a level by the rules and in a domain at once, in every way, until the two differ.

Only the possible moves and the goal are compared, so the domain may have any predicates. An action
that leaves the player in place is no move, and the domain may use such actions as it likes.
"""

from collections.abc import Hashable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from ..game.level import Cell
from ..game.rules import Action, State, start, step
from ..support.stopping import checkpoint
from .interpreter import Atoms, Operator
from .simulation import Simulation

MOST_STATES_WITHOUT_A_MOVE, _MOST_WRONG_OPERATORS = 100, 500
_LOOKAHEAD = 10
"""How many states without a move may be looked at for each state, on average."""


class Node(NamedTuple):
    """A position by the rules and a state of the domain, which the same moves have led to."""

    position: State
    state: Atoms
    parent: "Node | None" = None
    operator: Operator | None = None
    move: Action | None = None
    cost: float = 0
    ways: Hashable = None
    """Any other states that the same moves may have led to."""

    @property
    def key(self) -> Hashable:
        """What tells this node from others."""
        return self.ways or self[:2]

    def path(self) -> list["Node"]:
        """Return the nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def positions(self) -> list[State]:
        """Return the position at the start, and after each action from there to here."""
        return [node.position for node in self.path()]


class Counterexample(NamedTuple):
    """A node at which the domain has an operator too many, lacks a move, or mistakes the goal."""

    node: Node
    operator: Operator | None = None
    missing_move: State | None = None
    """The position that the missing move leads to."""
    excess: float = 0
    """How much more the operator, or the goal, costs than it should, if nothing else is wrong."""


class Bisimulation:
    """Compares one level with its task, and counts the states and the moves that it compared."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self._level, self._task = simulation, simulation.level, simulation.task
        self.counterexample: Counterexample | None = None
        self.states = self.moves = self._lookaheads = 0
        self.is_exhaustive = self.has_moved = self.has_stood_still = self.has_won = False
        self.applied: set[int] = set()
        """Where each action that has applied stands in the domain's text."""

    def explore(self, most_states: int, *, deep: bool = False) -> None:
        """Look for a counterexample breadth-first or, if `deep`, after ever more pushes."""
        root = self._root()
        queue, seen = [(0, 0, 0, root)], {root.key}
        while queue and not self._is_spent(most_states):
            checkpoint()
            self.states += 1
            _, priority, _, node = heappop(queue)
            for found in self._compare(node):
                if isinstance(found, Counterexample):
                    self.counterexample = self.counterexample or found
                    continue
                self.moves += 1
                self.has_moved |= found.move is not None
                self.has_stood_still |= found.move is None
                if found.key not in seen:
                    seen.add(found.key)
                    urgency, progress = self._merits(node, found)
                    heappush(queue, (urgency, priority - deep * progress, len(seen), found))
            if self.counterexample:
                return
        self.is_exhaustive = not queue

    def follow(self, positions: Sequence[State]) -> Iterator[Counterexample]:
        """Yield the counterexamples on every way through exactly these positions."""
        layer = [self._root()]
        for position in (*positions[1:], None):
            checkpoint()
            following = {}
            for found in chain.from_iterable(map(self._compare, layer)):
                if isinstance(found, Counterexample):
                    yield found
                elif found.position == position:
                    following[found.key] = found
            layer = list(following.values())

    def _root(self) -> Node:
        return Node(start(self._level), self._task.init)

    def _is_spent(self, most_states: int) -> bool:
        return self.states >= most_states or self._lookaheads >= most_states * _LOOKAHEAD

    def _merits(self, parent: Node, node: Node) -> tuple[int, int]:
        """Return a number that is lower for a more urgent node, and how much deeper it is."""
        return 0, node.position.boxes != parent.position.boxes

    def _compare(self, node: Node) -> Iterator[Node | Counterexample]:
        """Yield the node's successors, and whatever the domain gets wrong there."""
        position = node.position
        if position.boxes == self._level.targets:
            is_enough = not self.simulation.has_own_targets
            if is_enough and not any(map(self._task.is_goal, self._without_a_move(node))):
                yield Counterexample(node)
            return
        if self._task.is_goal(node.state):
            yield Counterexample(node)
        after_move = {move: step(self._level.floor, position, move) for move in Action}
        legal = {after.player: (m, after) for m, after in after_move.items() if after != position}
        offered, wrong = set(), 0
        for operator, state, player in self._operators(position, node.state):
            if player == position.player:
                yield Node(position, state, node, operator)
            elif player in legal:
                offered.add(player)
                yield Node(legal[player][1], state, node, operator, legal[player][0])
            else:
                yield Counterexample(node, operator)
                if (wrong := wrong + 1) == _MOST_WRONG_OPERATORS:
                    return
        for state in self._without_a_move(node) if offered != legal.keys() and not wrong else ():
            offered.update(player for *_, player in self._operators(position, state) if player)
        for player in sorted(legal.keys() - offered):
            yield Counterexample(node, missing_move=legal[player][1])

    def _operators(
        self, position: State, state: Atoms
    ) -> Iterator[tuple[Operator, Atoms, Cell | None]]:
        """Yield each operator that changes the state, the new state, and the player's one cell."""
        for operator in self._task.applicable(state):
            self.applied.add(operator.schema.start)
            if (after := operator.applied(state)) != state:
                cells = self.simulation.player_after(position.player, operator, after)
                yield operator, after, cells[0] if len(cells) == 1 else None

    def _without_a_move(self, node: Node) -> Iterator[Atoms]:
        """Yield the node's state, and the states that follow it while the player stands still."""
        states = [node.state]
        for state in states:
            yield state
            self._lookaheads += 1
            for _, after, player in self._operators(node.position, state):
                if len(states) == MOST_STATES_WITHOUT_A_MOVE:
                    break
                if player == node.position.player and after not in states:
                    states.append(after)


def comparison_of(simulation: Simulation) -> Bisimulation:
    """Return a new comparison with the simulation's own standard, or else with the rules."""
    return (simulation.comparison or Bisimulation)(simulation)


def trial(simulation: Simulation, most_states: int, *, deep: bool = False) -> Bisimulation:
    """Return the finished comparison of a simulation with the rules."""
    if (key := (most_states, deep)) not in simulation.trials:
        comparison = comparison_of(simulation)
        comparison.explore(most_states, deep=deep)
        simulation.trials[key] = comparison
    done: Bisimulation = simulation.trials[key]
    return done
