"""The pruning rules, and what is left of a level once they are applied."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache

from ..game.level import Cell, Level, connected
from ..game.pushes import Push, pushes_from
from ..support.shared_work import computed_once
from ..support.stopping import checkpoint
from . import pairs
from .dead_squares import live_squares, useful_pushes
from .freeze import freeze_deadlock_patterns, frozen_boxes


class PruningRule(str, Enum):
    """Each rule preserves an optimal solution, as docs/domains.md shows. Values are YAML names."""

    DEAD_SQUARES = "dead-cells"
    FREEZE_DEADLOCKS = "frozen-blocks"
    PAIR_DEADLOCKS = "dead-pairs"
    PI_CORRALS = "corrals"
    NORMALISED_PLAYER = "one-position"
    GOAL_ORDERING = "fill-order"


ALL_RULES = frozenset(PruningRule)
_pair_table = computed_once(pairs.PairTable)


@dataclass(frozen=True)
class PrunedLevel:
    """The cells, boxes and pushes of a level that go into its PDDL problem."""

    level: Level
    rules: frozenset[PruningRule]
    floor: frozenset[Cell]
    boxes: frozenset[Cell]
    targets: frozenset[Cell]
    pushes: tuple[Push, ...]

    @cached_property
    def box_cells(self) -> frozenset[Cell]:
        """The cells on which a box can ever be."""
        moved = (cell for push in self.pushes for cell in push[1:])
        return self.boxes.union(self.targets, moved)

    def pair_table(self) -> pairs.PairTable | None:
        """Return the table of pair deadlocks, if that rule is on and the board is small enough."""
        floor, cells = self.floor, self.box_cells
        if PruningRule.PAIR_DEADLOCKS in self.rules and pairs.is_affordable(floor, cells):
            return _pair_table(floor, cells, self.boxes, self.targets, self.level.player)
        return None

    def pushes_with_deadlock_patterns(
        self, *, backwards: bool
    ) -> Iterator[tuple[Push, list[tuple[Cell, ...]]]]:
        """Yield each useful push, with the sets of other boxes with which it causes a deadlock.

        With `backwards`, the patterns are for the pull that undoes the push.
        """
        table = self.pair_table()
        for push in self.pushes:
            checkpoint()
            pair_partners: set[Cell] = set()
            if table:
                ends = [(push.stand, push.box), (push.box, push.to)]
                before, after = ends[::-1] if backwards else ends
                if not (table.allows(*before) and table.allows(*after)):
                    continue
                pair_partners = set(table.partners(before, after))
            patterns: set[tuple[Cell, ...]] = {(other,) for other in pair_partners}
            if PruningRule.FREEZE_DEADLOCKS in self.rules and not backwards:
                blocks = freeze_deadlock_patterns(push, self.floor, self.box_cells, self.targets)
                patterns.update(
                    block
                    for block in blocks
                    if len(block) < len(self.boxes) and pair_partners.isdisjoint(block)
                )
            yield push, sorted(patterns)


def prune(
    level: Level, rules: frozenset[PruningRule], allowed_pushes: Collection[Push] | None = None
) -> PrunedLevel:
    """Apply the rules. Restricting the level to `allowed_pushes` may lose solutions."""
    pruned = replace(_without_dead_squares(level, PruningRule.DEAD_SQUARES in rules), rules=rules)
    if PruningRule.FREEZE_DEADLOCKS in rules and frozen_boxes(level) - level.targets:
        allowed_pushes = ()  # so that the planner sees at once that the start is a deadlock
    if allowed_pushes is None:
        return pruned
    return replace(pruned, pushes=tuple(p for p in pruned.pushes if p in allowed_pushes))


@lru_cache(maxsize=2)  # every stage of a level starts with this
def _without_dead_squares(level: Level, is_wanted: bool) -> PrunedLevel:
    floor, boxes, targets = level.floor, level.boxes, level.targets
    if is_wanted:
        reach = frozenset(connected([level.player], floor))
        # A box that is walled in on its target is only scenery. Any other box or target that
        # is out of reach stays, so that the planner proves the level unsolvable.
        scenery = (boxes & targets) - reach if not level.is_won else frozenset()
        boxes, targets = boxes - scenery, targets - scenery
        floor = reach | boxes | targets
        pushes = useful_pushes(reach, boxes & reach, live_squares(reach, targets & reach))
    else:
        pushes = [push for cell in floor for push in pushes_from(cell, floor)]
    return PrunedLevel(level, frozenset(), floor, boxes, targets, tuple(sorted(pushes)))
