"""Follows a plan through its domain and problem, to show each action's conditions and effects."""

from collections.abc import Sequence
from typing import Any

from ...formulations.domain import Domain
from ...game.level import Level
from ...planner import translator_calls
from ...user_pddl.plan_validation import preconditions


def trace_plan(
    level: Level, domain: Domain, problem: str, plan: Sequence[str]
) -> dict[str, Any] | None:
    """Return the steps for a replay's page, or None if the plan does not fit this problem."""
    task = translator_calls.ground(domain.info.standard_text, problem)
    state, steps, decoder = task.init, [], domain.decoder(level)
    for action, span in zip(plan, decoder.moves_by_action(plan), strict=True):
        if not (applied := task.apply(state, action)):
            return None
        operator, after = applied
        facts = [operator.name] + (sorted(after ^ state) if domain.files else [])
        named = [tuple(fact.strip("()").split()) for fact in facts]
        steps.append(
            {
                "action": operator.name,
                "from": span.start,
                "to": span.stop,
                "needs": preconditions(domain.info, operator.name),
                "adds": sorted(after - state),
                "deletes": sorted(state - after),
                "cells": decoder.cells_named(named),
            }
        )
        state = after
    return {"steps": steps, "backwards": decoder.is_backwards(plan)}
