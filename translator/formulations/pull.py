"""The domain pddl/pull.pddl, which plays a level backwards with one action for each pull."""

from collections.abc import Sequence

from ..deadlocks.pruning import PrunedLevel, PruningRule
from ..errors import IllegalStepError
from ..game.level import Level, cell_name
from ..game.pushes import Push, pushes_of
from ..game.rules import Move, State, walk
from ..support.text import count_of
from . import pddl_writer, push_pull_common
from .decoder import Decoder
from .push_pull_common import OneBoxStepDecoder, OneBoxStepDomain, box_actions


class PullDomain(OneBoxStepDomain):
    """Sokoban by pulls, from the won position back to the start."""

    name = "pull"
    pruning_rules = frozenset(
        {PruningRule.DEAD_SQUARES, PruningRule.PAIR_DEADLOCKS, PruningRule.NORMALISED_PLAYER}
    )
    action_names = ("walk-and-pull",)

    def write_problem(self, pruned: PrunedLevel) -> str:
        """Start with the boxes on the targets, and ask for the level's starting position."""
        pushes = dict(pruned.pushes_with_deadlock_patterns(backwards=True))
        pulls = pddl_writer.facts("can-pull", (push[::-1] for push in pushes))
        patterns = [(push.to, push.box, *boxes) for push in pushes for boxes in pushes[push]]
        player = pruned.level.player
        landings = {player, *(push.stand for push in pushes)}
        everywhere = pddl_writer.atoms("player-on", zip(pddl_writer.rows_and_columns(landings)))
        init = [
            ("The player may be anywhere", everywhere),
            ("The boxes, on the targets", pddl_writer.cell_facts("box-at", pruned.targets)),
            ("Pulls: box, where it goes, where the player goes", pulls),
            *push_pull_common.common_facts(pruned, landings, patterns),
        ]
        goal = [
            ("The boxes where the level has them", pddl_writer.cell_facts("box-at", pruned.boxes)),
            push_pull_common.vacated(pruned.targets - pruned.boxes),
            ("The player can walk to the start", pddl_writer.cell_facts("reach", [player])),
        ]
        objects = push_pull_common.objects(pruned, landings)
        return pddl_writer.problem(pruned.level, self.info, objects, init, goal)

    def decoder(self, level: Level) -> Decoder:
        """Return the decoder for a plan of pulls."""
        return _PullDecoder(level)


class _PullDecoder(OneBoxStepDecoder):
    def numbered_pushes(self, plan: Sequence[str]) -> list[tuple[int, Push]]:
        """Check the pulls, and return the pushes that undo them, from the last to the first."""
        level = self.level
        boxes, player, pushes = level.targets, None, []
        for number, (box, to, back) in box_actions("walk-and-pull", plan):
            if box not in boxes:
                reason = f"there is no box at {cell_name(box)}"
            elif taken := [cell for cell in (to, back) if cell in boxes or cell not in level.floor]:
                reason = f"{cell_name(taken[0])} is not free"
            elif player and walk(level.floor, State(player, boxes), to) is None:
                reason = f"the player cannot walk to {cell_name(to)}"
            else:
                boxes, player = boxes - {box} | {to}, back
                pushes.append((number, Push(back, to, box)))
                continue
            raise IllegalStepError(number, f"{plan[number - 1]}: {reason}")
        if misplaced := boxes - level.boxes:
            away = count_of(len(misplaced), "box")
            raise IllegalStepError(len(plan), f"the last pull leaves {away} away from the start")
        return pushes[::-1]

    def is_backwards(self, plan: Sequence[str]) -> bool:  # noqa: ARG002
        """Return True, since every plan of pulls runs backwards."""
        return True

    def plan_for(self, moves: Sequence[Move]) -> list[str]:
        """Return a pull for each push, from the last push to the first."""
        return [
            pddl_writer.atom("walk-and-pull", *push[::-1], *pddl_writer.row_and_column(push.stand))
            for push, _ in reversed(list(pushes_of(moves)))
        ]
