"""Follows a plan through its domain and problem, to show each action's conditions and effects."""

from collections.abc import Sequence
from typing import Any

from ...formulations.domain import Domain
from ...game.level import Level
from ...planner import translator_calls


def trace_plan(
    level: Level, domain: Domain, problem: str, plan: Sequence[str]
) -> dict[str, Any] | None:
    """Return the steps for a replay's page, or None if the plan does not fit this problem."""
    task = translator_calls.ground(domain.info.standard_text, problem)
    state, steps = task.init, []
    for action, span in zip(plan, domain.moves_by_action(level, plan), strict=True):
        if not (applied := task.apply(state, action)):
            return None
        operator, after = applied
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
