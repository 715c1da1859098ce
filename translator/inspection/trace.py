"""Follows a plan through its own domain and problem, for what each action needs and changes."""

from collections.abc import Sequence
from typing import Any

from ..formulations.domain import Domain
from ..game.level import Level
from ..planner import errands
from ..planner.grounding import Operator


def traced(
    level: Level, domain: Domain, problem: str, plan: Sequence[str]
) -> dict[str, Any] | None:
    """For the replay. None if the plan is not one for this problem."""
    task = errands.ground(domain.text, problem)
    by_name: dict[str, list[Operator]] = {}
    for each in task.operators:  # several have one name where a precondition has an "or"
        by_name.setdefault(_plain(each.name), []).append(each)
    state, steps = task.init, []
    for action, span in zip(plan, domain.spans(level, plan), strict=True):
        known = task.known(state)
        operator = next((o for o in by_name.get(_plain(action), ()) if o.needs.holds(known)), None)
        if not operator:
            return None
        after = operator.applied(state, known)
        steps.append(
            {
                "action": operator.name,
                "from": span.start,
                "to": span.stop,
                "needs": domain.outline.preconditions(operator.name),
                "adds": sorted(after - state),
                "deletes": sorted(state - after),
            }
        )
        state = after
    return {"steps": steps, "backwards": domain.formulation.is_backwards(plan)}


def _plain(action: str) -> str:
    """Planners differ in whether they keep a hyphen in a name."""
    return action.replace("_", "-")
