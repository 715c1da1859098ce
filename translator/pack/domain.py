"""The domain pddl/pack.pddl, in which one macro move takes a box any distance."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..deadlocks.pruning import ALL_RULES, PrunedLevel, PruningRule, prune
from ..formulations.builtin import BuiltinDomain
from ..formulations.decoder import Decoder
from ..formulations.domain import Domain, PlannerHints
from ..formulations.push_pull_common import NO_INVARIANTS
from ..game.level import Cell, Level
from ..game.rules import Action
from .direct_routes import with_direct_routes
from .features import PackOptions
from .macro_moves import expand_macro_moves, macro_moves_of, runs_backwards
from .packing_order import packing_order
from .problem import PackProblem


@dataclass(frozen=True)
class PackDomain(BuiltinDomain):
    """Sokoban by macro moves: `lift` picks a box, and `deliver` or `park` puts it down."""

    options: PackOptions | None = None

    name = "pack"
    has_one_move_per_action = False
    hints = PlannerHints(
        default_search="let(h, goalcount(), lazy(pareto([h, g()])))",
        translate_options=(
            *NO_INVARIANTS,
            # These skip passes that take longer than they save.
            "--full-encoding",
            "--keep-unreachable-facts",
            "--keep-unimportant-variables",
            "--skip-variable-reordering",
        ),
    )
    pruning_rules = ALL_RULES - {PruningRule.NORMALISED_PLAYER, PruningRule.GOAL_ORDERING}
    action_names = ("lift", "rewind")

    @property
    def guidance(self) -> dict[str, Any] | None:
        """The options as a configuration gives them, if the stage has set any."""
        return asdict(self.options) if self.options else None

    def with_guidance(self, guidance: Mapping[str, Any] | None) -> "PackDomain":
        """Return the domain with these options, or with the defaults."""
        return replace(self, options=None if guidance is None else PackOptions(**guidance))

    def write_problem(self, pruned: PrunedLevel) -> str:
        """Analyse the level, and write the findings as facts and as goal atoms."""
        options = self.options or PackOptions()
        if options.direct:
            pruned = with_direct_routes(pruned)
        return PackProblem(pruned, options, packing_order(pruned, options)).text(self.info)

    def decoder(self, level: Level) -> Decoder:
        """Return the decoder for a plan of macro moves."""
        return _MacroDecoder(level)


class _MacroDecoder(Decoder):
    def action_ids(self, plan: Sequence[str]) -> list[Action]:
        """Return the walks and the pushes that the macro moves stand for."""
        return [action for moves in self._expanded(plan).values() for action in moves]

    def moves_by_action(self, plan: Sequence[str]) -> list[range]:
        """Give all the moves of a macro move to the action that puts its box down."""
        indexes, end = [range(0)] * len(plan), 0
        for number, moves in self._expanded(plan).items():
            indexes[number - 1] = range(end, end := end + len(moves))
        return indexes

    def is_backwards(self, plan: Sequence[str]) -> bool:
        """Return whether the plan begins with `rewind`."""
        return runs_backwards(plan)

    def _expanded(self, plan: Sequence[str]) -> dict[int, list[Action]]:
        """Return each macro move's action IDs by its last action's number, in playing order."""
        return expand_macro_moves(self.level, macro_moves_of(plan))


def options_of(domain: Domain) -> PackOptions:
    """Return the guidance that a domain has, or the defaults."""
    return PackOptions(**domain.guidance or {})


def packing_numbers(level: Level, domain: Domain | None = None) -> dict[Cell, list[int]]:
    """Return, for each cell, the numbers of the layers of the packing order that put a box there.

    The order is that of `domain` if it is the pack domain and searches forwards.
    """
    options = options_of(domain) if domain else PackOptions()
    if options.backwards:
        options = PackOptions()
    pruned = prune(level, frozenset({PruningRule.DEAD_SQUARES}))
    numbers = defaultdict(list)
    for number, layer in enumerate(packing_order(pruned, options), 1):
        for step in layer:
            numbers[step.cell].append(number)
    return numbers
