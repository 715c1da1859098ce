"""What a PDDL task means: which actions apply in a state, and what they change.

This interprets the lifted task, without grounding it. It is for checking plans and domains, and
tests/test_task.py checks that it agrees with Fast Downward's translator.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from ..pddl.domain_info import DomainInfo
from ..pddl.parser import Expression, Token, typed_names
from ..support.stopping import checkpoint
from .problem_info import Atom, ProblemInfo

Atoms = frozenset[Atom]
Binding = dict[str, str]
"""The object that each variable stands for."""


class Operator(NamedTuple):
    """A ground action, with the effects that it has in one state."""

    name: Atom
    adds: Atoms
    deletes: Atoms
    cost: float

    def applied(self, state: Atoms) -> Atoms:
        """Return the successor state. PDDL deletes before it adds."""
        return state - self.deletes | self.adds


class _Query(NamedTuple):
    """A conjunction, split into the atoms that can bind its variables and the rest."""

    variables: dict[str, str]
    atoms: list[Atom]
    others: list[Expression]


class Task:
    """A domain with a problem. A state holds only the atoms that actions can change."""

    def __init__(self, domain: DomainInfo, problem: ProblemInfo) -> None:
        self.domain, self.problem = domain, problem
        self.types = domain.constants | problem.objects
        self.init = frozenset(fact for fact in problem.facts if fact[0] in domain.fluents)
        self.static = frozenset(problem.facts) - self.init
        self._static_predicates = {fact[0] for fact in self.static}
        self._bindings_tried = 0
        self._existential: dict[int, _Query] = {}
        self._of_type: dict[str, dict[str, None]] = {}
        self._static_index: defaultdict[tuple[str, int, str], list[Atom]] = defaultdict(list)
        for fact in sorted(self.static):
            for position, word in enumerate(fact):
                self._static_index[fact[0], position, word].append(fact)

    def atoms(self, state: Atoms) -> Atoms:
        """Return all that is true in a state: its own atoms, the static and the derived ones."""
        atoms = self.static | state
        for stratum in self._strata:
            while new := {
                (name, *map(binding.__getitem__, query.variables))
                for name, query in stratum
                for binding in self._matches(query, atoms, atoms - self.static)
            }.difference(atoms):
                atoms |= new
        return atoms

    def is_goal(self, state: Atoms) -> bool:
        """Return whether the goal holds in a state."""
        return self.holds(self.problem.goal, {}, self.atoms(state))

    def applicable(self, state: Atoms) -> Iterator[Operator]:
        """Yield each ground action whose precondition holds in the state."""
        atoms = self.atoms(state)
        changing = atoms - self.static if self._strata else state
        for name, query in self._schemas.items():
            for binding in self._matches(query, atoms, changing):
                yield self.operator(name, binding, atoms)

    def nearly_applicable(self, state: Atoms) -> Iterator[tuple[Operator, str]]:
        """Yield each ground action of which exactly one precondition fails, with that one."""
        atoms = self.atoms(state)
        for name, action in self.domain.actions.items():
            conjuncts = action.field(":precondition").conjuncts()
            for failing in conjuncts:
                query = self._query(
                    action.field(":parameters"), (c for c in conjuncts if c is not failing)
                )
                for binding in self._matches(query, atoms, atoms - self.static):
                    if not self.holds(failing, binding, atoms):
                        yield self.operator(name, binding, atoms), failing.substituted(binding)

    def false_conjunct(self, condition: Expression, binding: Binding, atoms: Atoms) -> str | None:
        """Return the first part of a condition that is false, or None if the condition holds."""
        false = (part for part in condition.conjuncts() if not self.holds(part, binding, atoms))
        return next((part.substituted(binding) for part in false), None)

    def holds(self, condition: Any, binding: Binding, atoms: Atoms) -> bool:
        """Return whether a condition holds where exactly these atoms are true."""
        match condition[0] if condition else "and":
            case "not":
                return not self.holds(condition[1], binding, atoms)
            case "and":
                return all(self.holds(part, binding, atoms) for part in condition[1:])
            case "or":
                return any(self.holds(part, binding, atoms) for part in condition[1:])
            case "imply":
                _, premise, conclusion = condition
                return not self.holds(premise, binding, atoms) or self.holds(
                    conclusion, binding, atoms
                )
            case "exists":
                if id(condition) not in self._existential:
                    query = self._query(condition[1], condition[2].conjuncts())
                    self._existential[id(condition)] = query
                query = self._existential[id(condition)]
                return next(self._matches(query, atoms, atoms, binding), None) is not None
            case "forall":
                cases = self._extended(binding, typed_names(condition[1]))
                return all(self.holds(condition[2], case, atoms) for case in cases)
            case "=":
                return len({binding.get(term, term) for term in condition[1:]}) == 1
        return _ground(condition, binding) in atoms

    def operator(self, name: str, binding: Binding, atoms: Atoms) -> Operator:
        """Return an action with these arguments, and its effects where these atoms are true."""
        adds, deletes, cost = set(), set(), 0.0
        effects: list[tuple[Any, Binding]] = [(part, binding) for part in self._effects[name]]
        for effect, values in effects:
            match effect[0] if effect else "and":
                case "not":
                    deletes.add(_ground(effect[1], values))
                case "and":
                    effects += ((part, values) for part in effect[1:])
                case "when":
                    if self.holds(effect[1], values, atoms):
                        effects.append((effect[2], values))
                case "forall":
                    cases = self._extended(values, typed_names(effect[1]))
                    effects += ((effect[2], case) for case in cases)
                case "increase":
                    cost += self._value(effect[2], values)
                case _:
                    adds.add(_ground(effect, values))
        arguments = map(binding.__getitem__, self._schemas[name].variables)
        cost = cost if self.problem.metric and self.domain.has_costs else 1
        return Operator((name, *arguments), frozenset(adds), frozenset(deletes), cost)

    def objects_of(self, kind: str) -> dict[str, None]:
        """Return the objects of a type and of its subtypes, as an ordered set."""
        if kind not in self._of_type:
            fitting = {own for own in set(self.types.values()) if self.domain.accepts(kind, own)}
            self._of_type[kind] = {name: None for name, own in self.types.items() if own in fitting}
        return self._of_type[kind]

    @cached_property
    def _effects(self) -> dict[str, list[Expression]]:
        return {name: a.field(":effect").conjuncts() for name, a in self.domain.actions.items()}

    @cached_property
    def _schemas(self) -> dict[str, _Query]:
        return {
            name: self._query(
                action.field(":parameters"), action.field(":precondition").conjuncts()
            )
            for name, action in self.domain.actions.items()
        }

    @cached_property
    def _strata(self) -> list[list[tuple[str, _Query]]]:
        """The axioms in groups. Each group needs only itself and the groups before it."""
        axioms = [each.children() for each in self.domain.derived]
        needs = {head.head: {head.head} for head, _ in axioms}
        for _, (head, body) in product(axioms, axioms):  # repeated until it is transitive
            needs[head.head].update(*(needs[token] for token in body.tokens() if token in needs))
        return [
            [
                (h.head, self._query(h[1:], b.conjuncts()))
                for h, b in axioms
                if len(needs[h.head]) == n
            ]
            for n in sorted(set(map(len, needs.values())))
        ]

    def _query(
        self, parameters: Sequence[Token | Expression], parts: Iterable[Expression]
    ) -> _Query:
        """Order a conjunction's atoms for a join: those with the fewest matches first."""
        query, bound = _Query(typed_names(parameters), [], []), set[str]()
        waiting = []
        for part in parts:
            if part.head in self.domain.predicates:
                waiting.append(tuple(map(str, part)))
            else:
                query.others.append(part)

        def matches(atom: Atom) -> float:
            unbound = (query.variables.keys() & atom) - bound
            if not unbound:
                return 0
            return 1 if bound.intersection(atom) else 0.5 + self._fact_counts[atom[0]]

        while waiting:
            query.atoms.append(best := min(waiting, key=matches))
            waiting.remove(best)
            bound |= query.variables.keys() & best
        return query

    @cached_property
    def _fact_counts(self) -> Counter[str]:
        return Counter(fact[0] for fact in self.problem.facts)

    def _matches(
        self, query: _Query, atoms: Atoms, changing: Atoms, outer: Binding | None = None
    ) -> Iterator[Binding]:
        """Yield each binding of a query's variables under which its conjunction holds.

        `changing` has at least the true atoms that are not static. `outer` binds free variables.
        """
        stack = [(0, {v: name for v, name in (outer or {}).items() if v not in query.variables})]
        while stack:
            joined, binding = stack.pop()
            if joined < len(query.atoms):
                extended = self._join(query, query.atoms[joined], binding, atoms, changing)
                stack += [(joined + 1, each) for each in extended]
                continue
            unbound = {name: kind for name, kind in query.variables.items() if name not in binding}
            for whole in self._extended(binding, unbound):
                if all(self.holds(part, whole, atoms) for part in query.others):
                    yield whole

    def _join(
        self, query: _Query, atom: Atom, binding: Binding, atoms: Atoms, changing: Atoms
    ) -> Iterator[Binding]:
        """Yield each extension of a binding under which the atom is true."""
        self._count_work()
        pattern = _ground(atom, binding)
        known = [index for index, word in enumerate(pattern) if word not in query.variables]
        if len(known) == len(pattern):
            if pattern in atoms:
                yield binding
            return
        if atom[0] in self._static_predicates:
            facts = self._static_index.get((atom[0], known[-1], pattern[known[-1]]), [])
        else:
            facts = sorted(each for each in changing if each[0] == atom[0])
        for fact in facts:
            extended = dict(binding)
            for word, value in zip(pattern, fact, strict=False):
                if word in query.variables and value in self.objects_of(query.variables[word]):
                    word = extended.setdefault(word, value)
                if word != value:
                    break
            else:
                yield extended

    def _extended(self, binding: Binding, variables: dict[str, str]) -> Iterator[Binding]:
        for objects in product(*map(self.objects_of, variables.values())):
            self._count_work()
            yield binding | dict(zip(variables, objects, strict=True))

    def _count_work(self) -> None:
        self._bindings_tried += 1
        if not self._bindings_tried % 1000:
            checkpoint()

    def _value(self, term: Token | Expression, binding: Binding) -> float:
        if isinstance(term, Token):
            return float(term)
        values = {str(each[1]): str(each[2]) for each in self.problem.assignments}
        return float(values.get(term.substituted(binding), 0))


def _ground(atom: Iterable[str], binding: Binding) -> Atom:
    return tuple([binding.get(word, word) for word in atom])
