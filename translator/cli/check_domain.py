"""Compare a domain with the rules of the game, and show a difference and its repair.

It is for domains in which an action is one move. With --reference, the teacher's domain and
problems stand for the rules. A folder or a zip file holds a class, as Moodle or Canvas gives it, or
with a folder for each student.

The exit status is 0 if the whole check found no difference, 1 for a difference or an unfinished
check, and 2 if the files are not understood or the check is inconclusive. For a class it is 0 if
all pass and every plan is valid, and else 1.

examples:
  sokoban-pddl check-domain domain.pddl --example problem.pddl
  sokoban-pddl check-domain domain.pddl --example problem.pddl --write-template mine.jinja
  sokoban-pddl check-domain domain.pddl --example problem.pddl --write-repair mended.pddl
  sokoban-pddl check-domain my-copy-of-step.pddl
  sokoban-pddl check-domain submissions --out marks
  sokoban-pddl check-domain download.zip --reference assignment --out marks
"""

import json
import logging
import re
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path

from ..config.domains import MOST_EXAMPLE_BYTES, domain_file
from ..errors import FileError, PddlError, SokobanError, UsageError
from ..inspection.check_domain.assignment import Assignment
from ..inspection.check_domain.check import DEFAULT_SECONDS
from ..inspection.check_domain.download import File, files_of
from ..inspection.check_domain.marking import Marker, Marking
from ..inspection.check_domain.report import TABLE_NAME, Report
from ..inspection.check_domain.submissions import Submission, submissions_in
from ..solving.portfolio import available_cores
from ..support.disk import MAX_SMALL_FILE_BYTES, read_small_file, refuse_if_input, write_whole
from ..support.text import (
    count_of,
    decode,
    decode_exactly,
    encode_exactly,
    one_line,
    with_plain_spacing,
)
from . import argtypes, options
from .parser import no_effect, warn
from .progress import progress_bar

_Keep = Callable[[Marking], None]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="DOMAIN.pddl|FOLDER|ZIP", help="what to check"
    )
    parser.add_argument(
        "--reference", type=Path, metavar="FOLDER", help="the teacher's domain and problems"
    )
    options.add_template(parser)
    parser.add_argument(
        "--write-template",
        type=Path,
        metavar="FILE",
        help="save what --example taught, as a template",
    )
    parser.add_argument(
        "--write-repair",
        type=Path,
        metavar="FILE",
        help="save the mended domain, if a repair is found",
    )
    parser.add_argument(
        "--time-limit",
        type=argtypes.seconds,
        default=DEFAULT_SECONDS,
        metavar="S",
        help=f"the seconds after which a check is unfinished (default: {DEFAULT_SECONDS:.0f})",
    )
    parser.add_argument(
        "--jobs",
        type=argtypes.count,
        metavar="N",
        help="how many to check at once (default: one for each core)",
    )
    options.add_json(parser, "each submission")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write a table of the verdicts, and a page for each"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    is_single = len(args.paths) == 1 and not _is_a_class(args.paths[0])
    if args.write_template and not (is_single and args.example):
        raise UsageError("--write-template goes with one domain and its --example")
    if args.write_repair and not (is_single and args.paths[0].is_file()):
        raise UsageError("--write-repair goes with one domain's file")
    named = ((args.example, "problem"), (args.problem_template, "template"))
    defaults = [_given(Path(name), kind) for name, kind in named if name]
    submissions = _submissions(args, defaults)
    if len(submissions) == 1:
        no_effect(args, "on one domain", "--jobs")
    marker = Marker(args.time_limit, args.reference and Assignment(args.reference), defaults)
    keep = Report(args.out).add if args.out else lambda _: None
    logging.disable(logging.WARNING)  # the warnings are part of each verdict
    try:
        if is_single:
            markings = [_check_one(args, marker.mark(submissions[0]), keep)]
        else:
            markings = _check_all(args, marker, submissions, keep)
    finally:
        logging.disable(logging.NOTSET)
    if args.out:
        pages = count_of(len(markings), "page")
        print(f"Wrote {TABLE_NAME} and {pages} to {args.out}", file=sys.stderr)
    if is_single and markings[0].check.verdict == "unreadable":
        raise PddlError(markings[0].check.summary)
    if is_single and markings[0].check.verdict == "inconclusive":
        return 2
    return 0 if all(m.check.passed and not any(p.fault for p in m.plans) for m in markings) else 1


def _is_a_class(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip"


def _given(path: Path, kind: str) -> File:
    """Return a file whose role the user has named. If it cannot be read, the verdict says so."""
    try:
        if kind == "domain":
            text, source = domain_file(path)
            return File((path.name,), source, kind, text)
        limit = MOST_EXAMPLE_BYTES if kind == "problem" else MAX_SMALL_FILE_BYTES
        return File((path.name,), str(path), kind, read_small_file(path, limit))
    except SokobanError as error:
        return File((path.name,), str(path), kind, fault=str(error))


def _submissions(args: Namespace, defaults: list[File]) -> list[Submission]:
    submissions = []
    for path in args.paths:
        if not _is_a_class(path):
            submissions.append(Submission(path.stem, [_given(path, "domain")]))
            continue
        for file in defaults:
            file.read()  # a mistyped name is the teacher's slip, and no verdict on a student
        files = files_of(path, args.out)
        found = list(submissions_in(files, path.resolve().stem))
        if not any(isinstance(each, Submission) for each in found):
            raise FileError(f"{path}: there is no PDDL domain in it, and no student's folder")
        for each in found:
            if isinstance(each, Submission):
                submissions.append(each)
            else:
                warn(f"not used, since it is no student's: {one_line(each.fault or each.source)}")
    return submissions


def _check_one(args: Namespace, marking: Marking, keep: _Keep) -> Marking:
    keep(marking)
    check = marking.check
    for warning in check.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if args.json:
        print(json.dumps(marking.as_dict()))
    elif check.verdict != "unreadable":
        print(check)
    if args.write_template and check.verdict != "unreadable":
        _save(args.write_template, check.template.encode(), "no template was learned")
    if args.write_repair and check.verdict != "unreadable":
        mended = check.mended_domain and _in_the_form_of(args.paths[0], check.mended_domain)
        _save(args.write_repair, mended or b"", "there is no repair of the domain")
    return marking


def _save(file: Path, content: bytes, why_empty: str) -> None:
    if not content:
        print(f"warning: {file} is not written, since {why_empty}", file=sys.stderr)
        return
    refuse_if_input(file)
    if file.is_file() and read_small_file(file) != with_plain_spacing(decode(content)):
        raise FileError(
            f"{file} holds something else, which may have been mended by hand; remove it, or "
            "choose another name"
        )
    write_whole(file, content)
    print(f"Wrote {file}", file=sys.stderr)


def _in_the_form_of(original: Path, mended: str) -> bytes:
    """Return a mended text with the original's encoding and line ends."""
    data = original.read_bytes()
    text, codec = decode_exactly(data)
    mark = text[: text.startswith("\N{BYTE ORDER MARK}")]
    *exact, last = re.split(r"(\r+\n?|\n)", text.removeprefix(mark))
    plain, new = with_plain_spacing(decode(data)).split("\n"), mended.split("\n")
    own, line_end, lines = [*exact[::2], last], exact[1] if exact else "\n", list[str]()
    for change, start, end, new_start, new_end in SequenceMatcher(None, plain, new).get_opcodes():
        lines += own[start:end] if change == "equal" else new[new_start:new_end]
    return encode_exactly(mark + line_end.join(lines), codec)


def _check_all(
    args: Namespace, marker: Marker, submissions: list[Submission], keep: _Keep
) -> list[Marking]:
    markings, width = [], max(len(one_line(each.name, 40)) for each in submissions)

    def deliver(marking: Marking) -> None:
        markings.append(marking)
        keep(marking)
        name, summary = one_line(marking.submission.name, 40), one_line(marking.check.summary, 400)
        line = f"{name:{width}}  {marking.check.verdict:12}  {summary}"
        notes = *marking.plans, *(f"not used: {file}" for file in marking.unused)
        line += "".join(f"\n{'':{width}}  {one_line(str(note), 400)}" for note in notes)
        with bar.external_write_mode():
            print(json.dumps(marking.as_dict()) if args.json else line, flush=True)
        bar.update()

    with progress_bar(len(submissions), unit="submission") as bar:
        jobs = min(args.jobs or available_cores(), available_cores())
        marker.mark_all(submissions, jobs, deliver)
    counts = Counter(each.check.verdict for each in markings).most_common()
    total = ", ".join(f"{count} {verdict}" for verdict, count in counts)
    if invalid := sum(bool(plan.fault) for each in markings for plan in each.plans):
        total += f"; {count_of(invalid, 'invalid plan')}"
    print(
        f"{count_of(len(markings), 'submission')}: {total}",
        file=sys.stderr if args.json else sys.stdout,
    )
    return markings
