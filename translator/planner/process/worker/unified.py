"""The worker's side of unified-planning: parse the task, and run an engine by its name."""

import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, ClassVar

from unified_planning import environment
from unified_planning.engines import PDDLPlanner
from unified_planning.exceptions import UPException
from unified_planning.io import PDDLReader
from unified_planning.model import Problem
from unified_planning.model.walkers import Simplifier

from .process_limits import TrackedPopen
from .protocol import ExitCode, RefusedError, Reply

_EXITS = {
    "SOLVED_SATISFICING": ExitCode.SOLVED,
    "SOLVED_OPTIMALLY": ExitCode.SOLVED,
    "UNSOLVABLE_PROVEN": ExitCode.UNSOLVABLE,
    "UNSOLVABLE_INCOMPLETELY": ExitCode.INCOMPLETE,
    "TIMEOUT": ExitCode.OUT_OF_TIME,
    "MEMOUT": ExitCode.OUT_OF_MEMORY,
    "UNSUPPORTED_PROBLEM": ExitCode.UNSUPPORTED,
}
# unified-planning finds these in any task whose costs are functions, which PDDL planners do take.
_USUAL_COSTS = {"UNDEFINED_INITIAL_NUMERIC", "REAL_NUMBERS_IN_ACTIONS_COST"}


class _OnlyTrueFacts(Problem):  # type: ignore[misc]
    """A problem that lists no false facts, since that takes minutes on a 14x14 board."""

    initial_values = Problem.explicit_initial_values


class _PlannerProcess(TrackedPopen):
    """Replaces `subprocess.Popen` in this worker, since unified-planning starts the planners."""

    driver_options: ClassVar[list[str]] = []

    def __init__(self, args: list[str], **options: Any) -> None:
        self.is_driver = len(args) > 1 and str(args[1]).endswith("fast-downward.py")
        if self.is_driver:
            args = [*args[:2], *self.driver_options, *args[2:]]
        super().__init__(args, **options)


def engines() -> list[str]:
    """Take control of the processes that engines start, and return the engines' names."""
    factory = environment.get_environment().factory
    names = [name for name in factory.engines if "[" not in name]
    subprocess.Popen = _PlannerProcess  # type: ignore[misc, assignment]
    if sys.platform != "win32":
        signal.signal(signal.SIGCHLD, _stop_if_driver_was_killed)
    return sorted(name for name in names if factory.engine(name).is_oneshot_planner())


def _drivers() -> list[_PlannerProcess]:
    """Return the runs of Fast Downward's driver script in the current request."""
    return [p for p in TrackedPopen.started if isinstance(p, _PlannerProcess) and p.is_driver]


def _stop_if_driver_was_killed(*_: object) -> None:
    """End the request, since a killed driver's search runs on and holds the pipe that we read."""
    if any((driver.poll() or 0) < 0 for driver in _drivers()):
        signal.raise_signal(signal.SIGTERM)


def solve(
    domain: str, problem: str, engine: str, params: dict[str, Any], anytime: bool, keep: bool
) -> Reply:
    """Run an engine, and print its log and its plans."""
    # An environment remembers every expression, and some engines use only the global one.
    environment.GLOBAL_ENVIRONMENT = None
    env = environment.get_environment()
    env.credits_stream = None
    tempfile.tempdir = str(Path.cwd())
    _PlannerProcess.driver_options = ["--keep-sas-file"] if keep else []
    try:
        task = PDDLReader().parse_problem_string(domain, problem)
    except MemoryError:
        raise
    except Exception as error:  # noqa: BLE001 - its parser raises errors of many kinds
        raise RefusedError(ExitCode.BAD_PDDL, error) from None
    mode = env.factory.AnytimePlanner if anytime else env.factory.OneshotPlanner
    with _planner(mode, engine, params) as planner:
        lacking = task.kind.features - planner.supported_kind().features
        if not planner.supports(task.kind) and not (lacking and lacking <= _USUAL_COSTS):
            features = ", ".join(sorted(lacking)).lower().replace("_", " ")
            reason = f"{planner.name} does not support this domain, which has {features}"
            raise RefusedError(ExitCode.UNSUPPORTED, reason)
        if isinstance(planner, PDDLPlanner) or engine.startswith("pyperplan"):
            task.__class__ = _OnlyTrueFacts
        for result in planner.get_solutions(task) if anytime else [planner.solve(task)]:
            # The planner's own log has its plans under names that unified-planning made up. They
            # are disguised, so that the caller reads only the plans that are printed here.
            for message in result.log_messages or []:
                print(message.message.replace("Plan length:", "Its length:"))
            if result.plan is not None:
                _print_plan(task, result.plan.actions)
    if drivers := _drivers():  # its exit code says more than unified-planning's status
        return {"exit": drivers[-1].wait()}
    return {"exit": _EXITS.get(result.status.name, ExitCode.CRASH)}


def _planner(mode: Any, engine: str, params: dict[str, Any]) -> Any:
    try:
        return mode(name=engine, params=params)
    except (TypeError, AssertionError, UPException) as error:
        is_ours = any(key in str(error) for key in ("_search_config", "_translate_options"))
        reason = "it takes no search string and no translate_options" if is_ours else error
        raise RefusedError(ExitCode.UNSUPPORTED, reason) from None


def _print_plan(problem: Any, steps: list[Any]) -> None:
    """Print a plan in the format of Fast Downward's log, from which the caller reads plans."""
    metric = next((m for m in problem.quality_metrics if m.is_minimize_action_costs()), None)
    for step in steps:
        cost = float(_cost(problem, metric, step)) if metric else 1
        print(step.action.name, *step.actual_parameters, f"({cost:.15g})")
    print(f"Plan length: {len(steps)} step(s).", flush=True)


def _cost(problem: Any, metric: Any, step: Any) -> Any:
    arguments = dict(zip(step.action.parameters, step.actual_parameters, strict=True))
    cost = metric.get_action_cost(step.action).substitute(arguments)
    return Simplifier(problem.environment, problem).simplify(cost).constant_value()
