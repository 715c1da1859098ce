"""Checks each of a student's domains, problems and plans, by the rules or by a reference."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...config.domains import user_domain
from ...errors import FileError, SokobanError
from ...solving.batch import parallel
from ...support.stopping import stopping_when
from ...support.text import one_line
from ...user_pddl.domain import read_domain_info
from ...user_pddl.edited_copy import original_of
from ...user_pddl.example.domain import ExampleDomain
from ...user_pddl.given_task import GivenTask
from .assignment import Assignment
from .check import check_loaded
from .download import File, of_kind
from .handed_in_plans import HandedInPlan, handed_in_plans
from .outcome import DomainCheck
from .submissions import Submission, belonging

_WORST_FIRST = ("differs", "unreadable", "unfinished", "inconclusive", "passed")
_MOST_WHOLE_CHECKS = 5
_Checks = dict[File, DomainCheck]


class Marking(NamedTuple):
    """The verdict on one submission, which is that on the worst of its domains."""

    submission: Submission
    domain: str
    check: DomainCheck
    plans: Sequence[HandedInPlan] = ()
    unused: Sequence[str] = ()
    verdicts: Sequence[tuple[str, str]] = ()
    """Each domain, with its own verdict."""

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
            "domains": dict(self.verdicts),
            "warnings": list(self.check.warnings),
            "plans": [plan.as_dict() for plan in self.plans],
            "unused": list(self.unused),
        }


@dataclass(frozen=True)
class Marker:
    """How a class is marked."""

    seconds: float
    assignment: Assignment | None = None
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
        files, checks, plans = submission.files, {}, list[HandedInPlan]()
        used = set(domains := of_kind(files, "domain"))
        for domain in domains:
            own = belonging(domain, domains, files)
            if not of_kind(own, "problem", "template"):
                own += of_kind(files, "problem", "template") or self.defaults
            try:
                parts, found = self._checks(domain, own)
            except SokobanError as error:
                parts, found = {domain: DomainCheck("unreadable", str(error))}, []
            checks[domain] = _combined(parts, "file")
            plans += found
            used.update(parts, (plan.file for plan in found))
        left = (file for file in files if file not in used and file.parts[-1])
        unused = [one_line(file.fault or file.source, 1000) for file in left]
        if not domains:
            faults = "".join(f" {file.fault}." for file in files if file.fault)
            check = DomainCheck("unreadable", f"There is no PDDL domain.{faults}")
            return Marking(submission, "", check, unused=unused)
        worst, check = _worst_first(checks)[0].source, _combined(checks, "domain")
        verdicts = [(file.source, each.verdict) for file, each in checks.items()]
        return Marking(submission, worst, check, plans, unused, verdicts)

    def _checks(self, domain: File, own: list[File]) -> tuple[_Checks, list[HandedInPlan]]:
        """Return the outcome for each file that was checked with a domain, and the plans."""
        deadline, info = time.monotonic() + self.seconds, read_domain_info(*domain.read())
        templates, problems = of_kind(own, "template")[:1], of_kind(own, "problem")
        tasks, checks = _tasks(domain, problems)
        if self.assignment and not (problems or templates or original_of(info)):
            tasks, _ = _tasks(domain, self.assignment.problems)  # the encoding may have been set
            if not tasks:
                raise FileError("There is no problem, and the reference's do not fit this domain.")
        plans = list(handed_in_plans(of_kind(own, "text"), tasks))
        if checks and not (tasks or templates):
            return checks, plans
        if not self.assignment:
            checks |= _by_the_rules(domain, [*templates, *tasks] or [domain], deadline)
            return checks, [plan.beside_the_best({}) for plan in plans]
        files = {"domain": domain.read()}
        files |= {"problem_template": templates[0].read()} if templates else {}
        check = self.assignment.check(files, tasks, plans, deadline)
        best = self.assignment.best_costs
        costs = {own: best[theirs] for own, theirs in check.boards.items() if theirs in best}
        checks |= dict.fromkeys([domain, *templates, *tasks], check)
        return checks, [plan.beside_the_best(costs) for plan in plans]


def _tasks(domain: File, problems: Sequence[File]) -> tuple[dict[File, GivenTask], _Checks]:
    """Return the task of each problem, and the verdict on each that has a slip."""
    tasks, refused = {}, {}
    for file in problems:
        try:
            ExampleDomain.of(domain.read(), file.read())
            tasks[file] = GivenTask(*domain.read(), file.read())
        except SokobanError as error:
            refused[file] = DomainCheck("unreadable", str(error))
    return tasks, refused


def _by_the_rules(domain: File, files: list[File], deadline: float) -> _Checks:
    """Check with one file after another until one settles it, and then the others' own boards."""

    def check(file: File, *, is_quick: bool) -> DomainCheck:
        try:
            second = {file.kind: file.read()}
            loaded = user_domain(domain.read(), second.get("template"), second.get("problem"))
            return check_loaded(loaded, deadline, is_quick=is_quick)
        except SokobanError as error:
            return DomainCheck("unreadable", str(error))

    checks = {}
    for file in files[:_MOST_WHOLE_CHECKS]:
        checks[file] = last = check(file, is_quick=False)
        if last.passed:
            return {file: last} | {f: check(f, is_quick=True) for f in files if f is not file}
        if last.verdict in ("differs", "unfinished"):
            break
    return checks


def _worst_first(checks: _Checks) -> list[File]:
    return sorted(checks, key=lambda file: _WORST_FIRST.index(checks[file].verdict))


def _combined(checks: _Checks, noun: str) -> DomainCheck:
    """Return the worst of some checks, with a summary that names them all."""
    distinct = {id(check): file for file, check in reversed(checks.items())}.values()
    if len(checks := {f: check for f, check in checks.items() if f in distinct}) == 1:
        return next(iter(checks.values()))
    verdicts = ", ".join(f"{file.parts[-1]} {check.verdict}" for file, check in checks.items())
    worst, *others = _worst_first(checks)
    shown = worst, *(file for file in others if not checks[file].passed)
    told = " ".join(f"With {file.parts[-1]}: {checks[file].summary}" for file in shown)
    summary = f"Several {noun}s were checked: {verdicts}. {told}"
    warnings = dict.fromkeys(warning for check in checks.values() for warning in check.warnings)
    return replace(checks[worst], summary=summary, warnings=tuple(warnings))
