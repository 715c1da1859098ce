"""Expands macro moves into walks and pushes. A macro move takes one box from a cell to another."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ..errors import IllegalStepError
from ..formulations.pddl_writer import atom
from ..formulations.plan_actions import action_name, cells_named
from ..game.bitboard import Bitboard, flood
from ..game.level import Cell, Level, cell_name, neighbours
from ..game.pushes import pushes_from
from ..game.rules import Action, State, walks


class MacroMove(NamedTuple):
    """One box's move, with the number and the text of the action that completes it."""

    start: Cell
    end: Cell
    number: int
    action: str


class _Path(NamedTuple):
    """The moves so far, as a linked list that runs from the latest push back to the first."""

    player: Cell
    length: int = 0
    latest: Sequence[Action] = ()
    """The latest push, after the walk up to it."""
    parent: "_Path | None" = None
    number: int = 0
    """The number of the macro move that the latest push belongs to."""


def runs_backwards(plan: Sequence[str]) -> bool:
    """Return whether a plan of the pack domain begins with `rewind`."""
    return bool(plan) and action_name(plan[0]) == "rewind"


def macro_moves_of(plan: Sequence[str]) -> list[MacroMove]:
    """Return a plan's macro moves as they are played. At `stop`, a lifted box is left as it was."""
    backwards, macro_moves, lifted = runs_backwards(plan), [], None
    for number, text in enumerate(plan, 1):
        name = action_name(text)
        if (backwards and number == 1) or name in ("pay", "stop"):
            continue
        expected = ("deliver", "park", "haul", "postpone") if lifted else ("lift",)
        if name not in expected:
            raise IllegalStepError(number, f"{text}: only {' or '.join(expected)} can be next")
        if name == "lift":
            (lifted,) = cells_named(number, text, 1)
        elif lifted and name in ("deliver", "park"):
            (dropped,) = cells_named(number, text, 1)
            ends = (dropped, lifted) if backwards else (lifted, dropped)
            macro_moves.append(MacroMove(*ends, number, text))
            lifted = None
    if lifted and not is_stopped(plan):
        raise IllegalStepError(len(plan), "the plan ends with a box lifted")
    return macro_moves[::-1] if backwards else macro_moves


def plan_of(macro_moves: Iterable[MacroMove]) -> list[str]:
    """Return macro moves as the actions that `macro_moves_of` reads."""
    return [text for m in macro_moves for text in (atom("lift", m.start), atom("park", m.end))]


def is_stopped(plan: Sequence[str]) -> bool:
    """Return whether a plan ends at a waypoint, short of the goal."""
    return bool(plan) and action_name(plan[-1]) == "stop"


def expand_macro_moves(level: Level, macro_moves: Iterable[MacroMove]) -> dict[int, list[Action]]:
    """Return the action IDs of each macro move, by its number.

    A plan does not say on which side of a box the player ends, so a path is kept for each side.
    """
    grid, boxes, paths = Bitboard(level.floor), level.boxes, [_Path(level.player)]
    for macro_move in macro_moves:
        start, end, number, action = macro_move
        if start not in boxes:
            raise IllegalStepError(number, f"{action}: there is no box at {cell_name(start)}")
        others = boxes - {start}
        paths = list(_extended(paths, macro_move, grid, level.floor - others))
        if not paths:
            way = f"from {cell_name(start)} to {cell_name(end)}"
            raise IllegalStepError(number, f"{action}: the box cannot be pushed {way}")
        boxes = others | {end}
    parts, path = [], paths[0]
    while path.parent:
        parts.append(path)
        path = path.parent
    expanded: dict[int, list[Action]] = {}
    for part in reversed(parts):
        expanded.setdefault(part.number, []).extend(part.latest)
    return expanded


def _extended(
    paths: list[_Path], macro_move: MacroMove, grid: Bitboard, free: frozenset[Cell]
) -> Iterator[_Path]:
    """Yield a shortest path that ends in each region beside the box, by A* on that one box."""
    start, end, number, _ = macro_move
    if end not in free:
        return
    around = grid.bits(free) & ~grid.bit(end)
    unseen = grid.bits(near for near in neighbours(end) if near in free)
    tie_breaker, closed = count(), set()
    queue = [(path.length, 0, next(tie_breaker), start, path) for path in paths]
    heapq.heapify(queue)
    while queue and unseen:
        box, path = heapq.heappop(queue)[-2:]
        if (box, path.player) in closed:
            continue
        closed.add((box, path.player))
        if box == end and (region := flood(grid.bit(path.player), around, grid.width)) & unseen:
            unseen &= ~region
            yield path
        pushes = {p.stand: p.to for p in pushes_from(box, free) if (p.to, box) not in closed}
        for stand, approach in walks(free, State(path.player, frozenset([box])), pushes):
            to, latest = pushes[stand], [*approach, Action.between(stand, box)]
            longer = _Path(box, path.length + len(latest), latest, path, number)
            h = abs(to[0] - end[0]) + abs(to[1] - end[1])
            heapq.heappush(queue, (longer.length + h, h, next(tie_breaker), to, longer))
