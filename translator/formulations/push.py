"""pddl/push.pddl: one action for each push."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from ..analysis.cells import Push
from ..analysis.order import fill_order
from ..analysis.pruning import Board, Rule
from ..game.level import Cell, Level, cell_name
from ..game.rules import Action, Move, replay
from . import layout, walking
from .outline import Outline
from .shipped import Shipped

_ACTION = "walk-and-push"


class Pushes(Shipped):
    name = "push"
    counts = "pushes"
    rules = frozenset(Rule)
    telltale = (_ACTION,)
    signature = frozenset({"player-on", "can-push"})
    translate_options = walking.TRANSLATE_OPTIONS

    def write(self, board: Board, domain: Outline) -> str:
        guarded = dict(board.guarded_pushes(backwards=False))
        lost = [(push.box, push.to, *group) for push in guarded for group in guarded[push]]
        landings = {board.level.player, *(push.box for push in guarded)}
        order: list[tuple[Cell, Cell]] = []
        if Rule.FILL_ORDER in board.rules:
            layers = fill_order(board.floor, board.boxes, board.targets)
            order = [pair for first, then in pairwise(layers) for pair in product(first, then)]
        return layout.problem(
            board.level,
            domain.name,
            walking.objects(board, landings),
            init=[
                ("The player", walking.player_on(walking.lines_through(board.level.player))),
                ("The boxes", layout.marks("box-at", board.boxes)),
                ("Pushes: player, box, where the box goes", layout.facts("can-push", guarded)),
                ("The targets", layout.marks("target", board.targets)),
                ("The order in which to fill them", layout.facts("fill-before", order)),
                ("Corrals", ["(use-corrals)"] if Rule.CORRALS in board.rules else []),
                *walking.common_facts(board, landings, lost),
            ],
            goal=[
                ("A box on every target", _filled(board.targets, in_order=bool(order))),
                walking.vacated(board.boxes - board.targets),
            ],
            metric=layout.METRIC,
        )

    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:
        pushes = walking.box_actions(plan, _ACTION)
        return walking.fill_in_walks(level, ((n, text, Push(*cells)) for n, text, cells in pushes))

    def spans(self, level: Level, plan: Sequence[str]) -> list[range]:
        pushes = walking.pushes_of(list(replay(level, self.actions(level, plan))))
        return walking.spans(plan, _ACTION, (span for _, span in pushes))

    def plan_for(self, moves: Sequence[Move]) -> list[str]:
        return [walking.action_text(_ACTION, p, landing=p.box) for p, _ in walking.pushes_of(moves)]


def _filled(targets: frozenset[Cell], *, in_order: bool) -> Iterator[str]:
    if not in_order:
        return layout.marks("box-at", targets)
    return layout.wrap([f"(not (waiting {cell_name(target)}))" for target in sorted(targets)])
