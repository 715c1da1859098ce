"""Rebuild a comparison's tables, CSV and web page from DIR/runs.jsonl alone.

examples:
  sokoban-pddl report runs/first
  sokoban-pddl report runs/first --format latex
  sokoban-pddl report runs/first --pair course optimal
  sokoban-pddl report runs/first runs/second --out runs/both
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import UsageError
from ..experiments import records, report
from ..experiments.merge import merge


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
    """Add --format."""
    parser.add_argument(
        "--format", choices=report.FORMATS, default="text", help="the format of the printed tables"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    folders = [each.parent if each.name == records.FILE_NAME else each for each in args.folders]
    if args.out:
        merge(folders, args.out)
    elif folders[1:]:
        raise UsageError("several runs are merged into a new folder; name it with --out")
    show(args.out or folders[0], args.format, args.pair)
    return 0


def show(folder: Path, form: str = "text", pair: tuple[str, str] | None = None) -> None:
    """Write a folder's report, and print its tables."""
    summary, without_plots = report.write(folder, pair)
    print(report.tables_as(form, summary))
    wrote = f"Wrote {folder / report.FILE_NAME} and {folder / report.CSV_FILE}"
    print(
        f"\n{wrote}, with {' and '.join(report.TABLE_FILES)}",
        file=sys.stdout if form == "text" else sys.stderr,
    )
    if without_plots:
        print(without_plots, file=sys.stderr)
