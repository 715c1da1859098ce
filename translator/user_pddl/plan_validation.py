"""Applies a plan to a task action by action, as the plan validator VAL does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import IllegalStepError, InvalidSolutionError
from ..pddl.domain_info import DomainInfo
from ..pddl.parser import typed_names
from ..support.text import count_of, one_line, suggest
from .interpreter import Atoms, Operator, Task


def apply_plan(task: Task, plan: Sequence[str]) -> Iterator[tuple[Operator, Atoms]]:
    """Yield each action's operator, and the state after it. Raises `IllegalStepError`."""
    # Some planners write an underscore for a hyphen.
    actions = {name.replace("-", "_"): name for name in task.domain.actions}
    objects = {name.replace("-", "_"): name for name in task.types}
    state = task.init
    for number, text in enumerate(plan, 1):
        name, *arguments = text.strip("()").split()
        name = name if name in task.domain.actions else actions.get(name.replace("-", "_"), name)
        arguments = [
            a if a in task.types else objects.get(a.replace("-", "_"), a) for a in arguments
        ]
        if mistake := _mistake_in_signature(task, name, arguments):
            raise IllegalStepError(number, f"in {text}, {mistake}")
        action, atoms = task.domain.actions[name], task.atoms(state)
        binding = dict(zip(typed_names(action.field(":parameters")), arguments, strict=True))
        if false := task.false_conjunct(action.field(":precondition"), binding, atoms):
            raise IllegalStepError(number, f"{text} needs {false}, which is false")
        operator = task.operator(name, binding, atoms)
        yield operator, (state := operator.applied(state))


class PlanOutcome(NamedTuple):
    """What a plan comes to, all of whose actions apply."""

    cost: float
    false_goal: str | None
    """The first part of the goal that is false after the plan, if there is one."""


def validate_plan(task: Task, plan: Sequence[str]) -> PlanOutcome:
    """Apply a whole plan, and check the goal. Raises `IllegalStepError`."""
    steps = list(apply_plan(task, plan))
    final = task.atoms(steps[-1][1] if steps else task.init)
    cost = sum(operator.cost for operator, _ in steps)
    return PlanOutcome(cost, task.false_conjunct(task.problem.goal, {}, final))


def validated_cost(task: Task, plan: Sequence[str]) -> float:
    """Apply a whole plan, check the goal, and return the cost. Raises `InvalidSolutionError`."""
    cost, false_goal = validate_plan(task, plan)
    if false_goal:
        raise InvalidSolutionError(f"the goal needs {one_line(false_goal)}")
    return int(cost) if cost == int(cost) else cost


def _mistake_in_signature(task: Task, name: str, arguments: list[str]) -> str | None:
    if name not in task.domain.actions:
        return f"the domain has no action {name}; {suggest(name, task.domain.actions)}"
    wanted = typed_names(task.domain.actions[name].field(":parameters")).values()
    if len(wanted) != len(arguments):
        return f"{name} takes {count_of(len(wanted), 'argument')}"
    for argument, kind in zip(arguments, wanted, strict=True):
        if argument not in task.types:
            return f"the problem has no object {argument}"
        if argument not in task.objects_of(kind):
            return f"{argument} is of type {task.types[argument]}, where {name} takes a {kind}"
    return None


def preconditions(domain: DomainInfo, action: str) -> list[str]:
    """Return the preconditions of a ground action, in the domain's own words."""
    name, *arguments = action.strip("()").split()
    parameters = typed_names(domain.actions[name].field(":parameters"))
    values = dict(zip(parameters, arguments, strict=False))
    return [c.substituted(values) for c in domain.actions[name].field(":precondition").conjuncts()]
