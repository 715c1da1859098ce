"""Extracts a plan of the delete relaxation, as the FF heuristic does, to draw it on the board.

Fast Downward prints only the cost of its own. A relaxed plan is no solution, and is only shown.
"""

import heapq
from collections import defaultdict
from itertools import product
from typing import Literal, NamedTuple

from ...formulations.domain import Domain
from ...formulations.plan_actions import cells_in
from ...game.level import Cell, Level
from ...planner.grounding import Condition, GroundTask, Operator

_Fact = tuple[str, bool]
"""An atom and a truth value. In the relaxation, an atom can have both values at once."""


class Arrow(NamedTuple):
    """A move of the player or of a box, which an action of the relaxed plan makes."""

    start: Cell
    end: Cell
    kind: Literal["player", "box"]


class _Achiever(NamedTuple):
    needs: set[_Fact]
    gives: _Fact
    operator: Operator | None


def relaxed_plan(task: GroundTask) -> list[Operator] | None:
    """Return the best supporters of the goal by the additive heuristic, or None without any."""
    derived = {atom for _, atom, _ in task.rules}

    def facts(*conditions: Condition) -> set[_Fact]:
        true = {(atom, True) for each in conditions for atom in each.positive - task.init}
        # A derived atom may be assumed false, as in Fast Downward.
        return true | {
            (a, False) for each in conditions for a in each.negative & task.init - derived
        }

    achievers = [_Achiever(facts(when), (atom, True), None) for _, atom, when in task.rules]
    for operator in task.operators:
        for effects, value in ((operator.adds, True), (operator.deletes, False)):
            achievers += (
                _Achiever(facts(operator.precondition, when), (atom, value), operator)
                for when, atom in effects
            )
    supporters = _best_supporters(achievers)
    if not task.goal or not supporters.keys() >= (needed := facts(task.goal)):
        return None
    plan = {}
    for fact in reversed(supporters):  # a supporter needs only facts that were reached before
        if fact in needed:
            needed |= supporters[fact].needs
            if used := supporters[fact].operator:
                plan[used.name] = used
    return list(plan.values())[::-1]


def _best_supporters(achievers: list[_Achiever]) -> dict[_Fact, _Achiever]:
    """Return each fact's cheapest achiever, in the order in which the facts are reached."""
    waiting_for = defaultdict(list)
    for index, achiever in enumerate(achievers):
        for fact in achiever.needs:
            waiting_for[fact].append(index)
    missing = [len(each.needs) for each in achievers]
    costs = [int(each.operator is not None) for each in achievers]
    queue = sorted((costs[index], index) for index, count in enumerate(missing) if not count)
    supporters: dict[_Fact, _Achiever] = {}
    while queue:
        cost, index = heapq.heappop(queue)
        if (fact := achievers[index].gives) not in supporters:
            supporters[fact] = achievers[index]
            for other in waiting_for[fact]:
                missing[other] -= 1
                costs[other] += cost
                if not missing[other]:
                    heapq.heappush(queue, (costs[other], other))
    return supporters


def arrows(level: Level, domain: Domain, task: GroundTask, plan: list[Operator]) -> list[Arrow]:
    """Return an arrow wherever an action deletes a piece's atom, and adds it for another cell."""

    decoder = domain.decoder(level)

    def cells(atom: str) -> list[Cell]:
        return decoder.cells_named([atom.strip("()").split()])

    at_first: dict[tuple[str, ...], set[Cell]] = defaultdict(set)
    for atom in task.init:
        at_first[_subject(atom)].update(cells(atom))
    found: dict[Arrow, None] = {}
    for operator in plan:
        for (_, old), (_, new) in product(operator.deletes, operator.adds):
            places, ends = at_first[_subject(old)], [*cells(old), *cells(new)]
            if _subject(old) == _subject(new) and places and len(ends) == len(set(ends)) == 2:
                if places <= level.boxes or places <= level.targets - {level.player}:
                    found[Arrow(ends[0], ends[1], "box")] = None
                elif places == {level.player}:
                    found[Arrow(ends[0], ends[1], "player")] = None
    return sorted(found, key=lambda arrow: arrow.kind == "box")  # those are drawn on top


def _subject(atom: str) -> tuple[str, ...]:
    """Return an atom without its cell, such as `box-at`, or `at crate1`."""
    predicate, *arguments = atom.strip("()").split()
    others = [word for word in arguments if not cells_in(word)]
    return (predicate, *others) if len(others) < len(arguments) else (predicate,)
