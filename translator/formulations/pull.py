"""pddl/pull.pddl: the level backwards, one action for each pull."""

from collections.abc import Sequence

from ..analysis.cells import Push
from ..analysis.pruning import Board, Rule
from ..errors import IllegalStepError
from ..game.level import Level, cell_name
from ..game.rules import Action, Move, State, replay, walk
from ..support.text import count_of
from . import layout, walking
from .outline import Outline
from .shipped import Shipped

_ACTION = "walk-and-pull"


class Pulls(Shipped):
    name = "pull"
    counts = "pushes"
    rules = frozenset({Rule.DEAD_CELLS, Rule.DEAD_PAIRS, Rule.ONE_POSITION})
    telltale = (_ACTION,)
    signature = frozenset({"player-on", "can-pull"})
    translate_options = walking.TRANSLATE_OPTIONS

    def write(self, board: Board, domain: Outline) -> str:
        guarded = dict(board.guarded_pushes(backwards=True))
        pulls = [push[::-1] for push in guarded]
        lost = [(push.to, push.box, *group) for push in guarded for group in guarded[push]]
        landings = {board.level.player, *(push.stand for push in guarded)}
        anywhere = walking.player_on(walking.all_lines(landings))
        return layout.problem(
            board.level,
            domain.name,
            walking.objects(board, landings),
            init=[
                ("The player may be anywhere", layout.wrap(anywhere)),
                ("The boxes, on the targets", layout.marks("box-at", board.targets)),
                (
                    "Pulls: box, where it goes, where the player goes",
                    layout.facts("can-pull", pulls),
                ),
                *walking.common_facts(board, landings, lost),
            ],
            goal=[
                ("The boxes where the level has them", layout.marks("box-at", board.boxes)),
                walking.vacated(board.targets - board.boxes),
                ("The player can walk to the start", layout.marks("reach", [board.level.player])),
            ],
            metric=layout.METRIC,
        )

    def actions(self, level: Level, plan: Sequence[str]) -> list[Action]:
        boxes, player, pushes = level.targets, None, []
        for number, text, (box, to, back) in walking.box_actions(plan, _ACTION):
            if box not in boxes:
                reason = f"there is no box at {cell_name(box)}"
            elif taken := [cell for cell in (to, back) if cell in boxes or cell not in level.floor]:
                reason = f"{cell_name(taken[0])} is not free"
            elif player and walk(level.floor, State(player, boxes), to) is None:
                reason = f"the player cannot walk to {cell_name(to)}"
            else:
                boxes, player = boxes - {box} | {to}, back
                pushes.append((number, text, Push(back, to, box)))
                continue
            raise IllegalStepError(number, f"{text}: {reason}")
        if astray := boxes - level.boxes:
            away = count_of(len(astray), "box")
            raise IllegalStepError(len(plan), f"the last pull leaves {away} away from the start")
        return walking.fill_in_walks(level, reversed(pushes))

    def spans(self, level: Level, plan: Sequence[str]) -> list[range]:
        pushes = walking.pushes_of(list(replay(level, self.actions(level, plan))))
        return walking.spans(plan, _ACTION, reversed([span for _, span in pushes]))

    def is_backwards(self, plan: Sequence[str]) -> bool:  # noqa: ARG002
        return True

    def plan_for(self, moves: Sequence[Move]) -> list[str]:
        pushes = reversed([push for push, _ in walking.pushes_of(moves)])
        return [walking.action_text(_ACTION, push[::-1], landing=push.stand) for push in pushes]
