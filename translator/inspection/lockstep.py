"""Plays a board by the rules and in a domain at once, in every way, until the two differ.

Only what can be done, and whether it wins, is compared. So the predicates may be anything.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ..errors import UsageError
from ..formulations.base import cells_in, direction
from ..game.level import Level
from ..game.rules import Action, State, start, step
from ..planner.grounding import Facts, GroundTask
from ..support.stopping import checkpoint


class Node(NamedTuple):
    state: State
    facts: Facts
    before: "Node | None" = None
    action: str = ""
    move: Action | None = None

    def path(self) -> list["Node"]:
        return [*(self.before.path() if self.before else ()), self]


class Clash(NamedTuple):
    kind: Literal["allowed", "forbidden", "goal"]
    node: Node
    action: str = ""
    move: Action | None = None


class Lockstep:
    def __init__(self, level: Level, task: GroundTask) -> None:
        self.level, self.task = level, task
        self.states = self.moves = 0
        self.is_cut_short = False

    def first_clash(
        self, most_states: int, only: Sequence[Action | None] | None = None
    ) -> Clash | None:
        """The one that is fewest moves from the start. `only` is one line of play to follow."""
        layer = [Node(start(self.level), self.task.init)]
        seen, depth = {layer[0][:2]}, 0
        while layer:
            following = []
            for node in layer:
                checkpoint()
                self.states += 1
                for found in self._compared(node):
                    if isinstance(found, Clash):
                        return found
                    self.moves += 1
                    is_wanted = only is None or [found.move] == list(only[depth : depth + 1])
                    if is_wanted and (only is not None or found[:2] not in seen):
                        seen.add(found[:2])
                        following.append(found)
            self.is_cut_short = bool(following) and (self.states > most_states or depth > 200)
            layer, depth = [] if self.is_cut_short else following, depth + 1
        return None

    def _compared(self, node: Node) -> Iterator[Node | Clash]:
        state, known = node.state, self.task.known(node.facts)
        is_won = state.boxes == self.level.targets
        if self.task.is_goal(known) != is_won:
            yield Clash("goal", node)
        if is_won:
            return
        legal = {m: after for m in Action if (after := step(self.level.floor, state, m)) != state}
        offered = set()
        for action, facts in self.task.successors(node.facts, known):
            if facts != node.facts:  # a domain may let the player bump into a wall
                offered.add(move := _move_of(action))
                if move and move in legal:
                    yield Node(legal[move], facts, node, action, move)
                else:
                    yield Clash("allowed", node, action, move)
        yield from (Clash("forbidden", node, move=move) for move in legal if move not in offered)


@lru_cache(maxsize=4096)
def _move_of(action: str) -> Action | None:
    if len(cells := cells_in(action)) < 2:
        raise UsageError(
            f"{action} does not name two cells. The check is for domains in which an action is one "
            "move, in the direction from its first cell to its second"
        )
    return direction(*cells[:2])
