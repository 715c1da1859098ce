"""Rebuild a comparison's table, CSV and web page from DIR/runs.jsonl alone.

examples:
  sokoban-pddl report runs/first
  sokoban-pddl report runs/first --pair course optimal
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..experiments import records, report, spreadsheet
from ..experiments.summary import Summary
from ..support.text import count_of
from .terminal import table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="what evaluate was given as --out")
    parser.add_argument(
        "--pair", nargs=2, metavar="CONFIG", help="for the scatter plot (default: the first two)"
    )


def run(args: Namespace) -> int:
    folder = args.folder.parent if args.folder.name == records.FILE_NAME else args.folder
    show(folder, args.pair)
    return 0


def show(folder: Path, pair: tuple[str, str] | None = None) -> None:
    summary, without_plots = report.write(folder, pair)
    _print(summary)
    print(f"\nWrote {folder / report.FILE_NAME} and {folder / spreadsheet.FILE_NAME}")
    if without_plots:
        print(without_plots, file=sys.stderr)


def show_tables(folder: Path) -> None:
    _print(Summary(records.read(folder)))


def _print(summary: Summary) -> None:
    for rows in summary.coverage():
        print(table(rows, text_columns=0), end="\n\n")
    if summary.misses:
        print(table(summary.causes()), end="\n\n")
    print(table(summary.overview()))
    common = count_of(len(summary.solved_by_all()), "level")
    print(f"The mean is over the {common} that all solved; best is the shortest plan of any.")
