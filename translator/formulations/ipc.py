"""The domain of the planning competitions, in which boxes are objects and only pushes cost."""

from collections.abc import Sequence

from ..deadlocks.pruning import PrunedLevel
from ..errors import IllegalStepError
from ..game.level import Cell, Level
from ..game.rules import Action, Move, replay
from . import pddl_writer
from .builtin import BuiltinDomain
from .decoder import Decoder
from .domain import PlannerHints
from .pddl_writer import atom, cell_facts
from .plan_actions import one_move_each

_PLAYER = "player-01"
_DIRECTIONS = {way: f"dir-{way.name.lower()}" for way in Action}


class IpcDomain(BuiltinDomain):
    """Sokoban as in the sequential tracks of 2008 and 2011. Its problems are never pruned."""

    name = "ipc"
    cost_unit = "pushes"
    action_names = ("move", "push-to-nongoal", "push-to-goal")
    player_atom = ("at", _PLAYER)
    # The patches leave out types, which here tell the player from a stone.
    hints = PlannerHints(takes_patches=False)

    def write_problem(self, pruned: PrunedLevel) -> str:
        """Write the whole level, with the competitions' names for all but the cells."""
        level, floor = pruned.level, pruned.level.floor
        stones, ways = {name: box for box, name in stone_names(level).items()}, _DIRECTIONS
        steps = ((cell, way.ahead_of(cell), way) for cell in sorted(floor) for way in Action)
        objects = [
            *pddl_writer.objects(list(ways.values()), "direction"),
            *pddl_writer.objects([_PLAYER], "player"),
            *pddl_writer.objects(list(stones), "stone"),
            *pddl_writer.cell_objects(floor, "location"),
        ]
        init: list[pddl_writer.Group] = [
            ("The player", [atom("at", _PLAYER, level.player)]),
            ("The boxes", [atom("at", *pair) for pair in stones.items()]),
            (
                "Boxes on targets",
                [atom("at-goal", s) for s in stones if stones[s] in level.targets],
            ),
            ("Free cells", cell_facts("clear", floor - level.boxes - {level.player})),
            ("The targets", cell_facts("is-goal", level.targets)),
            ("All other cells", cell_facts("is-nongoal", floor - level.targets)),
            ("The steps", [atom("move-dir", a, b, ways[way]) for a, b, way in steps if b in floor]),
        ]
        if self.info.has_costs:
            init.append(pddl_writer.ZERO_COST)
        goal = [("Every box on a target", [atom("at-goal", stone) for stone in stones])]
        return pddl_writer.problem(level, self.info, objects, init, goal)

    def decoder(self, level: Level) -> Decoder:
        """Return the decoder for the competitions' three actions."""
        return _IpcDecoder(level)


class _IpcDecoder(Decoder):
    def action_ids(self, plan: Sequence[str]) -> list[Action]:
        """Return each action's move, and check that the action is the one that makes the move."""
        actions = one_move_each(plan)
        right_plan = self.plan_for(list(replay(self.level, actions)))
        for number, (given, right) in enumerate(zip(plan, right_plan, strict=True), 1):
            if given.replace("_", "-") != right:
                raise IllegalStepError(number, f"{given} does not apply; that move is {right}")
        return actions

    def plan_for(self, moves: Sequence[Move]) -> list[str]:
        """Return an action for each move."""
        stones, plan = stone_names(self.level), []
        for action, before, after in moves:
            here, ahead, way = before.player, after.player, _DIRECTIONS[action]
            if ahead in stones:
                to = action.ahead_of(ahead)
                stones[to] = stones.pop(ahead)
                name = "push-to-goal" if to in self.level.targets else "push-to-nongoal"
                plan.append(atom(name, _PLAYER, stones[to], here, ahead, to, way))
            else:
                plan.append(atom("move", _PLAYER, here, ahead, way))
        return plan


def stone_names(level: Level) -> dict[Cell, str]:
    """Return the name of the stone that starts on each cell."""
    return {box: f"stone-{number:02}" for number, box in enumerate(sorted(level.boxes), 1)}
