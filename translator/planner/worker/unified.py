"""Any engine of unified-planning, by name."""

import tempfile
from typing import Any

from unified_planning import environment
from unified_planning.engines import PDDLPlanner
from unified_planning.exceptions import UPException
from unified_planning.io import PDDLReader
from unified_planning.model import Problem
from unified_planning.model.walkers import Simplifier

from .confine import Child
from .protocol import Exit, RefusedError, Request

_EXITS = {
    "SOLVED_SATISFICING": Exit.SOLVED,
    "SOLVED_OPTIMALLY": Exit.SOLVED,
    "UNSOLVABLE_PROVEN": Exit.UNSOLVABLE,
    "UNSOLVABLE_INCOMPLETELY": Exit.INCOMPLETE,
    "TIMEOUT": Exit.OUT_OF_TIME,
    "MEMOUT": Exit.OUT_OF_MEMORY,
    "UNSUPPORTED_PROBLEM": Exit.UNSUPPORTED,
}


class _OnlyTrueFacts(Problem):  # type: ignore[misc]
    """For engines that ignore false facts. Listing those takes minutes on a 14x14 board."""

    initial_values = Problem.explicit_initial_values


def engines() -> list[str]:
    factory = environment.get_environment().factory
    names = [name for name in factory.engines if "[" not in name]
    return sorted(name for name in names if factory.engine(name).is_oneshot_planner())


def solve(request: Request) -> int:
    # An environment remembers every expression, and some engines use only the global one.
    environment.GLOBAL_ENVIRONMENT = None
    env = environment.get_environment()
    env.credits_stream = None
    tempfile.tempdir = request["folder"]
    Child.driver_options = ["--keep-sas-file"] if request["keep"] else []
    try:
        problem = PDDLReader().parse_problem_string(request["domain"], request["problem"])
    except MemoryError:
        raise
    except Exception as error:  # noqa: BLE001 - its parser raises errors of many kinds
        raise RefusedError(Exit.BAD_PDDL, error) from None

    with _engine(env.factory, request) as engine:
        if not engine.supports(problem.kind):
            raise RefusedError(Exit.UNSUPPORTED, f"{engine.name} does not support this domain")
        if isinstance(engine, PDDLPlanner) or request["engine"].startswith("pyperplan"):
            problem.__class__ = _OnlyTrueFacts
        results = engine.get_solutions(problem) if request["anytime"] else [engine.solve(problem)]
        for result in results:
            # The engine's own log has its plans under names that unified-planning made up.
            for message in result.log_messages or []:
                print(message.message.replace("Plan length:", "Its length:"))
            if result.plan is not None:
                _print_plan(problem, result.plan.actions)
    # unified-planning blurs the exit codes of Fast Downward's driver.
    drivers = [child for child in Child.started if child.is_driver]
    return drivers[-1].wait() if drivers else _EXITS.get(result.status.name, Exit.CRASH)


def _engine(factory: Any, request: Request) -> Any:
    mode = factory.AnytimePlanner if request["anytime"] else factory.OneshotPlanner
    try:
        return mode(name=request["engine"], params=request["settings"])
    except (TypeError, AssertionError, UPException) as error:
        is_ours = any(key in str(error) for key in ("_search_config", "_translate_options"))
        reason = "it takes no search string and no translate_options" if is_ours else error
        raise RefusedError(Exit.UNSUPPORTED, reason) from None


def _print_plan(problem: Any, steps: list[Any]) -> None:
    """As Fast Downward does."""
    for step in steps:
        print(step.action.name, *step.actual_parameters, "(1)")
    print(f"Plan length: {len(steps)} step(s).", flush=True)
    # The planner's own figure may count an action that unified-planning added for the goal.
    for metric in problem.quality_metrics:
        if metric.is_minimize_action_costs():
            print(f"[plan] Plan cost: {sum(_cost(problem, metric, s) for s in steps)}", flush=True)


def _cost(problem: Any, metric: Any, step: Any) -> Any:
    arguments = dict(zip(step.action.parameters, step.actual_parameters, strict=True))
    cost = metric.get_action_cost(step.action).substitute(arguments)
    return Simplifier(problem.environment, problem).simplify(cost).constant_value()
