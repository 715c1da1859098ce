"""Checks each of a student's domains, problems and plans, by the rules or by a reference."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from ...config.domains import user_domain
from ...errors import FileError, SokobanError
from ...solving.batch import parallel
from ...support.stopping import stopping_when
from ...support.text import count_of
from ...user_pddl.domain import read_domain_info
from ...user_pddl.edited_copy import original_of
from ...user_pddl.example.domain import ExampleDomain
from ...user_pddl.given_task import GivenTask
from ...user_pddl.loading import warn
from ...user_pddl.task_solving import optimal_plan
from .check import check_loaded, in_a_worker
from .download import File, files_of
from .handed_in_plans import HandedInPlan, handed_in_plans
from .outcome import DomainCheck
from .submissions import Submission, belonging

_WORST_FIRST = ("differs", "unreadable", "unfinished", "inconclusive", "passed")
_MOST_WHOLE_CHECKS, _SECONDS_FOR_THE_BEST, _SECONDS_FOR_A_STUDENTS_BEST = 5, 30, 5
_BESIDE_THE_REFERENCE = "inspection.check_domain.reference_examination:examine_files"


class Marking(NamedTuple):
    """The verdict on one submission, which is that on the worst of its domains."""

    submission: Submission
    domain: str
    check: DomainCheck
    plans: Sequence[HandedInPlan] = ()
    unused: Sequence[str] = ()

    def as_dict(self) -> dict[str, Any]:
        """Return the verdict as `--json` prints it."""
        name, _, student, student_id, is_late = self.submission
        return {
            "submission": name,
            "student": student,
            "student_id": student_id,
            "late": is_late,
            "domain": self.domain,
            "verdict": self.check.verdict,
            "message": str(self.check),
            "warnings": list(self.check.warnings),
            "plans": [plan.as_dict() for plan in self.plans],
            "unused": list(self.unused),
        }


class Reference:
    """The teacher's domain and problems, with an optimal plan for each where one is found."""

    def __init__(self, path: Path) -> None:
        """Read a folder. Raises a `SokobanError`, since the teacher's slip is no verdict."""
        folder = Submission("", files_of(path))
        domains, self.problems = folder.of_kind("domain"), folder.of_kind("problem")
        if len({file.text for file in domains}) != 1 or not self.problems:
            has = (
                f"{count_of(len(domains), 'domain')} and {count_of(len(self.problems), 'problem')}"
            )
            raise FileError(f"{path}: a reference is one domain with its problems, and not {has}")
        tasks = {file: GivenTask.of(domains[0].read(), file.read()) for file in self.problems}
        self.texts = [domains[0].read(), *(file.read() for file in self.problems)]
        self.plans = _valid_actions(handed_in_plans(folder.of_kind("text"), tasks))
        self.best: dict[str, float | None] = {}
        for file, task in tasks.items():
            if not (task.level and task.has_one_move_per_action):
                raise FileError(f"{file.source}: positions cannot be compared: {task.why_no_board}")
            result = optimal_plan(task, _SECONDS_FOR_THE_BEST)
            self.best[file.source] = result.cost if result.optimal else None
            self.plans.setdefault(file.source, []).append(result.plan or [])
            warn([] if result.optimal else [f"{file.source} has no best cost: {result.message}"])


@dataclass(frozen=True)
class Marker:
    """How a class is marked."""

    seconds: float
    reference: Reference | None = None
    defaults: Sequence[File] = ()
    """The teacher's example or template, for the submissions that have none of their own."""

    def mark_all(
        self, submissions: Iterable[Submission], jobs: int, deliver: Callable[[Marking], None]
    ) -> None:
        """Check `jobs` submissions at once, and deliver the verdicts in order."""

        def work(submission: Submission, cancel: threading.Event) -> Marking:
            with stopping_when(cancel.is_set):  # that is no verdict, and replaces no earlier one
                return self.mark(submission)

        parallel(work, submissions, jobs, deliver, in_order=True)

    def mark(self, submission: Submission) -> Marking:
        """Check each domain of a submission, with the problems and the plans that go with it."""
        domains, checks, plans = submission.of_kind("domain"), {}, list[HandedInPlan]()
        used = set(domains)
        for domain in domains:
            own = Submission("", belonging(domain, domains, submission.files))
            if not (own.of_kind("problem") or own.of_kind("template")):
                others = (file for file in submission.files if file.kind in ("problem", "template"))
                own = Submission("", [*own.files, *(list(others) or self.defaults)])
            checks[domain], found = self._mark_domain(domain, own)
            plans += found
            used.update(
                own.of_kind("problem"), own.of_kind("template")[:1], (p.file for p in found)
            )
        unused = [f.fault or f.source for f in submission.files if f not in used and f.parts[-1]]
        if not domains:
            faults = "".join(f" {file.fault}." for file in submission.files if file.fault)
            check = DomainCheck("unreadable", f"There is no PDDL domain.{faults}")
            return Marking(submission, "", check, unused=unused)
        worst = min(domains, key=lambda each: _WORST_FIRST.index(checks[each].verdict))
        return Marking(submission, worst.source, _combined(checks, "domain"), plans, unused)

    def _mark_domain(self, domain: File, own: Submission) -> tuple[DomainCheck, list[HandedInPlan]]:
        deadline, tasks, refused = time.monotonic() + self.seconds, {}, {}
        problems, template = own.of_kind("problem"), next(iter(own.of_kind("template")), None)
        try:
            info = read_domain_info(*domain.read())
            if self.reference and not (problems or template or original_of(info)):
                problems = self.reference.problems  # the teacher may have set the encoding
            for file in problems:
                try:
                    ExampleDomain.of(domain.read(), file.read())
                    tasks[file] = GivenTask(*domain.read(), file.read())
                except SokobanError as error:
                    refused[file] = DomainCheck("unreadable", str(error))
            plans = list(handed_in_plans(own.of_kind("text"), tasks))
            if refused and not (tasks or template):
                checks = {}
            elif self.reference:
                checks = {
                    domain: _by_reference(self.reference, domain, template, tasks, plans, deadline)
                }
            else:
                checks = _by_the_rules(domain, template, list(tasks), deadline)
        except SokobanError as error:
            return DomainCheck("unreadable", str(error)), []
        boards = {own: theirs for each in checks.values() for own, theirs in each.boards.items()}
        plans = [plan._replace(best_cost=self._best(plan, boards)) for plan in plans]
        return _combined(checks | refused, "file"), plans

    def _best(self, plan: HandedInPlan, boards: Mapping[str, str]) -> float | None:
        """Return the optimal cost: the reference's on a board that was set, or else the task's."""
        theirs = boards.get(plan.task.problem_file.source)
        if self.reference and theirs in self.reference.best:
            return self.reference.best[theirs]
        result = None if plan.fault else optimal_plan(plan.task, _SECONDS_FOR_A_STUDENTS_BEST)
        return result.cost if result and result.optimal else None


def _by_the_rules(
    domain: File, template: File | None, problems: list[File], deadline: float
) -> dict[File, DomainCheck]:
    """Check with one file after another until one settles it, and the others' own boards."""

    def check(file: File, is_quick: bool) -> DomainCheck:
        second = (
            {"template" if file is template else "example": file.read()}
            if file is not domain
            else {}
        )
        try:
            return check_loaded(user_domain(domain.read(), **second), deadline, is_quick=is_quick)
        except SokobanError as error:
            return DomainCheck("unreadable", str(error))

    files, checks = [*filter(None, [template]), *problems] or [domain], {}
    for file in files[:_MOST_WHOLE_CHECKS]:
        checks[file] = check(file, False)
        if checks[file].verdict not in ("inconclusive", "unreadable"):
            break
    settled = checks[file]
    others = {f: check(f, True) for f in files if f is not file} if settled.passed else checks
    return {file: settled} | others


def _by_reference(
    reference: Reference,
    domain: File,
    template: File | None,
    tasks: Mapping[File, GivenTask],
    plans: Iterable[HandedInPlan],
    deadline: float,
) -> DomainCheck:
    files = {"domain": domain.read()} | {str(n): file.read() for n, file in enumerate(tasks)}
    files |= {"problem_template": template.read()} if template else {}
    seconds, known = max(0.0, deadline - time.monotonic()), _valid_actions(plans) | reference.plans
    check = in_a_worker(_BESIDE_THE_REFERENCE, files, seconds, reference.texts, known)
    warnings = (warning for task in tasks.values() for warning in task.warnings)
    return replace(check, warnings=tuple(dict.fromkeys(warnings)))


def _valid_actions(plans: Iterable[HandedInPlan]) -> dict[str, list[list[str]]]:
    found: dict[str, list[list[str]]] = {}
    for plan in (each for each in plans if not each.fault):
        found.setdefault(plan.task.problem_file.source, []).append(plan.actions)
    return found


def _combined(checks: Mapping[File, DomainCheck], noun: str) -> DomainCheck:
    """Return the worst of some checks, with a summary that names them all."""
    worst, *others = ranked = sorted(checks, key=lambda f: _WORST_FIRST.index(checks[f].verdict))
    if not others:
        return checks[worst]
    verdicts = ", ".join(f"{file.parts[-1]} {check.verdict}" for file, check in checks.items())
    told = (
        f"{f.parts[-1]}: {checks[f].summary}" for f in ranked if f is worst or not checks[f].passed
    )
    summary = f"{count_of(len(checks), noun)}, each checked: {verdicts}. {' '.join(told)}"
    warnings = dict.fromkeys(warning for check in checks.values() for warning in check.warnings)
    return replace(checks[worst], summary=summary, warnings=tuple(warnings))
