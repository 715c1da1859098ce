"""Fills in the moves of a journey: one box goes from a cell to another, and no other box moves."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ..analysis.cells import pushes_from
from ..errors import IllegalStepError
from ..game.bitboard import Bitboard, flood
from ..game.level import Cell, Level, cell_name, neighbours
from ..game.rules import Action, State, walks


class Journey(NamedTuple):
    start: Cell
    end: Cell


class _Trail(NamedTuple):
    """The moves so far, as a chain that runs back to the first."""

    player: Cell
    length: int = 0
    last: Sequence[Action] = ()
    before: "_Trail | None" = None
    journey: int = 0


def fill_in_journeys(
    level: Level, journeys: Iterable[tuple[int, str, Journey]]
) -> dict[int, list[Action]]:
    """The moves, by each journey's number.

    A plan does not say on which side of a box the player ends, so each is followed.
    """
    grid, boxes, trails = Bitboard(level.floor), level.boxes, [_Trail(level.player)]
    for number, text, (start, end) in journeys:
        if start not in boxes:
            raise IllegalStepError(number, f"{text}: there is no box at {cell_name(start)}")
        others = boxes - {start}
        trails = list(_arrivals(grid, level.floor - others, Journey(start, end), number, trails))
        if not trails:
            way = f"from {cell_name(start)} to {cell_name(end)}"
            raise IllegalStepError(number, f"{text}: the box cannot be pushed {way}")
        boxes = others | {end}
    parts, trail = [], trails[0]
    while trail.before:
        parts.append(trail)
        trail = trail.before
    legs: dict[int, list[Action]] = {}
    for part in reversed(parts):
        legs.setdefault(part.journey, []).extend(part.last)
    return legs


def _arrivals(
    grid: Bitboard, free: frozenset[Cell], journey: Journey, number: int, trails: list[_Trail]
) -> Iterator[_Trail]:
    """The shortest way to end in each region beside the box, by A* on that one box."""
    start, end = journey
    if end not in free:
        return
    around = grid.bits(free) & ~grid.bit(end)
    unseen = grid.bits(near for near in neighbours(end) if near in free)
    order, seen = count(), set()
    queue = [(trail.length, 0, next(order), start, trail) for trail in trails]
    heapq.heapify(queue)
    while queue and unseen:
        *_, box, trail = heapq.heappop(queue)
        if (box, trail.player) in seen:
            continue
        seen.add((box, trail.player))
        if box == end and (region := flood(grid.bit(trail.player), around, grid.width)) & unseen:
            unseen &= ~region
            yield trail
        pushes = {p.stand: p.to for p in pushes_from(box, free) if (p.to, box) not in seen}
        for stand, approach in walks(free, State(trail.player, frozenset([box])), pushes):
            to, last = pushes[stand], [*approach, Action.between(stand, box)]
            after = _Trail(box, trail.length + len(last), last, trail, number)
            left = abs(to[0] - end[0]) + abs(to[1] - end[1])
            heapq.heappush(queue, (after.length + left, left, next(order), to, after))
