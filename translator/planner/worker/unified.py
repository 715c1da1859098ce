"""Any engine of unified-planning, by name."""

import inspect
import tempfile
from pathlib import Path
from typing import Any

from unified_planning import environment
from unified_planning.engines import PDDLPlanner
from unified_planning.exceptions import UPException
from unified_planning.io import PDDLReader
from unified_planning.model import Problem

from .confine import Child
from .protocol import (
    DOMAIN_FILE,
    PLAN_FILE,
    PROBLEM_FILE,
    Exit,
    RefusedError,
    Request,
    engine_settings,
)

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
    Child.driver_options = ["--keep-sas-file"] if request["keep_task"] else []
    try:
        problem = PDDLReader().parse_problem(DOMAIN_FILE, PROBLEM_FILE)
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
        for number, result in enumerate(results, 1):
            if result.plan is not None:
                _write_plan(f"{PLAN_FILE}.{number}" if request["anytime"] else PLAN_FILE, result)
    print(*(message.message for message in result.log_messages or []), sep="\n")
    # unified-planning blurs the exit codes of Fast Downward's driver.
    drivers = [child for child in Child.started if child.is_driver]
    return drivers[-1].wait() if drivers else _EXITS.get(result.status.name, Exit.CRASH)


def _engine(factory: Any, request: Request) -> Any:
    name, settings = request["engine"], engine_settings(request)
    if settings.keys() - inspect.signature(factory.engine(name).__init__).parameters.keys():
        reason = f"the engine {name} takes no search string and no translate_options"
        raise RefusedError(Exit.UNSUPPORTED, reason)
    mode = factory.AnytimePlanner if request["anytime"] else factory.OneshotPlanner
    try:
        return mode(name=name, params=request["params"] | settings)
    except (TypeError, AssertionError, UPException) as error:
        raise RefusedError(Exit.UNSUPPORTED, error) from None


def _write_plan(name: str, result: Any) -> None:
    lines = [
        f"({' '.join([step.action.name, *map(str, step.actual_parameters)])})"
        for step in result.plan.actions
    ]
    Path(name).write_text("\n".join([*lines, f"; cost = {len(lines)} (unit cost)\n"]), "utf-8")
