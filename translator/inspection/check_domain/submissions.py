"""Finds the submissions of a class, and checks each."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import SokobanError
from ...solving.batch import parallel
from ...support.stopping import stopping_when
from ...support.text import decode
from .check import check_domain
from .outcome import DomainCheck

_TEMPLATE_SUFFIXES = (".jinja", ".j2", ".jinja2")
_MOST_EXAMPLES_TRIED, _BYTES_TO_TELL = 5, 50_000


class Submission(NamedTuple):
    """A domain, and the files that may say how its problems are written."""

    name: str
    domain: Path
    template: Path | None = None
    examples: Sequence[Path] = ()
    """The problems to learn from. The first that gives a verdict is used."""


class Marking(NamedTuple):
    """The verdict on one submission."""

    submission: Submission
    check: DomainCheck

    def as_dict(self) -> dict[str, Any]:
        """Return the verdict as `--json` prints it."""
        about = {"domain": str(self.submission.domain), "verdict": self.check.verdict}
        return about | {"message": str(self.check), "warnings": list(self.check.warnings)}


def find_submissions(
    folder: Path, template: Path | None, example: Path | None
) -> tuple[list[Submission], list[Path]]:
    """Return a submission for each domain, and the subfolders that have none.

    A submission with no problem and no template of its own gets the given one.
    """
    found = []
    for directory, files in _files_by_folder(folder):
        kinds = {file: _kind(file) for file in files}
        domains = [file for file in files if kinds[file] == "domain"]
        templates = [file for file in files if kinds[file] == "template"]
        problems = [file for file in files if kinds[file] == "problem"]
        if not (templates or problems):
            templates, problems = [*filter(None, [template])], [*filter(None, [example])]
        name = "/".join(directory.relative_to(folder).parts) or folder.resolve().name
        for domain in domains:
            own = f"{name}/{domain.name}" if domains[1:] else name
            order = partial(_unlikeness, domain) if domains[1:] else lambda _: 0
            nearest = min(templates, key=order, default=None)
            found.append(Submission(own, domain, nearest, sorted(problems, key=order)))
    has_domain = {parent for each in found for parent in each.domain.parents}
    subfolders = (each for each in sorted(folder.iterdir()) if each.is_dir() and _counts(each.name))
    return found, [each for each in subfolders if each not in has_domain]


def mark(submission: Submission, seconds: float) -> Marking:
    """Check one submission, with each of its problems in turn until one gives a verdict."""
    deadline, unsettled = time.monotonic() + seconds, []
    ways: list[tuple[Path | None, Path | None]] = [(None, each) for each in submission.examples]
    if submission.template or not ways:
        ways.insert(0, (submission.template, None))
    for template, example in ways[:_MOST_EXAMPLES_TRIED]:
        try:
            checked = check_domain(
                submission.domain, template, example=example, time_limit=deadline - time.monotonic()
            )
        except SokobanError as error:
            checked = DomainCheck("unreadable", str(error))
        if checked.verdict in ("passed", "differs"):
            return Marking(submission, checked)
        unsettled.append(checked)
        if checked.verdict == "unfinished":
            break
    return Marking(submission, min(unsettled, key=lambda each: each.verdict == "unreadable"))


def mark_all(
    submissions: Iterable[Submission], seconds: float, jobs: int, deliver: Callable[[Marking], None]
) -> None:
    """Check `jobs` submissions at once, and deliver the verdicts in order."""

    def work(submission: Submission, cancel: threading.Event) -> Marking:
        with stopping_when(cancel.is_set):  # that is no verdict, and replaces no earlier one
            return mark(submission, seconds)

    parallel(work, submissions, jobs, deliver, in_order=True)


def _unlikeness(domain: Path, file: Path) -> int:
    """Return a key that puts first the files whose names begin as the domain's does."""
    return -len(os.path.commonprefix([domain.name, file.name]))  # noqa: RUF071 - these are names


def _files_by_folder(root: Path) -> Iterator[tuple[Path, list[Path]]]:
    for directory, folders, names in os.walk(root):
        folders[:] = sorted(filter(_counts, folders))
        files = (Path(directory, name) for name in sorted(filter(_counts, names)))
        yield Path(directory), [file for file in files if file.is_file()]


def _counts(name: str) -> bool:
    """Return whether a file is the student's work, and not something that a tool left behind."""
    return not name.startswith((".", "__MACOSX"))


def _kind(file: Path) -> str | None:
    """Tell a domain, a problem and a template apart by their content, or else by their name."""
    if file.suffix.lower() in _TEMPLATE_SUFFIXES:
        return "template"
    if ".pddl" not in file.name.lower() and file.suffix.lower() not in (".txt", ""):
        return None
    try:
        with file.open("rb") as opened:
            text = re.sub(";.*", "", decode(opened.read(_BYTES_TO_TELL)).lower())
    except (OSError, SokobanError):
        text = ""  # the check will say why
    if found := re.match(r"\W*define\W*(domain|problem)", text):
        return found[1]
    if file.suffix.lower() != ".pddl":
        return None
    return "domain" if "domain" in file.name.lower() or ":action" in text else "problem"
