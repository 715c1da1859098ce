"""Plays a level by the rules and in a domain at once, in every way, until the two differ.

Only the possible moves and the goal are compared, so the domain may have any predicates.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ...errors import UsageError
from ...formulations.plan_actions import cells_in, direction
from ...game.level import Level
from ...game.rules import Action, State, start, step
from ...planner.grounding import Atoms, GroundTask
from ...support.stopping import checkpoint


class Node(NamedTuple):
    """A position by the rules and a state of the domain, which the same moves have led to."""

    state: State
    atoms: Atoms
    before: "Node | None" = None
    action: str = ""
    move: Action | None = None

    def path(self) -> list["Node"]:
        """Return the nodes from the start to this one."""
        return [*(self.before.path() if self.before else ()), self]


class Counterexample(NamedTuple):
    """A node at which the domain allows or forbids the wrong move, or mistakes the goal."""

    kind: Literal["allowed", "forbidden", "goal"]
    node: Node
    action: str = ""
    move: Action | None = None


class Bisimulation:
    """Compares one level with its ground task, and counts the states and moves compared."""

    def __init__(self, level: Level, task: GroundTask) -> None:
        self.level, self.task = level, task
        self.states = self.moves = 0
        self.is_cut_short = False

    def find_counterexample(
        self, most_states: int, only: Sequence[Action | None] | None = None
    ) -> Counterexample | None:
        """Return the counterexample nearest to the start. `only` is a line of play to follow."""
        layer = [Node(start(self.level), self.task.init)]
        seen, depth = {layer[0][:2]}, 0
        while layer:
            following = []
            for node in layer:
                checkpoint()
                self.states += 1
                for found in self._successors(node):
                    if isinstance(found, Counterexample):
                        return found
                    self.moves += 1
                    is_wanted = only is None or [found.move] == list(only[depth : depth + 1])
                    if is_wanted and (only is not None or found[:2] not in seen):
                        seen.add(found[:2])
                        following.append(found)
            self.is_cut_short = bool(following) and (self.states > most_states or depth > 200)
            layer, depth = [] if self.is_cut_short else following, depth + 1
        return None

    def _successors(self, node: Node) -> Iterator[Node | Counterexample]:
        state, derived = node.state, self.task.with_derived(node.atoms)
        is_won = state.boxes == self.level.targets
        if self.task.is_goal(derived) != is_won:
            yield Counterexample("goal", node)
        if is_won:
            return
        legal = {m: after for m in Action if (after := step(self.level.floor, state, m)) != state}
        offered = set()
        for action, atoms in self.task.successors(node.atoms, derived):
            if atoms != node.atoms:  # a domain may let the player bump into a wall
                offered.add(move := _move_of(action))
                if move and move in legal:
                    yield Node(legal[move], atoms, node, action, move)
                else:
                    yield Counterexample("allowed", node, action, move)
        yield from (
            Counterexample("forbidden", node, move=move) for move in legal if move not in offered
        )


@lru_cache(maxsize=4096)
def _move_of(action: str) -> Action | None:
    if len(cells := cells_in(action)) < 2:
        raise UsageError(
            f"{action} does not name two cells. The check is for domains in which an action is one "
            "move, in the direction from its first cell to its second"
        )
    return direction(*cells[:2])
