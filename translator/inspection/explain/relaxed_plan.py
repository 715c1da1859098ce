"""Extracts a plan of the delete relaxation, as the FF heuristic does, to draw it on the board.

Fast Downward prints only the cost of its own. A relaxed plan is no solution, and is only shown.
"""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import product
from typing import Literal, NamedTuple

from ...formulations.domain import Domain
from ...formulations.plan_actions import cells_in
from ...game.level import Cell, Level
from ...planner.grounding import GroundTask
from ...planner.sas_task import SasOperator, SasTask

_COST_SCALE = 1_000_000


class RelaxedPlan(NamedTuple):
    """The operators, in an order in which they apply when deletes are ignored."""

    operators: list[SasOperator]
    assumes_false: bool
    """Whether it takes for granted that a recursively derived atom is false."""

    @property
    def cost(self) -> int:
        """The sum of the operators' costs."""
        return sum(each.cost for each in self.operators)


class Arrow(NamedTuple):
    """A move of the player or of a box, which an action of the relaxed plan makes."""

    start: Cell
    end: Cell
    kind: Literal["player", "box"]


class _Achiever(NamedTuple):
    needs: frozenset[Hashable]
    gives: Hashable
    """A fact, or an axiom's number, which stands for "this axiom does not apply"."""
    operator: SasOperator | None = None


def relaxed_plan(task: SasTask) -> RelaxedPlan | None:
    """Return the best supporters of the goal by the additive heuristic, or None without any."""
    assumed = {(variable, task.init[variable]) for variable in _recursive_variables(task)}
    basic = (fact for fact in enumerate(task.init) if fact[0] not in task.derived)
    achievers = [_Achiever(frozenset(), fact) for fact in (*basic, *sorted(assumed))]
    achievers += (_Achiever(*axiom) for axiom in task.axioms)
    achievers += _negated_axioms(task)
    achievers += (_Achiever(*effect, each) for each in task.operators for effect in each.effects)
    supporters = _best_supporters(achievers)
    if not supporters.keys() >= (needed := set[Hashable](task.goal)):
        return None
    plan: dict[str, SasOperator] = {}
    for fact in reversed(supporters):  # a supporter needs only facts that were reached before
        if fact in needed:
            needed |= supporters[fact].needs
            if used := supporters[fact].operator:
                plan[used.name] = plan.pop(used.name, used)  # it goes where it is first needed
    return RelaxedPlan(list(plan.values())[::-1], not needed.isdisjoint(assumed))


def _negated_axioms(task: SasTask) -> Iterator[_Achiever]:
    """Yield how derived atoms become false: each of their axioms must have a false condition."""
    axioms_of: dict[int, list[int]] = {variable: [] for variable in sorted(task.derived)}
    for number, (needs, (derived, _)) in enumerate(task.axioms):
        axioms_of[derived].append(number)
        for variable, value in sorted(needs):
            others = (other for other in range(task.sizes[variable]) if other != value)
            yield from (_Achiever(frozenset([(variable, other)]), number) for other in others)
    for derived, numbers in axioms_of.items():
        yield _Achiever(frozenset(numbers), (derived, task.init[derived]))


def _recursive_variables(task: SasTask) -> set[int]:
    """Return the derived variables that depend on themselves. Their axioms cannot be negated."""
    sources: dict[int, set[int]] = defaultdict(set)
    for needs, (derived, _) in task.axioms:
        sources[derived].update(variable for variable, _ in needs if variable in task.derived)

    def is_on_a_cycle(start: int) -> bool:
        seen = set(queue := list(sources[start]))
        for variable in queue:
            if start in seen:
                return True
            queue += sources[variable] - seen
            seen |= sources[variable]
        return False

    return set(filter(is_on_a_cycle, task.derived))


def _best_supporters(achievers: list[_Achiever]) -> dict[Hashable, _Achiever]:
    """Return each fact's cheapest achiever, in the order in which the facts are reached."""
    waiting_for = defaultdict(list)
    for index, achiever in enumerate(achievers):
        for fact in achiever.needs:
            waiting_for[fact].append(index)
    missing = [len(each.needs) for each in achievers]
    # The number of actions breaks ties, so that the plan has no needless ones that cost nothing.
    costs = [_COST_SCALE * each.operator.cost + 1 if each.operator else 0 for each in achievers]
    queue = sorted((costs[index], index) for index, count in enumerate(missing) if not count)
    supporters: dict[Hashable, _Achiever] = {}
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


def arrows(level: Level, domain: Domain, task: GroundTask, plan: RelaxedPlan) -> list[Arrow]:
    """Return an arrow wherever an action deletes a piece's atom, and adds it for another cell."""

    decoder = domain.decoder(level)

    def cells(atom: str) -> list[Cell]:
        return decoder.cells_named([atom.strip("()").split()])

    at_first: dict[tuple[str, ...], set[Cell]] = defaultdict(set)
    for atom in task.init:
        at_first[_subject(atom)].update(cells(atom))
    found: dict[Arrow, None] = {}
    names = {each.name for each in plan.operators}
    for operator in (each for each in task.operators if each.name in names):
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
