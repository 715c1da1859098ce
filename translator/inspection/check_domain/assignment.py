"""The teacher's domain and problems, against which a class is marked."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from ...errors import FileError
from ...formulations.domain import Text
from ...user_pddl.given_task import GivenTask
from ...user_pddl.loading import warn
from ...user_pddl.task_solving import any_plan, optimal_plan
from .check import in_a_worker
from .download import File, files_of, of_kind
from .handed_in_plans import HandedInPlan, handed_in_plans
from .outcome import DomainCheck

_SECONDS_FOR_THE_BEST, _SECONDS_FOR_A_PLAN = 30, 3
_EXAMINE = "inspection.check_domain.reference_examination:examine_files"


class Assignment:
    """The reference, with the optimal cost of each problem where the planner finds it."""

    def __init__(self, path: Path) -> None:
        """Read a folder. Raises a `SokobanError`, since the teacher's slip is no verdict."""
        files = files_of(path)
        domains, self.problems = of_kind(files, "domain"), of_kind(files, "problem")
        if len({file.text for file in domains}) != 1 or not self.problems:
            has = f"it has {len(domains)} and {len(self.problems)}"
            raise FileError(f"{path}: a reference is one domain and some problems, but {has}")
        self._texts = [file.read() for file in (domains[0], *self.problems)]
        tasks = {file: GivenTask.of(self._texts[0], file.read()) for file in self.problems}
        self._plans = _valid(handed_in_plans(of_kind(files, "text"), tasks))
        self.best_costs: dict[str, float | None] = {}
        for file, task in tasks.items():
            if not task.has_one_move_per_action:
                why = "an action is not one move" if task.level else task.why_no_board
                raise FileError(f"{file.source}: positions cannot be compared, since {why}")
            result = optimal_plan(task, _SECONDS_FOR_THE_BEST)
            self.best_costs[file.source] = result.cost if result.optimal else None
            self._plans.append(
                (file.source, result.plan or any_plan(task, _SECONDS_FOR_A_PLAN).plan or [])
            )
            if not result.optimal:
                warn([f"{file.source} has no best cost to compare plans with: {result.message}"])

    def check(
        self,
        files: Mapping[str, Text],
        tasks: Mapping[File, GivenTask],
        plans: Iterable[HandedInPlan],
        deadline: float,
    ) -> DomainCheck:
        """Compare a student's `domain`, any `problem_template` and tasks with the reference."""
        files = {**files, **{str(number): file.read() for number, file in enumerate(tasks)}}
        # A greedy planner takes a goal that is too easy, however deep in the game it lies.
        share = min(_SECONDS_FOR_A_PLAN, (deadline - time.monotonic()) / (3 * len(tasks) + 1))
        found = ((file.source, any_plan(task, share).plan) for file, task in tasks.items())
        known = [*self._plans, *_valid(plans), *(pair for pair in found if pair[1])]
        seconds = max(0.0, deadline - time.monotonic())
        check = in_a_worker(_EXAMINE, files, seconds, self._texts, known)
        warnings = dict.fromkeys(warning for task in tasks.values() for warning in task.warnings)
        return replace(check, warnings=tuple(warnings))


def _valid(plans: Iterable[HandedInPlan]) -> list[tuple[str, list[str]]]:
    return [(plan.task.problem_file.source, plan.actions) for plan in plans if not plan.fault]
