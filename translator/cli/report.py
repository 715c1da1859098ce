"""Rebuild a comparison's tables, CSV and web page from DIR/runs.jsonl alone.

If DIR holds a study of the command tune, list its trials.

examples:
  sokoban-pddl report runs/first
  sokoban-pddl report runs/first --format latex
  sokoban-pddl report runs/first --pair course optimal
  sokoban-pddl report runs/first runs/second --out runs/both
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from ..errors import UsageError
from ..experiments import records, report, study
from ..experiments.merge import merge
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "folders", nargs="+", type=Path, metavar="DIR", help="the folders of one or more runs"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="a new folder, into which the runs are merged"
    )
    parser.add_argument(
        "--pair",
        nargs=2,
        metavar="CONFIG",
        help="the two configurations of the scatter plot (default: every pair)",
    )
    add_format(parser)


def add_format(parser: ArgumentParser) -> None:
    """Add --format and --json, of which at most one may be given."""
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--format", choices=report.FORMATS, default="text", help="the format of the printed tables"
    )
    options.add_json(either, "each record, in place of the tables")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    folders = [each.parent if each.name == records.FILE_NAME else each for each in args.folders]
    if args.out:
        merge(folders, args.out)
    elif folders[1:]:
        raise UsageError("several runs are merged into a new folder; name it with --out")
    elif (folders[0] / study.STUDY_FILE).exists() and not (folders[0] / records.FILE_NAME).exists():
        _show_study(folders[0], args)
        return 0
    show(args.out or folders[0], args, args.pair)
    return 0


def print_records(found: Iterable[records.Record]) -> None:
    """Print a line of JSON for each record."""
    for record in found:
        print(json.dumps(record), flush=True)


def show(folder: Path, args: Namespace, pair: tuple[str, str] | None = None) -> None:
    """Write a folder's report, and print its tables or its records, as the options ask."""
    summary, without_plots = report.write(folder, pair)
    if args.json:
        print_records(records.read(folder))
    else:
        print(report.tables_as(args.format, summary))
    wrote = f"Wrote {folder / report.FILE_NAME} and {folder / report.CSV_FILE}"
    print(
        f"\n{wrote}, with {' and '.join(report.TABLE_FILES)}",
        file=sys.stdout if args.format == "text" and not args.json else sys.stderr,
    )
    if without_plots:
        print(without_plots, file=sys.stderr)


def _show_study(folder: Path, args: Namespace) -> None:
    trials = study.trials_of(folder)
    if args.json:
        print_records(trials)
        return
    rows: list[list[object]] = [["Trial", "Choices", "Cost, against the start"]]
    for trial in trials:
        choices = ", ".join(f"{name}={value}" for name, value in trial["choices"].items())
        rows.append(
            [trial["trial"], choices, f"{trial['cost']:.2f}" if trial["cost"] else "cut off"]
        )
    print(report.FORMATS[args.format](rows, 2))
