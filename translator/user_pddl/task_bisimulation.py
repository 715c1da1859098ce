"""Plays one board in two tasks at once: a student's, and the reference that stands for the rules.

Several actions may lead to one position, as a walk and a short teleport do. So each side keeps all
the states that the positions so far may have led to. The tasks are the same if every sequence of
positions is possible in both or in neither, at the same least cost, and wins in both or in neither.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby, islice

from ..errors import PddlError
from ..game.rules import State
from .bisimulation import MOST_STATES_WITHOUT_A_MOVE, Bisimulation, Counterexample, Node
from .board.board import MOST_SUCCESSORS, NOWHERE, BoardSimulation
from .interpreter import Atoms

_Ways = dict[Atoms, Node]
"""Each state that some positions may have led to, with the cheapest way there."""
_MOVES_FOR_EACH_STATE, _REACH_OF_A_MOVE, _PUSHES_FOR_A_GOAL_ATOM = 12, 2, 10


class TaskBisimulation(Bisimulation):
    """Compares a task with the reference. The positions of known plans are looked at first."""

    def __init__(
        self,
        simulation: BoardSimulation,
        reference: BoardSimulation,
        planned: frozenset[State],
        has_goal: bool,
    ) -> None:
        super().__init__(simulation)
        self._sides, self._planned = (simulation, reference), planned
        self._has_goal = has_goal
        self._goal = {tuple(map(str, part)) for part in simulation.task.problem.goal.conjuncts()}
        self._ways: dict[Hashable, Sequence[_Ways]] = {}
        self._situations: set[object] = set()

    def follow(self, positions: Sequence[State]) -> Iterator[Counterexample]:
        """Yield the counterexamples on the way through the positions, of which none repeats."""
        try:
            yield from super().follow([position for position, _ in groupby(positions)])
        except PddlError:  # an edit that takes the task past the limit has mended nothing
            yield Counterexample(self._root())

    def _root(self) -> Node:
        starts = (Node(side.position(side.task.init), side.task.init) for side in self._sides)
        return self._joined([{node.state: node} for node in starts])

    def _is_spent(self, most_states: int) -> bool:
        return self.states >= most_states or self.moves >= most_states * _MOVES_FOR_EACH_STATE

    def _merits(self, parent: Node, node: Node) -> tuple[int, int]:
        """Put first a known plan, and then a player with new surroundings or new other facts."""
        (row, column), boxes = node.position
        near = [(r, c) for r, c in boxes if abs(r - row) + abs(c - column) <= _REACH_OF_A_MOVE]
        drawn = self._sides[0].board.drawn
        before, now = (frozenset(a for a in n.state if a[0] not in drawn) for n in (parent, node))
        is_new = (situation := (row, column, frozenset(near), now)) not in self._situations
        self._situations.add(situation)
        urgency = 0 if node.position in self._planned else 1 if is_new else 2
        # To use up a teleport counts as a push does, and leads to states that are quick to compare.
        is_push = boxes != parent.position.boxes or now != before
        nearer = len(self._goal & node.state) - len(self._goal & parent.state)
        return urgency, is_push + _PUSHES_FOR_A_GOAL_ATOM * nearer

    def _compare(self, node: Node) -> Iterator[Node | Counterexample]:
        own, theirs = map(self._options, self._sides, [node.position] * 2, self._ways[node.key])
        # Among some of the student's successors, one that is wrong still counts.
        is_cut = own.pop(node.position, None) and own.keys() <= theirs.keys()
        if is_cut or node.position in theirs:
            raise PddlError(f"a state has {MOST_SUCCESSORS:,} successors, which is past the limit")
        self.has_won |= None in theirs
        for position in [None] if None in own or None in theirs else own | theirs:
            if position not in own:
                yield Counterexample(node, missing_move=position)
                continue
            ours = _cheapest(own[position].values())
            wrong = Counterexample(ours)
            if position and ours.parent and ours.operator:
                wrong = Counterexample(ours.parent, ours.operator)
                self.applied.add(ours.operator.schema.start)
            if position not in theirs:
                yield wrong
            elif excess := ours.cost - _cheapest(theirs[position].values()).cost:
                yield wrong._replace(excess=excess)
            elif position and position.player != NOWHERE:  # off the board, no move can be told
                yield self._joined([own[position], theirs[position]])

    def _options(
        self, side: BoardSimulation, here: State, ways: _Ways
    ) -> dict[State | None, _Ways]:
        """Return the ways to each next position, and under None those to the goal right here.

        If there were too many to look at, those that stay here are returned too.
        """
        found: dict[State | None, _Ways] = defaultdict(dict, {here: dict(ways)})
        room = MOST_SUCCESSORS
        for node in islice(queue := list(ways.values()), MOST_STATES_WITHOUT_A_MOVE):
            if self._has_goal and side.task.is_goal(node.state):
                found[None][node.state] = found[here][node.state]
            for operator, state, position in (successors := side.successors(node.state)):
                cost, known = node.cost + (operator.cost or 0), found[position].get(state)
                if not known or cost < known.cost:
                    found[position][state] = new = Node(position, state, node, operator, cost=cost)
                    queue += [new] if position == here else []
            if (room := room - len(successors)) <= 0:
                return found
        del found[here]
        return found

    def _joined(self, sides: Sequence[_Ways]) -> Node:
        """Return the student's cheapest node, under a key that stands for both sides' ways."""
        node = _cheapest(sides[0].values())
        key = tuple(frozenset((s, n.cost - node.cost) for s, n in ways.items()) for ways in sides)
        self._ways.setdefault(key, sides)
        return node._replace(ways=key)


def _cheapest(nodes: Iterable[Node]) -> Node:
    return min(nodes, key=lambda node: node.cost)
