"""Applies the operators of a task that Fast Downward's translator has grounded."""


def with_derived(task, state):
    atoms = set(state)
    for layer in sorted({layer for layer, _, _ in task.rules}):
        rules = [(atom, condition) for own, atom, condition in task.rules if own == layer]
        while new := {atom for atom, condition in rules if condition.holds(atoms)} - atoms:
            atoms |= new
    return atoms


def is_ground_goal(task, state):
    return bool(task.goal and task.goal.holds(with_derived(task, state)))


def ground_steps(task, state):
    """Each operator that applies, with the state after it."""
    atoms = with_derived(task, state)

    def triggered(effects):
        return {atom for condition, atom in effects if condition.holds(atoms)}

    applicable = (each for each in task.operators if each.precondition.holds(atoms))
    return [(o, state - triggered(o.deletes) | triggered(o.adds)) for o in applicable]


def ground_successors(task, state):
    """The state after each operator that applies, by the operator's name."""
    return {operator.name: after for operator, after in ground_steps(task, state)}
