"""Evaluates the conditions of a task in one state, with the axioms that they need."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..pddl.parser import Expression, typed_names
from ..support.stopping import checkpoint
from .axioms import Rule
from .joins import AtomIndex, Binding, Join, Query, ground
from .problem_info import Atom

if TYPE_CHECKING:
    from .interpreter import Task


class Model:
    """All that is true in one state. A derived predicate is computed when it is first needed."""

    def __init__(self, task: "Task", state: frozenset[Atom]) -> None:
        self._task, self._state = task, state
        self._derived: dict[str, set[Atom]] = {}
        self._indexes: dict[str, AtomIndex] = {}

    def __contains__(self, atom: Atom) -> bool:
        if atom[0] in self._task.strata:
            return atom in self._derived_atoms(atom[0])
        return atom in self._state or atom in self._task.static

    def false_conjunct(self, condition: Expression, binding: Binding) -> str | None:
        """Return the first part of a condition that is false, or None if the condition holds."""
        false = (part for part in condition.conjuncts() if not self.holds(part, binding))
        return next((part.substituted(binding) for part in false), None)

    def holds(self, condition: Any, binding: Binding) -> bool:
        """Return whether a condition is true, with these objects for its free variables."""
        match condition[0] if condition else "and":
            case "not":
                return not self.holds(condition[1], binding)
            case "and":
                return all(self.holds(part, binding) for part in condition[1:])
            case "or":
                return any(self.holds(part, binding) for part in condition[1:])
            case "imply":
                return not self.holds(condition[1], binding) or self.holds(condition[2], binding)
            case "exists":
                query = self._task.query_of(condition)
                free = {v: name for v, name in binding.items() if v not in query.variables}
                return next(self.matches(query, free), None) is not None
            case "forall":
                cases = self._task.extended(binding, typed_names(condition[1]))
                return all(self.holds(condition[2], case) for case in cases)
            case "=":
                return len(set(ground(condition[1:], binding))) == 1
        return ground(condition, binding) in self

    def matches(self, query: Query, start: Binding) -> Iterator[Binding]:
        """Yield each extension of a binding under which the query's conjunction holds."""
        bindings = [start]
        for join in query.joins(self._task.fact_counts, start):
            if not (bindings := self._joined(query, join, bindings)):
                return
        unbound = {name: kind for name, kind in query.variables.items() if name not in bindings[0]}
        for binding in bindings:
            for whole in self._completed(query, binding, unbound) if unbound else [binding]:
                if all(self.holds(part, whole) for part in query.others):
                    yield whole

    def _completed(
        self, query: Query, binding: Binding, unbound: dict[str, str]
    ) -> Iterable[Binding]:
        """Try every object for the variables that no atom binds. Static parts are tested once."""
        domain = self._task.domain
        if (key := (*binding, *binding.values())) not in query.completions:
            changing = domain.fluents | domain.derived_predicates
            if not (
                static := [part for part in query.others if changing.isdisjoint(part.tokens())]
            ):
                return self._task.extended(binding, unbound)
            every = self._task.extended(binding, unbound)
            query.completions[key] = [b for b in every if all(self.holds(p, b) for p in static)]
        return query.completions[key]

    def _joined(self, query: Query, join: Join, bindings: list[Binding]) -> list[Binding]:
        """Return each extension of these bindings under which one more atom is true."""
        if not join.unbound:
            return [binding for binding in bindings if ground(join.atom, binding) in self]
        table, found = self._index(join.atom[0]).table(join.known_positions), []
        for binding in bindings:
            checkpoint()
            for fact in table.get(ground(join.known_terms, binding), ()):
                if (extended := self._unified(query, join.unbound, fact, binding)) is not None:
                    found.append(extended)
        return found

    def _unified(
        self, query: Query, terms: Iterable[tuple[int, str]], fact: Atom, binding: Binding
    ) -> Binding | None:
        """Return the extension of a binding under which each term is the fact's word, or None."""
        extended = binding.copy()
        for position, term in terms:
            value = fact[position]
            if term in query.variables and value in self._task.objects_of(query.variables[term]):
                term = extended.setdefault(term, value)
            if term != value:
                return None
        return extended

    def _index(self, predicate: str) -> AtomIndex:
        if predicate in self._task.strata:
            self._derived_atoms(predicate)
        elif predicate not in self._task.domain.fluents:
            return self._task.static_index(predicate)
        elif predicate not in self._indexes:
            self._indexes[predicate] = AtomIndex([a for a in self._state if a[0] == predicate])
        return self._indexes[predicate]

    def _derived_atoms(self, predicate: str) -> set[Atom]:
        if predicate not in self._derived:
            rules = self._task.strata[predicate]
            for name in {predicate, *(rule.head[0] for rule in rules)}:
                self._derived[name], self._indexes[name] = set(), AtomIndex()
            self._derive(rules)
        return self._derived[predicate]

    def _derive(self, rules: list[Rule]) -> None:
        """Compute a stratum's fixed point. Each new atom is tried in the rules that can use it."""
        heads, pending = {rule.head[0] for rule in rules}, rules
        triggers = [(atom, rule) for rule in rules for atom in rule.body.atoms if atom[0] in heads]
        while new := [atom for rule in pending for atom in self._fire(rule, {})]:
            for fact in new:
                for atom, rule in triggers:
                    if (binding := self._unified(rule.body, enumerate(atom), fact, {})) is not None:
                        new += self._fire(rule, binding)
            # A rule that recurs inside a quantifier has no trigger, and is tried again whole.
            pending = [
                rule for rule in pending if any(heads & {*c.tokens()} for c in rule.body.others)
            ]

    def _fire(self, rule: Rule, start: Binding) -> list[Atom]:
        """Add the atoms that a rule derives from a binding, and return those that are new."""
        known = self._derived[rule.head[0]]
        found = dict.fromkeys(ground(rule.head, each) for each in self.matches(rule.body, start))
        new = [atom for atom in found if atom not in known]
        for atom in new:
            known.add(atom)
            self._indexes[atom[0]].add(atom)
        return new
