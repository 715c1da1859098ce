"""Declares --answers, and scores files of answers for the commands that take them."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from ..errors import UsageError
from ..experiments.answer_files import placed, read_rows
from ..experiments.answer_scoring import AnswerSheet
from ..experiments.answer_table import by_optimum
from ..experiments.coverage import misses_by_cause
from ..experiments.records import Record
from ..experiments.runner import Experiment, local_workers
from ..experiments.summary import Summary
from ..solving.result import Status
from ..support import tables
from ..support.text import count_of
from . import options
from .progress import progress_bar

_KEYS = (
    *("file", "line", "model", "level", "valid", "status", "message", "step", "steps", "blocked"),
    *("moves", "pushes", "fewest_moves", "solution"),
)


def add_arguments(parser: ArgumentParser) -> None:
    """Add --answers, which may be repeated."""
    parser.add_argument(
        "--answers",
        action="append",
        default=[],
        metavar="FILE",
        help="JSON Lines or CSV, with an answer and a board or a level's number in each row",
    )


def added_to(experiment: Experiment, args: Namespace) -> Experiment:
    """Return the experiment with a column for each model, and with the levels that those need."""
    if args.own_rules:
        raise UsageError(
            "answers are played by Sokoban's rules, so --own-rules does not go with them"
        )
    rows = [row for file in dict.fromkeys(args.answers) for row in read_rows(file)]
    numbered = next((row for row in rows if row.board is None), None)
    if numbered and len(set(experiment.collections.values())) > 1:
        raise UsageError(
            f"{numbered.source}: line {numbered.line} has only a level's number, which is "
            "ambiguous with several level files; give its board"
        )
    given, is_selection = experiment.entries, bool(args.level and experiment.entries)
    entries, by_model = placed(rows, given, args.symbols, is_selection=is_selection)
    if not by_model:
        raise UsageError("no answer is for the levels that were chosen")
    taken, numbers = {each.name for each in experiment.presets}, {e.number for e in given}
    sheets = [
        AnswerSheet(
            f"{name} (answers)" if name in taken else name, own, frozenset(numbers - own.keys())
        )
        for name, own in by_model.items()
    ]
    source = experiment.source or ", ".join(dict.fromkeys(args.answers))
    return replace(experiment, entries=entries, sheets=sheets, source=source)


def validate(args: Namespace) -> int:
    """Print a verdict for each row, and then a table by model. Return the exit status."""
    levels = options.chosen_entries(args) if args.file else []
    experiment = added_to(Experiment(levels, [], None, args.time_limit, jobs=args.jobs), args)
    sheets = {each.name: replace(each, unanswered=frozenset()) for each in experiment.sheets}
    experiment = replace(experiment, sheets=list(sheets.values()))
    with progress_bar(experiment.trial_count, always=False) as bar:
        found = list(experiment.run(local_workers(1), None, lambda done: bar.update(done - bar.n)))
    summary, files = Summary(found), list(dict.fromkeys(each["file"] for each in found))
    numbers = {entry.level_if_valid(): entry.number for entry in reversed(levels)}
    entries = {entry.number: entry for entry in experiment.entries}
    for record in sorted(found, key=lambda each: (files.index(each["file"]), each["line"])):
        row = sheets[record["config"]].rows[record["level"]]
        level = entries[record["level"]].level_if_valid() if row.board else None
        number = (level and numbers.get(level)) or row.level
        verdict = record | {
            "model": row.model,
            "level": number,
            "valid": record["status"] == Status.SOLVED,
        }
        verdict.setdefault("message", _win_in_words(record))
        print(json.dumps({key: verdict.get(key) for key in _KEYS}) if args.json else _line(verdict))
    valid = sum(map(len, summary.wins.values()))
    if not args.json:
        print(f"\n{tables.text(by_optimum(summary))}\n")
        if summary.misses:
            print(f"{tables.text(misses_by_cause(summary))}\n")
    print(
        f"{valid} of {count_of(len(found), 'answer')} valid",
        file=sys.stderr if args.json else sys.stdout,
    )
    return 0 if valid == len(found) else 1


def _win_in_words(record: Record) -> str:
    fewest = record.get("fewest_moves")
    known = "" if fewest is None else f", where the fewest are {fewest}"
    return f"it wins in {count_of(record['moves'] or 0, 'move')}{known}"


def _line(verdict: Record) -> str:
    blocked = f" ({count_of(verdict['blocked'], 'blocked move')})" if verdict.get("blocked") else ""
    word = "valid" if verdict["valid"] else verdict["status"]
    return f"{verdict['file']}, line {verdict['line']}: {word}: {verdict['message']}{blocked}"
