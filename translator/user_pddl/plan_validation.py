"""Applies a plan to a task action by action, as the plan validator VAL does."""

from collections.abc import Iterator, Sequence

from ..errors import IllegalStepError, InvalidSolutionError
from ..pddl.parser import Expression, typed_names
from ..support.stopping import checkpoint
from ..support.text import count_of, one_line, suggest
from .interpreter import Atoms, Operator, Task
from .model import Model


def apply_plan(task: Task, plan: Sequence[str]) -> Iterator[tuple[Operator, Atoms]]:
    """Yield each action's operator, and the state after it. Raises `IllegalStepError`."""
    # Some planners write an underscore for a hyphen.
    actions = {name.replace("-", "_"): name for name in task.domain.actions}
    objects = {name.replace("-", "_"): name for name in task.types}
    state = task.init
    for number, text in enumerate(plan, 1):
        checkpoint()
        name, *arguments = text.strip("()").split()
        name = name if name in task.domain.actions else actions.get(name.replace("-", "_"), name)
        arguments = [
            a if a in task.types else objects.get(a.replace("-", "_"), a) for a in arguments
        ]
        model = Model(task, state)
        schemas = [schema for schema in task.domain.schemas if schema[1] == name]
        if not schemas:
            unknown = f"the domain has no action {name}; {suggest(name, task.domain.actions)}"
            raise IllegalStepError(number, f"in {text}, {unknown}")
        tried = [_instance(task, model, schema, arguments, text) for schema in schemas]
        operator = next((each for each in tried if isinstance(each, Operator)), None)
        if operator is None:
            raise IllegalStepError(number, str(tried[0]))
        yield operator, (state := operator.applied(state))


def validated_cost(task: Task, plan: Sequence[str]) -> float:
    """Apply a whole plan, check the goal, and return the cost. Raises `InvalidSolutionError`."""
    state, cost = task.init, 0.0
    for operator, after in apply_plan(task, plan):
        state, cost = after, cost + (operator.cost or 0)
    if false_goal := Model(task, state).false_conjunct(task.problem.goal, {}):
        raise InvalidSolutionError(f"the goal needs {one_line(false_goal)}")
    return int(cost) if cost.is_integer() else cost


def _instance(
    task: Task, model: Model, schema: Expression, arguments: list[str], text: str
) -> Operator | str:
    """Return a schema's operator for these arguments, or the reason why it does not apply."""
    parameters = typed_names(schema.field(":parameters"))
    if mistake := _mistake_in_arguments(task, str(schema[1]), list(parameters.values()), arguments):
        return f"in {text}, {mistake}"
    binding = dict(zip(parameters, arguments, strict=True))
    if false := model.false_conjunct(schema.field(":precondition"), binding):
        return f"{text} needs {false}, which is false"
    operator = task.operator(schema, binding, model)
    return f"the problem gives the cost of {text} no value" if operator.cost is None else operator


def _mistake_in_arguments(
    task: Task, name: str, wanted: list[str], arguments: list[str]
) -> str | None:
    if len(wanted) != len(arguments):
        return f"{name} takes {count_of(len(wanted), 'argument')}"
    for argument, kind in zip(arguments, wanted, strict=True):
        if argument not in task.types:
            return f"the problem has no object {argument}"
        if argument not in task.objects_of(kind):
            return f"{argument} is of type {task.types[argument]}, where {name} takes a {kind}"
    return None
