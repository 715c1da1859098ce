"""What a PDDL task means: which actions apply in a state, and what they change.

This interprets the lifted task, without grounding it. It validates plans, traces replays and checks
domains, and tests/test_task.py checks that it agrees with Fast Downward's translator.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, cast

from ..pddl.domain_info import DomainInfo
from ..pddl.parser import Expression, Token, typed_names
from ..support.stopping import checkpoint
from .axioms import strata
from .joins import AtomIndex, Binding, Query, ground
from .model import Model
from .problem_info import Atom, ProblemInfo

Atoms = frozenset[Atom]


class Operator(NamedTuple):
    """A ground action, with the effects that it has in one state."""

    schema: Expression
    name: Atom
    adds: Atoms
    deletes: Atoms
    cost: float | None
    """None if the problem gives the action's cost no value. The action then does not apply."""

    def applied(self, state: Atoms) -> Atoms:
        """Return the successor state. PDDL deletes before it adds."""
        return state - self.deletes | self.adds


class _Schema(NamedTuple):
    precondition: Query
    effects: list[Expression]


class Task:
    """A domain with a problem. A state holds only the atoms that actions can change."""

    def __init__(self, domain: DomainInfo, problem: ProblemInfo) -> None:
        self.domain, self.problem = domain, problem
        self.types = domain.constants | problem.objects
        self.init = frozenset(fact for fact in problem.facts if fact[0] in domain.fluents)
        self.static = frozenset(problem.facts) - self.init
        self.strata = strata(domain)
        self.fact_counts = Counter(fact[0] for fact in problem.facts)
        self._of_type: dict[str, dict[str, None]] = {}
        self._queries: dict[int, Query] = {}
        self._static_indexes: dict[str, AtomIndex] = {}
        self.undefined_costs: set[Atom] = set()
        """The function terms without a value that have kept an action from applying so far."""

    def is_goal(self, state: Atoms) -> bool:
        """Return whether the goal holds in a state."""
        return Model(self, state).holds(self.problem.goal, {})

    def applicable(self, state: Atoms) -> Iterator[Operator]:
        """Yield each ground action whose precondition holds in the state."""
        model = Model(self, state)
        for action in self.domain.schemas:
            query = self._schemas[id(action)].precondition
            for binding in model.matches(query, {}):
                if (operator := self.operator(action, binding, model)).cost is not None:
                    yield operator

    def operator(self, action: Expression, binding: Binding, model: Model) -> Operator:
        """Return an action with these arguments, and the effects that it has in a model."""
        adds, deletes, cost = set(), set(), cast("float | None", 0)
        schema = self._schemas[id(action)]
        effects: list[tuple[Any, Binding]] = [(part, binding) for part in schema.effects]
        for effect, values in effects:
            match effect[0] if effect else "and":
                case "not":
                    deletes.add(ground(effect[1], values))
                case "and":
                    effects += [(part, values) for part in effect[1:]]
                case "when":
                    if model.holds(effect[1], values):
                        effects.append((effect[2], values))
                case "forall":
                    cases = self.extended(values, typed_names(effect[1]))
                    effects += ((effect[2], case) for case in cases)
                case "increase":  # of several, Fast Downward keeps the last
                    cost = self._value(effect[2], values)
                case _:
                    adds.add(ground(effect, values))
        if cost is not None and not self.problem.metric:
            cost = 1
        name = str(action[1]), *map(binding.__getitem__, schema.precondition.variables)
        return Operator(action, name, frozenset(adds), frozenset(deletes), cost)

    def objects_of(self, kind: str) -> dict[str, None]:
        """Return the objects of a type and of its subtypes, as an ordered set."""
        if kind not in self._of_type:
            fitting = {own for own in set(self.types.values()) if self.domain.accepts(kind, own)}
            self._of_type[kind] = {name: None for name, own in self.types.items() if own in fitting}
        return self._of_type[kind]

    def extended(self, binding: Binding, variables: dict[str, str]) -> Iterator[Binding]:
        """Yield the binding with each choice of objects for some typed variables."""
        for objects in product(*map(self.objects_of, variables.values())):
            checkpoint()
            yield binding | dict(zip(variables, objects, strict=True))

    def query_of(self, exists: Expression) -> Query:
        """Return the query for an existential condition."""
        if id(exists) not in self._queries:
            parameters, condition = exists.children()
            self._queries[id(exists)] = self._query(parameters, condition.conjuncts())
        return self._queries[id(exists)]

    @cached_property
    def _schemas(self) -> dict[int, _Schema]:
        """The parts of each action, by the identity of its definition, since names may repeat."""
        return {
            id(action): _Schema(
                self._query(action.field(":parameters"), action.field(":precondition").conjuncts()),
                action.field(":effect").conjuncts(),
            )
            for action in self.domain.schemas
        }

    def static_index(self, predicate: str) -> AtomIndex:
        """Return the atoms of a predicate that no action changes."""
        if predicate not in self._static_indexes:
            self._static_indexes[predicate] = AtomIndex(a for a in self.static if a[0] == predicate)
        return self._static_indexes[predicate]

    def _query(
        self, parameters: Sequence[Token | Expression], parts: Iterable[Expression]
    ) -> Query:
        query = Query(typed_names(parameters), [], [])
        for part in parts:
            if part.head in self.domain.predicates:
                query.atoms.append(tuple(map(str, part)))
            else:
                query.others.append(part)
        return query

    def _value(self, term: Token | Expression, binding: Binding) -> float | None:
        """Return a number, or the value of a function, which may lack its parentheses."""
        if isinstance(term, Token) and term[0].isdigit():
            return float(term)
        function = (term,) if isinstance(term, Token) else ground(term.tokens(), binding)
        if function not in self.problem.values:
            self.undefined_costs.add(function)
        return self.problem.values.get(function)
