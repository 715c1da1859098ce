"""Applies the operators of a task that Fast Downward's translator has grounded."""


def ground_successors(task, state):
    """The state after each operator that applies, by the operator's name."""
    atoms = set(state)
    for layer in sorted({layer for layer, _, _ in task.rules}):
        rules = [(atom, condition) for own, atom, condition in task.rules if own == layer]
        while new := {atom for atom, condition in rules if condition.holds(atoms)} - atoms:
            atoms |= new

    def triggered(effects):
        return {atom for condition, atom in effects if condition.holds(atoms)}

    applicable = (each for each in task.operators if each.precondition.holds(atoms))
    return {o.name: state - triggered(o.deletes) | triggered(o.adds) for o in applicable}
