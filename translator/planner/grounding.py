"""A task as the translator grounds it: sets of facts, and actions that add and delete them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

Facts = frozenset[str]


class Condition(NamedTuple):
    true: Facts
    false: Facts

    def holds(self, known: Facts | set[str]) -> bool:
        return self.true <= known and self.false.isdisjoint(known)


class Operator(NamedTuple):
    name: str
    needs: Condition
    adds: list[tuple[Condition, str]]
    deletes: list[tuple[Condition, str]]

    def applied(self, state: Facts, known: Facts) -> Facts:
        deleted = (fact for when, fact in self.deletes if when.holds(known))
        return state.difference(deleted).union(f for when, f in self.adds if when.holds(known))


class _Layer:
    """Rules that need another's fact only if it is true, and so can fire in any order."""

    def __init__(self, rules: list[tuple[str, Condition]]) -> None:
        self._rules = rules
        self._waiting_for = defaultdict(list)
        for rule in rules:
            for fact in rule[1].true:
                self._waiting_for[fact].append(rule)

    def close(self, known: set[str]) -> None:
        due = list(self._rules)
        for fact, condition in due:
            if fact not in known and condition.holds(known):
                known.add(fact)
                due += self._waiting_for.get(fact, ())


class GroundTask:
    """A state holds the facts that actions change. `known` adds those that are derived."""

    def __init__(self, answer: dict[str, Any]) -> None:
        self.objects: int = answer["objects"]
        self.fluents: int = answer["fluents"]
        self.rules = len(answer["rules"])
        self.fixed, self.init = Facts(answer["fixed"]), Facts(answer["init"])
        self._goal = answer["goal"] and _condition(answer["goal"])
        self.operators = [
            Operator(name, _condition(needs), _effects(adds), _effects(deletes))
            for name, needs, adds, deletes in answer["actions"]
        ]
        self._layers = [
            _Layer([(fact, _condition(when)) for _, fact, when in rules])
            for _, rules in groupby(sorted(answer["rules"]), key=lambda rule: rule[0])
        ]

    def known(self, state: Facts) -> Facts:
        if not self._layers:
            return state
        facts = set(state)
        for layer in self._layers:
            layer.close(facts)
        return Facts(facts)

    def is_goal(self, known: Facts) -> bool:
        return bool(self._goal and self._goal.holds(known))

    def successors(self, state: Facts, known: Facts) -> Iterator[tuple[str, Facts]]:
        for operator in self.operators:
            if operator.needs.holds(known):
                yield operator.name, operator.applied(state, known)


def _condition(pair: list[list[str]]) -> Condition:
    return Condition(Facts(pair[0]), Facts(pair[1]))


def _effects(listed: list[Any]) -> list[tuple[Condition, str]]:
    return [(_condition(when), fact) for when, fact in listed]
