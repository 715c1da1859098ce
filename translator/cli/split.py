"""Divide a level file into a training and a test file that have no level in common.

A turned or mirrored copy counts as the same level. Titles, notes and solutions go along.

examples:
  sokoban-pddl split levels.xsb --test-share 0.2
  sokoban-pddl split solved.sok --test-share 0.1 --seed 1 --out data/set.sok
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import FileError
from ..formats.store import Store
from ..game.distinct import split
from ..support.text import count_of
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_file(parser, many=True)
    options.add_test_share(parser, "NAME-train and NAME-test", required=True)
    options.add_seed(parser)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="the NAME, with a suffix (default: FILE's, .sok)"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    entries = options.chosen_entries(args)
    name = args.out or Path(f"{Path(args.file).absolute().stem.strip('-') or 'levels'}.sok")
    parts = split(entries, [entry.level() for entry in entries], args.test_share, args.seed)
    files = options.split_files(name)
    if taken := [file for file in files if file.exists()]:
        raise FileError(f"{taken[0]} exists already; remove it, or choose another --out")
    for file, (*others, last) in zip(files, parts, strict=True):
        store = Store(file)
        store.put(last, last.level(), None, earlier=others)
        print(f"Wrote {count_of(store.level_count, 'level')} to {file}")
    return 0
