"""The domain of the planning competitions, in which boxes are objects and only pushes cost."""

from ..deadlocks.pruning import PrunedLevel
from ..game.level import Level, cell_name
from ..game.rules import Action
from ..pddl.domain_info import DomainInfo
from . import pddl_writer
from .builtin import BuiltinDomain
from .pddl_writer import atom, cell_facts
from .simulation import PlayerAtoms

_PLAYER = "player-01"


class IpcDomain(BuiltinDomain):
    """Sokoban as in the sequential tracks of 2008 and 2011. Its problems are never pruned."""

    name = "ipc"
    cost_unit = "pushes"
    action_names = ("move", "push-to-nongoal", "push-to-goal")
    takes_patches = False  # they leave out types, which here tell the player from a stone

    def is_original_of(self, copy: DomainInfo) -> bool:
        """Return whether the predicates are just these, since many domains have these and more."""
        names = self.info.predicates.keys()
        return names == copy.predicates.keys() and all(
            copy.argument_types(name) == self.info.argument_types(name) for name in names
        )

    @property
    def has_one_move_per_action(self) -> bool:
        """Whether every action is one move of the player, which it is."""
        return True

    def write_problem(self, pruned: PrunedLevel) -> str:
        """Write the whole level, with the competitions' names for all but the cells."""
        level, floor = pruned.level, pruned.level.floor
        stones = {f"stone-{n:02}": box for n, box in enumerate(sorted(level.boxes), 1)}
        ways = {way: f"dir-{way.name.lower()}" for way in Action}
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

    def player_atoms(self, level: Level) -> PlayerAtoms:  # noqa: ARG002
        """Return the player's `at` atom of a cell."""
        return lambda cell: frozenset([("at", _PLAYER, cell_name(cell))])
