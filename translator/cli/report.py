"""Rebuild a comparison's tables, CSV and web page from DIR/runs.jsonl alone.

examples:
  sokoban-pddl report runs/first
  sokoban-pddl report runs/first --format latex
  sokoban-pddl report runs/first --pair course optimal
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..experiments import records, report, spreadsheet


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="what evaluate was given as --out")
    parser.add_argument(
        "--pair", nargs=2, metavar="CONFIG", help="for the scatter plot (default: every pair)"
    )
    add_format(parser)


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=report.FORMATS, default="text", help="of the tables that are printed"
    )


def run(args: Namespace) -> int:
    folder = args.folder.parent if args.folder.name == records.FILE_NAME else args.folder
    show(folder, args.format, args.pair)
    return 0


def show(folder: Path, form: str = "text", pair: tuple[str, str] | None = None) -> None:
    summary, without_plots = report.write(folder, pair)
    print(report.tables_as(form, summary))
    wrote = f"Wrote {folder / report.FILE_NAME} and {folder / spreadsheet.FILE_NAME}"
    print(
        f"\n{wrote}, with {' and '.join(report.TABLE_FILES)}",
        file=sys.stdout if form == "text" else sys.stderr,
    )
    if without_plots:
        print(without_plots, file=sys.stderr)
