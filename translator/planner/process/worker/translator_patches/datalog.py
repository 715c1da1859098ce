"""Evaluates the translator's Datalog program on sets of tuples, in place of one atom at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, product
from operator import itemgetter
from typing import Any

Row = tuple[str, ...]
"""The arguments of a ground atom."""


def least_model(program: Any) -> dict[Any, set[Row]]:
    """Return the rows of each predicate that the program derives, by semi-naive evaluation."""
    readers = defaultdict(list)
    for rule in map(_Rule, program.rules):
        for position, condition in enumerate(rule.body):
            readers[condition.predicate].append((rule, position))
    model: dict[Any, set[Row]] = defaultdict(set)
    pending: dict[Any, set[Row]] = defaultdict(set)
    for fact in program.facts:
        pending[fact.atom.predicate].add(fact.atom.args)
    while pending:
        predicate = next(iter(pending))
        if new := pending.pop(predicate) - model[predicate]:
            model[predicate] |= new
            for rule, position in readers[predicate]:
                pending[rule.head].update(rule.fire(position, new))
    return model


def substitution(variables: Sequence[str], terms: Sequence[str]) -> Callable[[Row], Row]:
    """Return a function from the values of the variables to the values of the terms."""
    if constants := tuple(term for term in terms if term not in variables):
        pick = substitution([*variables, *constants], terms)
        return lambda row: pick(row + constants)
    positions = [variables.index(term) for term in terms]
    if len(positions) > 1:
        return itemgetter(*positions)
    # With one position, `itemgetter` would not return a tuple.
    return itemgetter(slice(positions[0], positions[0] + 1) if positions else slice(0))


class _Rule:
    """A rule as the translator has split it: any variable that is shared is in every condition."""

    def __init__(self, rule: Any) -> None:
        self.head, self.body = rule.effect.predicate, rule.conditions
        terms = [condition.args for condition in self.body]
        # The translator joins only on the head's variables, which lets a few more atoms through.
        variables = (term for term in rule.effect.args if term.startswith("?"))
        shared = [each for each in variables if all(each in others for others in terms)]
        self._keys = [substitution(own, shared) for own in terms]
        self._rows_by_key: list[dict[Row, list[Row]]] = [defaultdict(list) for _ in terms]
        self._head_row = substitution([*chain(*terms)], rule.effect.args)

    def fire(self, position: int, rows: Iterable[Row]) -> Iterable[Row]:
        """Take in new rows for one condition, and return the rows that follow for the head."""
        for index, term in enumerate(self.body[position].args):
            if not term.startswith("?"):
                rows = [row for row in rows if row[index] == term]
        if len(self.body) == 1:
            return map(self._head_row, rows)
        key_of, own = self._keys[position], self._rows_by_key[position]
        for row in rows:
            own[key_of(row)].append(row)
        if len(self.body) > 2:  # a product of conditions that share no variable
            factors = [rows if index is own else index[()] for index in self._rows_by_key]
            joined = [sum(combination, ()) for combination in product(*factors)]
        else:
            others = self._rows_by_key[1 - position]
            joined = [
                other + row if position else row + other
                for row in rows
                for other in others.get(key_of(row), ())
            ]
        return map(self._head_row, joined)
