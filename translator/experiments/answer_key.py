"""Works out a suite's answer key: a plan for each problem, and its cost in the problem's metric."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from ..errors import FileError, SokobanError
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd, plans
from ..formats.solutions.snapshots import best_solution
from ..formulations.domain import Domain, Text
from ..planner.reproduce import plan_file
from ..solving.batch import parallel
from ..solving.export_folder import ExportFolder
from ..solving.portfolio import available_cores
from ..solving.result import Result, Status
from ..support.disk import write_whole
from ..support.text import decode, with_plain_spacing
from ..user_pddl.given_task import GivenTask
from ..user_pddl.task_solving import optimal_plan

SECONDS_FOR_EACH, SECONDS_FOR_ALL = 10.0, 30.0
_PLAN = r"(\(.*\)\n)*; cost = [\d.]+ \(\w+ cost\)\n"


@dataclass
class Answer:
    """The best that is known for one problem of a suite."""

    entry: Entry
    folder: ExportFolder
    name: str
    cost: float | None = None
    is_optimal: bool = False
    """Whether the cost is proved the lowest or, without a cost, that there is no plan."""

    @property
    def file(self) -> Path:
        """Where the plan is kept."""
        return plan_path(self.folder.path, self.name)

    def task(self) -> GivenTask:
        """Return the problem as it is exported."""
        domain = self.folder.domain
        return GivenTask(
            domain.text, domain.source, Text(self.folder.problem(self.name), self.name)
        )

    def recall(self, proved: str) -> None:
        """Take the cheaper of the earlier key's plan and the level's stored solution, if valid.

        `proved` is the cost that the earlier key called optimal, if it did.
        """
        known = []
        for plan in self._known_plans(self.folder.domain):
            with suppress(SokobanError):
                known.append((self.task().validated_cost("", plan), plan))
        self.keep(*min(known, default=(None, None)))
        self.is_optimal = str(self.cost) == proved and self.folder.is_up_to_date(self.name)

    def keep(self, cost: float | None, plan: list[str] | None) -> None:
        """Write a plan in place of the earlier one, or remove that."""
        self.cost = cost
        if plan is None:
            self.file.unlink(missing_ok=True)
        else:
            write_whole(self.file, plan_file(plan, cost))

    def _known_plans(self, domain: Domain) -> Iterator[list[str]]:
        level = self.folder.levels[self.name]
        if self.file.is_file():
            yield plans.read(decode(self.file.read_bytes()), domain.info.actions)
        if stored := best_solution(level, [self.entry.notes], domain.cost_unit or "moves"):
            with suppress(SokobanError):
                yield domain.decoder(level).plan_for(list(lurd.play(level, stored))) or []


def plan_path(folder: Path, problem: str) -> Path:
    """Return the file of a problem's plan. Beside the problems, Lab would take it for another."""
    return folder.parent / "answers" / folder.name / f"{Path(problem).stem}.plan"


def require_unedited(file: Path) -> None:
    """Raise `FileError` if a plan's file has more in it than an export writes."""
    if file.is_file() and not re.fullmatch(_PLAN, with_plain_spacing(decode(file.read_bytes()))):
        raise FileError(f"{file} was edited, and would be lost; move it, or choose another --out")


def prove(answers: Sequence[Answer], time_limit: float | None) -> None:
    """Search for the optimal plans that are not known, those with the fewest boxes first."""
    deadline = time.monotonic() + SECONDS_FOR_ALL

    def search(answer: Answer, cancel: Event) -> tuple[Answer, Result | None]:
        seconds = time_limit or min(SECONDS_FOR_EACH, deadline - time.monotonic())
        return answer, optimal_plan(answer.task(), seconds, cancel) if seconds > 0 else None

    def deliver(found: tuple[Answer, Result | None]) -> None:
        answer, result = found
        if result and (result.optimal or result.status is Status.UNSOLVABLE):
            answer.keep(result.cost, result.plan)
            answer.is_optimal = True

    unproved = [each for each in answers if not each.is_optimal]
    unproved.sort(key=lambda each: len(each.folder.levels[each.name].boxes))
    parallel(search, unproved, available_cores(), deliver, in_order=False)
