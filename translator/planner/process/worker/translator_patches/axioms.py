"""A patch that grounds axioms with numbers for literals, which Python compares far faster.

It is for tasks in which each atom is a binary variable. Those are numbered in sorted order, so a
literal's number is twice that of its variable, and one more if it is negated.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, repeat
from operator import attrgetter
from typing import Any

from fast_downward.translate import axiom_rules, instantiate, pddl, pddl_to_prolog, sas_tasks

from .datalog import Row, least_model, substitution

_stock_handle_axioms = axiom_rules.handle_axioms


class _Literal(int):
    """A number with as much of a literal's interface as the translator's `axiom_rules` uses."""

    def __init__(self, number: int) -> None:
        self.fact = divmod(number, 2)
        self.negated = number % 2 == 1
        self.positive = repeat(number - self.negated).__next__  # this is quicker than a method


class NumberedAxioms:
    """Stands in for the three steps of the translator that handle the axioms of one task."""

    def __init__(self) -> None:
        self._atoms: list[Any] = []
        self._literals: dict[tuple[str, bool], dict[Row, _Literal]] = defaultdict(dict)

    def explore(self, task: Any) -> tuple[Any, ...]:
        """Ground the task. The actions and the goal are left to the translator."""
        model = least_model(pddl_to_prolog.translate(task))
        changed = (effect.literal.predicate for action in task.actions for effect in action.effects)
        wanted = {*task.actions, *changed, *(each.name for each in task.axioms), "@goal-reachable"}
        atoms = [pddl.Atom(predicate, row) for predicate in wanted for row in model[predicate]]
        is_reachable, fluents, actions, goal, _, parameters = instantiate.instantiate(task, atoms)
        self._atoms = sorted(fluents, key=attrgetter("predicate", "args"))
        for variable, atom in enumerate(self._atoms):
            for negated in (False, True):
                self._literals[atom.predicate, negated][atom.args] = _Literal(
                    2 * variable + negated
                )
        axioms = [ground for axiom in task.axioms for ground in self._ground(axiom, model)]
        return is_reachable, fluents, actions, goal, axioms, parameters

    def simplify_and_stratify(
        self, actions: list[Any], axioms: list[Any], goal: list[Any], strategy: str
    ) -> tuple[list[Any], dict[Any, int]]:
        """Have the translator drop needless axioms, and give each derived atom its layer."""
        conditions = [goal, *(action.precondition for action in actions)]
        conditions += [when for a in actions for when, _ in chain(a.add_effects, a.del_effects)]
        needed = [self._literals[each.predicate, False][each.args] for each in chain(*conditions)]
        axioms, layers = _stock_handle_axioms([], axioms, needed, strategy)
        return axioms, {self._atoms[number // 2]: layer for number, layer in layers.items()}

    def translate(self, axioms: list[Any], *_: Any) -> list[Any]:
        """Return the SAS+ axioms, without those whose conditions contradict each other."""
        bodies = ([literal.fact for literal in axiom.condition] for axiom in axioms)
        return [
            sas_tasks.SASAxiom(body, axiom.effect.fact)
            for axiom, body in zip(axioms, bodies, strict=True)
            if len(dict(body)) == len(body)
        ]

    def _ground(self, axiom: Any, model: dict[Any, set[Row]]) -> Iterator[Any]:
        variables, rows = [parameter.name for parameter in axiom.parameters], list(model[axiom])
        body = axiom.condition.parts or [axiom.condition]
        # The model has already checked the positive static literals, but not the negative ones.
        for literal in body:
            if literal.negated and not self._literals[literal.predicate, True]:
                arguments = substitution(variables, literal.args)
                rows = [row for row in rows if arguments(row) not in model[literal.predicate]]
        head = pddl.Atom(axiom.name, variables[: axiom.num_external_parameters])
        columns = [
            map(literals.get, map(substitution(variables, literal.args), rows))
            for literal in (head, *body)
            if (literals := self._literals[literal.predicate, literal.negated])
        ]
        for effect, *condition in zip(*columns, strict=True):
            # A negated atom that is never reached has no number, and always holds.
            reached = [literal for literal in condition if literal is not None]
            yield pddl.PropositionalAxiom(axiom.name, reached, effect)
