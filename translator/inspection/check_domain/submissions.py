"""Sorts the files of a download into students' submissions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .download import File, of_kind

_MOODLE = re.compile(r"(?P<name>.+?)(?P<late>)_(?P<id>\d+)_assignsubmission_.*")
_CANVAS = re.compile(r"(?i)(?P<name>.+?)(?P<late>_late)?_(?P<id>\d+)_(\d+_.+|(text|link)\.html)")
_SAYS_NOTHING = r"\(\d+\)|\.\w+$|domain|problem"
_NO_STUDENT = re.compile(r"(?i)(domain|problem|instance|level|map|test|plan|solution|pddl|src)s?")


class Submission(NamedTuple):
    """One student's files. A learning platform also gives the student's name and ID."""

    name: str
    files: Sequence[File]
    student: str = ""
    student_id: str = ""
    is_late: bool = False


def submissions_in(files: Sequence[File], name: str, depth: int = 0) -> Iterator[Submission | File]:
    """Yield each student's submission in a folder of this name, and the files that are nobody's."""
    entries = defaultdict(list)
    for file in files:
        entries[file.parts[depth]].append(file)
    students, loose, is_alone = defaultdict(list), [], depth == 0 and len(entries) == 1
    named = _named_by_a_platform(files, depth)
    for entry, own in entries.items():
        path = "/".join(own[0].parts[: depth + 1])
        is_folder = len(own[0].parts) > depth + 1 or entry.lower().endswith(".zip")
        if entry in named:
            students[named[entry]["name"], named[entry]["id"]].append(entry)
        elif not is_folder or (_NO_STUDENT.fullmatch(entry) and not _is_a_class(own, depth + 1)):
            loose += own
        elif _is_a_class(own, depth + 1) or (is_alone and of_kind(own, "domain")[1:]):
            yield from submissions_in(own, path, depth + 1)
        else:
            yield Submission(re.sub(r"(?i)\.zip$", "", path), own)
    for (student, number), names in students.items():
        own, is_late = [f for n in names for f in entries[n]], any(named[n]["late"] for n in names)
        yield Submission(f"{student} ({number})", own, student, number, is_late)
    # Nothing says whose these files are, so each domain among them is a submission.
    domains, taken = of_kind(loose, "domain"), set()
    for domain in domains:
        taken.update(own := [domain, *belonging(domain, domains, loose, is_shared=False)])
        yield Submission("/".join(domain.parts) if domains[1:] else name, own)
    for file in (each for each in loose if each not in taken and each.parts[-1]):
        is_a_students = domains and file.kind == "problem"
        yield Submission("/".join(file.parts), [file]) if is_a_students else file


def belonging(
    domain: File, domains: Sequence[File], files: Sequence[File], *, is_shared: bool = True
) -> list[File]:
    """Return the files that go with one of several domains, since they fit no other better.

    Unless they are shared, those that fit all alike go only with a domain that has no others.
    """
    for fit in (_fit, likeness):  # a domain may have another name than its problems give
        own, common = list[File](), list[File]()
        for file in (each for each in files if each.kind != "domain"):
            fits = [fit(each, file) for each in domains]
            if fit(domain, file) == max(fits):
                (common if min(fits) == max(fits) else own).append(file)
        if of_kind(own + common, "problem"):
            break
    return own if of_kind(own, "problem") and not is_shared else sorted(own + common)


def likeness(one: File, other: File) -> int:
    """Return how many words two files' paths share. A copy's number, as in (1), is no word."""
    first, second = (
        set(re.findall(r"[^\W_]+", re.sub(_SAYS_NOTHING, " ", "/".join(each.parts).lower())))
        for each in (one, other)
    )
    return len(first & second)


def _fit(domain: File, file: File) -> int:
    names = (re.search(r"\(\s*:?domain\s+([^\s()]+)", each.text.lower()) for each in (domain, file))
    first, second = (found and found[1] for found in names)
    return 2 * likeness(domain, file) + (first == second)


def _named_by_a_platform(files: Sequence[File], depth: int) -> dict[str, re.Match[str]]:
    """Return the entries of a folder that Moodle or Canvas has named after a student."""
    entries = {file.parts[depth] for file in files if file.parts[depth:]}
    # A student's own problem may be called p_1_2_easy.pddl, so the domains' names decide.
    telling = {file.parts[depth] for file in files if file.kind == "domain"} or entries
    is_canvas = 2 * sum(map(bool, map(_CANVAS.fullmatch, telling))) >= len(telling)
    found = (_MOODLE.fullmatch(e) or (_CANVAS.fullmatch(e) if is_canvas else None) for e in entries)
    return {each[0]: each for each in found if each}


def _is_a_class(files: Sequence[File], depth: int) -> bool:
    """Return whether a folder holds several students' work, or just wraps a folder that does."""
    files = [file for file in files if file.parts[depth:]]
    holders = {f.parts[depth] for f in files if f.kind == "domain" and f.parts[depth + 1 :]}
    if len(holders) > 1 or _named_by_a_platform(files, depth):
        return True
    return bool(holders) and _is_a_class([f for f in files if f.parts[depth] in holders], depth + 1)
