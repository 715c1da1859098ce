"""Follows a plan through its domain and problem, to show each action's conditions and effects."""

from collections.abc import Sequence
from typing import Any

from ...formulations.domain import Domain
from ...game.level import Level
from ...planner import translator_calls
from ...planner.grounding import Operator


def trace_plan(
    level: Level, domain: Domain, problem: str, plan: Sequence[str]
) -> dict[str, Any] | None:
    """Return the steps for a replay's page, or None if the plan does not fit this problem."""
    task = translator_calls.ground(domain.info.standard_text, problem)
    by_name: dict[str, list[Operator]] = {}
    for each in task.operators:  # a disjunctive precondition gives several of one name
        by_name.setdefault(_with_hyphens(each.name), []).append(each)
    state, steps = task.init, []
    for action, span in zip(plan, domain.moves_by_action(level, plan), strict=True):
        atoms = task.with_derived(state)
        operator = next(
            (o for o in by_name.get(_with_hyphens(action), ()) if o.precondition.holds(atoms)), None
        )
        if not operator:
            return None
        after = operator.applied(state, atoms)
        facts = [operator.name] + (sorted(after ^ state) if domain.is_custom else [])
        named = [tuple(fact.strip("()").split()) for fact in facts]
        steps.append(
            {
                "action": operator.name,
                "from": span.start,
                "to": span.stop,
                "needs": domain.info.preconditions(operator.name),
                "adds": sorted(after - state),
                "deletes": sorted(state - after),
                "cells": domain.cells_named(level, named),
            }
        )
        state = after
    return {"steps": steps, "backwards": domain.is_backwards(plan)}


def _with_hyphens(action: str) -> str:
    """Undo the change of hyphens into underscores that some planners make."""
    return action.replace("_", "-")
