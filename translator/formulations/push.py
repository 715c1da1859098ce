"""The domain pddl/push.pddl, which has one action for each push."""

from collections.abc import Sequence
from itertools import pairwise, product

from ..deadlocks.dead_squares import useful_pushes
from ..deadlocks.pruning import ALL_RULES, PrunedLevel, PruningRule
from ..game.level import Cell, Level, neighbours
from ..game.pushes import Push, beyond, pushes_of
from ..game.rules import Move
from ..support.stopping import checkpoint
from . import pddl_writer, push_pull_common
from .decoder import Decoder
from .pddl_writer import Group
from .push_pull_common import OneBoxStepDecoder, OneBoxStepDomain, box_actions

# The work of ordering the goals grows with the floor times the targets.
_MOST_ORDERING_WORK = 100_000


class PushDomain(OneBoxStepDomain):
    """Sokoban by pushes. An axiom derives where the player can walk."""

    name = "push"
    pruning_rules = ALL_RULES
    action_names = ("walk-and-push",)

    def write_problem(self, pruned: PrunedLevel) -> str:
        """Write the pushes, their deadlock patterns and the goal ordering as facts."""
        pushes = dict(pruned.pushes_with_deadlock_patterns(backwards=False))
        patterns = [(push.box, push.to, *boxes) for push in pushes for boxes in pushes[push]]
        player, targets = pruned.level.player, pruned.targets
        landings = {player, *(push.box for push in pushes)}
        layers = _goal_ordering(pruned) if PruningRule.GOAL_ORDERING in pruned.rules else []
        order = [pair for first, then in pairwise(layers) for pair in product(first, then)]
        init: list[Group] = [
            ("The player", pddl_writer.atoms("player-on", zip(pddl_writer.row_and_column(player)))),
            ("The boxes", pddl_writer.cell_facts("box-at", pruned.boxes)),
            pddl_writer.can_push(pushes),
            ("The targets", pddl_writer.cell_facts("target", targets)),
            ("The goal ordering", pddl_writer.facts("fill-before", order)),
        ]
        if PruningRule.PI_CORRALS in pruned.rules:
            init.append(("PI-corral pruning is on", ["(use-corrals)"]))
        init += push_pull_common.common_facts(pruned, landings, patterns)
        filled = pddl_writer.cell_facts("box-at", targets)
        if order:
            filled = pddl_writer.negated_atoms("waiting", zip(sorted(targets)))
        goal = [("A box on every target", filled), push_pull_common.vacated(pruned.boxes - targets)]
        objects = push_pull_common.objects(pruned, landings)
        return pddl_writer.problem(pruned.level, self.info, objects, init, goal)

    def decoder(self, level: Level) -> Decoder:
        """Return the decoder for a plan of pushes."""
        return _PushDecoder(level)


class _PushDecoder(OneBoxStepDecoder):
    def numbered_pushes(self, plan: Sequence[str]) -> list[tuple[int, Push]]:
        """Return the push that each action names."""
        return [(number, Push(*cells)) for number, cells in box_actions("walk-and-push", plan)]

    def plan_for(self, moves: Sequence[Move]) -> list[str]:
        """Return an action for each push."""
        return [
            pddl_writer.atom("walk-and-push", *push, *pddl_writer.row_and_column(push.box))
            for push, _ in pushes_of(moves)
        ]


def _goal_ordering(pruned: PrunedLevel) -> list[set[Cell]]:
    """Return the targets in layers, by removing again and again those that can be filled last."""
    if len(pruned.floor) * len(pruned.targets) > _MOST_ORDERING_WORK:
        return []
    filled, layers = set(pruned.targets), []
    while filled:
        checkpoint()
        free = set(pruned.floor - filled)
        reached = free & pruned.boxes
        reached |= {push.to for push in useful_pushes(free, reached, free)}
        last = {
            target
            for target in filled
            if any(near in reached and beyond(target, near) in free for near in neighbours(target))
        }
        layers.append(last or filled)
        filled = filled - layers[-1]
    return layers[::-1]
