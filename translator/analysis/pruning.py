"""The pruning rules, and a level as they leave it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, lru_cache

from ..game.level import Cell, Level, connected
from ..support.stopping import checkpoint
from . import pairs
from .blocks import frozen_partners
from .cells import Push, live_cells, pushes_from, useful_pushes
from .guidance import Guidance
from .hopeless import frozen_boxes


class Rule(str, Enum):
    """Each keeps some solution if there is one, and a shortest one. docs/domains.md says why."""

    DEAD_CELLS = "dead-cells"
    FROZEN_BLOCKS = "frozen-blocks"
    DEAD_PAIRS = "dead-pairs"
    CORRALS = "corrals"
    ONE_POSITION = "one-position"
    FILL_ORDER = "fill-order"


@dataclass(frozen=True)
class Board:
    """The part of a level that goes into a problem."""

    level: Level
    rules: frozenset[Rule]
    floor: frozenset[Cell]
    boxes: frozenset[Cell]
    targets: frozenset[Cell]
    pushes: list[Push]
    guidance: Guidance = field(default_factory=Guidance)

    @cached_property
    def box_cells(self) -> frozenset[Cell]:
        """Where a box can be."""
        moved = (cell for push in self.pushes for cell in push[1:])
        return self.boxes.union(self.targets, moved)

    def guarded_pushes(self, *, backwards: bool) -> Iterator[tuple[Push, list[tuple[Cell, ...]]]]:
        """Each push worth making, with the sets of other boxes that would make it a mistake.

        Backwards, it is the undoing of the push that would be the mistake.
        """
        table = None
        if Rule.DEAD_PAIRS in self.rules and pairs.is_affordable(self.floor, self.box_cells):
            table = pairs.table_for(
                self.floor, self.box_cells, self.boxes, self.targets, self.level.player
            )
        for push in self.pushes:
            checkpoint()
            partners: set[Cell] = set()
            if table:
                ends = [(push.stand, push.box), (push.box, push.to)]
                before, after = ends[::-1] if backwards else ends
                if not (table.allows(*before) and table.allows(*after)):
                    continue
                partners = {
                    other
                    for other in self.box_cells.difference(push)
                    if table.allows(*before, other) and not table.allows(*after, other)
                }
            groups: set[tuple[Cell, ...]] = {(other,) for other in partners}
            if Rule.FROZEN_BLOCKS in self.rules and not backwards:
                blocks = frozen_partners(push, self.floor, self.box_cells, self.targets)
                groups.update(
                    block
                    for block in blocks
                    if len(block) < len(self.boxes) and partners.isdisjoint(block)
                )
            yield push, sorted(groups)


def prune(level: Level, rules: frozenset[Rule], only: Collection[Push] | None = None) -> Board:
    """Apply the rules. `only` keeps just the given pushes, which may lose solutions."""
    board = replace(_without_dead_cells(level, Rule.DEAD_CELLS in rules), rules=rules)
    if Rule.FROZEN_BLOCKS in rules and frozen_boxes(level) - level.targets:
        only = ()  # it is lost from the start, and the planner sees that at once
    return board if only is None else replace(board, pushes=[p for p in board.pushes if p in only])


@lru_cache(maxsize=2)  # every stage of a level starts with this
def _without_dead_cells(level: Level, is_wanted: bool) -> Board:
    floor, boxes, targets = level.floor, level.boxes, level.targets
    if is_wanted:
        reach = frozenset(connected([level.player], floor))
        # A box that is walled in on its target is scenery. Any other box or target out of
        # reach stays, and the planner proves the level lost.
        scenery = (boxes & targets) - reach if not level.is_won else frozenset()
        boxes, targets = boxes - scenery, targets - scenery
        floor = reach | boxes | targets
        pushes = useful_pushes(reach, boxes & reach, live_cells(reach, targets & reach))
    else:
        pushes = [push for cell in floor for push in pushes_from(cell, floor)]
    return Board(level, frozenset(), floor, boxes, targets, sorted(pushes))
