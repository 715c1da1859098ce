"""Follows a plan through its domain and problem, to show each action's conditions and effects."""

from collections.abc import Sequence
from typing import Any

from ...errors import IllegalStepError
from ...formulations.domain import Domain
from ...game.level import Level
from ...user_pddl.interpreter import Task
from ...user_pddl.plan_validation import apply_plan, preconditions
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
            adds, deletes = (
                sorted(operator.adds - state),
                sorted((operator.deletes & state) - after),
            )
            action, state = atom_text(operator.name), after
            # A user's action need not have its cells among its arguments.
            named = [operator.name, *([*adds, *deletes] if domain.files else ())]
            steps.append(
                {
                    "action": action,
                    "from": span.start,
                    "to": span.stop,
                    "needs": preconditions(domain.info, action),
                    "adds": list(map(atom_text, adds)),
                    "deletes": list(map(atom_text, deletes)),
                    "cells": decoder.cells_named(named),
                }
            )
    except IllegalStepError:
        return None
    return {"steps": steps, "backwards": decoder.is_backwards(plan)}
