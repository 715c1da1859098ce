"""Follows a plan through its domain and problem, to show each action's conditions and effects."""

from collections.abc import Sequence
from typing import Any

from ...errors import IllegalStepError
from ...formulations.domain import Domain
from ...game.level import Cell, Level
from ...pddl.parser import typed_names
from ...user_pddl.interpreter import Atoms, Operator, Task
from ...user_pddl.plan_validation import apply_plan
from ...user_pddl.problem_info import ProblemInfo, atom_text


def trace_plan(
    level: Level, domain: Domain, problem: str, plan: Sequence[str]
) -> dict[str, Any] | None:
    """Return the steps for a replay's page, or None if the plan does not fit this problem."""
    task, decoder = Task(domain.info, ProblemInfo.of(problem)), domain.decoder(level)
    state, steps = task.init, []
    try:
        spans = decoder.moves_by_action(plan)
        for (operator, after), span in zip(apply_plan(task, plan), spans, strict=True):
            # A user's action need not have its cells among its arguments.
            named = [operator.name, *(after ^ state if domain.files else ())]
            steps.append(page_step(state, operator, span, decoder.cells_named(named)))
            state = after
    except IllegalStepError:
        return None
    return {"steps": steps, "backwards": decoder.is_backwards(plan)}


def page_step(state: Atoms, operator: Operator, moves: range, cells: list[Cell]) -> dict[str, Any]:
    """Return one action as a replay's page takes it, with its moves and the cells to point at."""
    schema, arguments = operator.schema, operator.name[1:]
    values = dict(zip(typed_names(schema.field(":parameters")), arguments, strict=False))
    return {
        "action": atom_text(operator.name),
        "from": moves.start,
        "to": moves.stop,
        "needs": [each.substituted(values) for each in schema.field(":precondition").conjuncts()],
        "adds": sorted(map(atom_text, operator.adds - state)),
        "deletes": sorted(map(atom_text, (operator.deletes - operator.adds) & state)),
        "cells": cells,
    }
