"""The domain pddl/pack.pddl, in which one macro move takes a box any distance."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ...deadlocks.pruning import ALL_RULES, PrunedLevel, PruningRule, prune
from ...errors import ConfigError
from ...game.level import Cell, Level
from ...game.rules import Action
from ..builtin import BuiltinDomain
from ..domain import Domain
from ..push_pull_common import NO_INVARIANTS
from .box_reachability import BoxReachability
from .features import PackOptions
from .macro_moves import expand_macro_moves, macro_moves_of, runs_backwards
from .packing_order import packing_order
from .problem import PackProblem


@dataclass(frozen=True)
class PackDomain(BuiltinDomain):
    """Sokoban by macro moves: `lift` picks a box, and `deliver` or `park` puts it down."""

    guidance: PackOptions | None = None
    waypoint: PackOptions | None = None
    """The guidance of a short backward search, whose best position is then the goal."""

    name = "pack"
    default_search = "let(h, goalcount(), lazy(pareto([h, g()])))"
    translate_options = (
        *NO_INVARIANTS,
        # These skip passes that take longer than they save.
        "--full-encoding",
        *("--keep-unreachable-facts", "--keep-unimportant-variables", "--skip-variable-reordering"),
    )
    pruning_rules = ALL_RULES - {PruningRule.NORMALISED_PLAYER, PruningRule.GOAL_ORDERING}
    option_types: ClassVar[Mapping[str, type]] = dict.fromkeys(
        ("guidance", "waypoint"), PackOptions
    )
    action_names = ("lift", "rewind")
    predicate_names = frozenset({"marked", "can-shift"})

    def __post_init__(self) -> None:
        if self.waypoint and "stopped" not in self.info.predicates:
            raise ConfigError(f"{self.source} has no action stop, which a waypoint needs")
        if self.waypoint and self.guidance and self.guidance.backwards:
            raise ConfigError("the search for a waypoint runs backwards, so its stage must not")

    def write_problem(self, pruned: PrunedLevel) -> str:
        """Analyse the level, and write the findings as facts and as goal atoms."""
        return PackProblem(pruned, self.guidance or PackOptions()).text(self.info)

    def action_ids(self, level: Level, plan: Sequence[str]) -> list[Action]:
        """Return the walks and the pushes that the macro moves stand for."""
        return [action for moves in self._expanded(level, plan).values() for action in moves]

    def moves_by_action(self, level: Level, plan: Sequence[str]) -> list[range]:
        """Give all the moves of a macro move to the action that puts its box down."""
        indexes, end = [range(0)] * len(plan), 0
        for number, moves in self._expanded(level, plan).items():
            indexes[number - 1] = range(end, end := end + len(moves))
        return indexes

    def is_backwards(self, plan: Sequence[str]) -> bool:
        """Return whether the plan begins with `rewind`."""
        return runs_backwards(plan)

    def _expanded(self, level: Level, plan: Sequence[str]) -> dict[int, list[Action]]:
        """Return each macro move's action IDs by its last action's number, in playing order."""
        return expand_macro_moves(level, macro_moves_of(plan))


def packing_numbers(level: Level, domain: Domain | None = None) -> dict[Cell, list[int]]:
    """Return, for each cell, the numbers of the layers of the packing order that put a box there.

    The order is that of `domain` if it is the pack domain and searches forwards.
    """
    options = domain.guidance if isinstance(domain, PackDomain) else None
    if not options or options.backwards:
        options = PackOptions()
    reachability = BoxReachability(prune(level, frozenset({PruningRule.DEAD_SQUARES})))
    numbers = defaultdict(list)
    for number, layer in enumerate(packing_order(reachability, options), 1):
        for step in layer:
            numbers[step.cell].append(number)
    return numbers
