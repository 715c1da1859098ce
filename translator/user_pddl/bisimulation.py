"""Plays a level by the rules and in a domain at once, in every way, until the two differ.

Only the possible moves and the goal are compared, so the domain may have any predicates. An action
that leaves the player in place is no move, and the domain may use such actions as it likes.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..game.level import Cell
from ..game.rules import Action, State, start, step
from ..support.stopping import checkpoint
from .interpreter import Atoms, Operator
from .simulation import Simulation

_MOST_STATES_WITHOUT_A_MOVE = 100


class Node(NamedTuple):
    """A position by the rules and a state of the domain, which the same moves have led to."""

    position: State
    state: Atoms
    parent: "Node | None" = None
    operator: Operator | None = None
    move: Action | None = None

    def path(self) -> list["Node"]:
        """Return the nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


class Counterexample(NamedTuple):
    """A node at which the domain has an operator too many, lacks a move, or mistakes the goal."""

    node: Node
    operator: Operator | None = None
    missing_move: Action | None = None


class Bisimulation:
    """Compares one level with its task, and counts the states and the moves that it compared."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._level, self._task = simulation, simulation.level, simulation.task
        self.states = self.moves = 0
        self.is_exhaustive, self.has_moved = True, False

    def find_counterexample(self, most_states: int) -> Counterexample | None:
        """Return the counterexample that is nearest to the start, by breadth-first search."""
        queue = [Node(start(self._level), self._task.init)]
        seen = {queue[0][:2]}
        for node in islice(queue, most_states):
            checkpoint()
            self.states += 1
            for found in self._compare(node):
                if isinstance(found, Counterexample):
                    return found
                self.moves += 1
                self.has_moved |= found.move is not None
                if len(queue) <= most_states and found[:2] not in seen:
                    seen.add(found[:2])
                    queue.append(found)
        self.is_exhaustive = len(queue) <= most_states
        return None

    def follow(self, node: Node, moves: Sequence[Action | None]) -> Counterexample | None:
        """Return the first counterexample on any way to make exactly these moves from a node."""
        layer = [node]
        for depth in range(len(moves) + 1):
            following = {}
            for found in chain.from_iterable(map(self._compare, layer)):
                if isinstance(found, Counterexample):
                    return found
                if depth < len(moves) and found.move == moves[depth]:
                    following[found[:2]] = found
            layer = list(following.values())
        return None

    def _compare(self, node: Node) -> Iterator[Node | Counterexample]:
        """Yield the node's successors, and whatever the domain gets wrong there."""
        position = node.position
        if position.boxes == self._level.targets:
            if not any(map(self._task.is_goal, self._without_a_move(node))):
                yield Counterexample(node)
            return
        if self._task.is_goal(node.state):
            yield Counterexample(node)
        after_move = {move: step(self._level.floor, position, move) for move in Action}
        legal = {after.player: (m, after) for m, after in after_move.items() if after != position}
        offered = set()
        for operator, state, player in self._operators(position, node.state):
            if player == position.player:
                yield Node(position, state, node, operator)
            elif player in legal:
                offered.add(player)
                yield Node(legal[player][1], state, node, operator, legal[player][0])
            else:
                yield Counterexample(node, operator)
        for state in self._without_a_move(node) if offered != legal.keys() else ():
            offered.update(player for *_, player in self._operators(position, state) if player)
        for player in sorted(legal.keys() - offered):
            yield Counterexample(node, missing_move=legal[player][0])

    def _operators(
        self, position: State, state: Atoms
    ) -> Iterator[tuple[Operator, Atoms, Cell | None]]:
        """Yield each operator that changes the state, the new state, and the player's one cell."""
        for operator in self._task.applicable(state):
            if (after := operator.applied(state)) != state:
                cells = self._simulation.player_after(position.player, operator, after)
                yield operator, after, cells[0] if len(cells) == 1 else None

    def _without_a_move(self, node: Node) -> Iterator[Atoms]:
        """Yield the node's state, and the states that follow it while the player stands still."""
        states = [node.state]
        for state in islice(states, _MOST_STATES_WITHOUT_A_MOVE):
            yield state
            for _, after, player in self._operators(node.position, state):
                if player == node.position.player and after not in states:
                    states.append(after)
