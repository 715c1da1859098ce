"""Finds the plans among a student's files, and validates each in the problem that it is for."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...errors import FileError, IllegalStepError, InvalidSolutionError, UsageError
from ...formats.solutions import lurd, plans
from ...support.stopping import StoppedError, checkpoint, stopping_when
from ...support.text import one_line
from ...user_pddl.given_task import GivenTask
from ...user_pddl.task_solving import optimal_plan
from .download import File
from .submissions import likeness

_SECONDS_FOR_A_PLAN, _SECONDS_FOR_THE_BEST = 10, 5
_PLAN_NAME = r"(?<![a-z])(plan|sol|soln|solution)(?![a-z])"


class HandedInPlan(NamedTuple):
    """A plan with its problem. It has either a cost or a fault."""

    file: File
    task: GivenTask
    actions: list[str]
    cost: float | None = None
    fault: str = ""
    best_cost: float | None = None

    def beside_the_best(self, known: Mapping[str, float | None]) -> "HandedInPlan":
        """Add the optimal cost: one that is known for the problem, or else that of the task."""
        if self.fault or self.task.problem_file.source in known:
            return self._replace(best_cost=known.get(self.task.problem_file.source))
        result = optimal_plan(self.task, _SECONDS_FOR_THE_BEST)
        return self._replace(best_cost=result.cost if result.optimal else None)

    def __str__(self) -> str:
        about = one_line(f"{self.file.parts[-1]}, for {self.task.file_name}", 600)
        best = "not known" if self.best_cost is None else self.best_cost
        if self.fault:
            return f"{about}: invalid: {self.fault}"
        return f"{about}: valid in its PDDL, at a cost of {self.cost}; the best is {best}"

    def as_dict(self) -> dict[str, object]:
        """Return the verdict as `--json` prints it."""
        about = {"plan": self.file.source, "problem": self.task.problem_file.source}
        figures = {"valid": not self.fault, "cost": self.cost, "best_cost": self.best_cost}
        return {**about, **figures, "message": str(self)}


def handed_in_plans(
    texts: Sequence[File], tasks: Mapping[File, GivenTask]
) -> Iterator[HandedInPlan]:
    """Yield each text that is called a plan, or that begins with an action on known objects."""
    for file in (each for each in texts if tasks and not lurd.looks_like_solution(each.text)):
        likeliest = [tasks[each] for each in sorted(tasks, key=lambda p: -likeness(p, file))]
        is_so_called = re.search(_PLAN_NAME, file.parts[-1].lower())
        try:
            actions = plans.read(file.read().text, likeliest[0].info.actions)
        except (FileError, UsageError) as error:
            if is_so_called:
                yield HandedInPlan(file, likeliest[0], [], fault=str(error))
            continue
        name, *objects = "".join(actions[:1]).strip("()").split() or [""]
        fits = (name in t.info.actions and t.task.types.keys() >= {*objects} for t in likeliest)
        if is_so_called or any(fits):
            tried = [_validated(HandedInPlan(file, task, actions)) for task in likeliest]
            yield max(tried, key=lambda pair: pair[0])[1]


def _validated(plan: HandedInPlan) -> tuple[int, HandedInPlan]:
    """Return how far a plan gets in its task, and the plan with its cost or its fault."""
    deadline, length = time.monotonic() + _SECONDS_FOR_A_PLAN, len(plan.actions)
    try:
        with stopping_when(lambda: time.monotonic() > deadline):
            return length + 2, plan._replace(cost=plan.task.validated_cost("", plan.actions))
    except InvalidSolutionError as error:
        reached = error.step if isinstance(error, IllegalStepError) else length + 1
        return reached, plan._replace(fault=str(error))
    except StoppedError:
        checkpoint()  # the user may have stopped it, which is no verdict
        return 0, plan._replace(fault=f"it could not be checked in {_SECONDS_FOR_A_PLAN} s")
