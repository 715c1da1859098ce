"""Write the PDDL that the planner is given.

One level in one domain gives DIR/domain.pddl and DIR/problem.pddl. Several levels give
numbered problems, and a preset with several domains gives a folder for each.

examples:
  sokoban-pddl export levels.xsb --level 1 --out pddl-out
  sokoban-pddl export levels.xsb --level 1 --no-pruning --out unpruned
  sokoban-pddl export levels.xsb --domain push --out pushes
  sokoban-pddl export easy.xsb hard.xsb --suite --domain ipc --out benchmarks
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..config.load import optimal_preset
from ..errors import LevelError, UsageError
from ..solving.export import export
from ..support.text import count_of
from ..user_pddl.problem_file import task_of
from ..user_pddl.task_solving import in_domain
from . import argtypes, options
from .parser import no_effect

_NOT_LEVELS = "these are problems of that domain already, and export writes problems for levels"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_files(parser)
    options.add_config(parser, "optimal, which uses the step domain")
    options.add_domain(parser)
    parser.add_argument(
        "--suite", action="store_true", help="write a folder for each file, and an answer key"
    )
    parser.add_argument(
        "--time-limit",
        type=argtypes.seconds,
        metavar="S",
        help="the seconds for each problem of the suite's answer key (default: 10, and 30 in all)",
    )
    options.add_own_rules(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the folder to write"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""

    def warn(error: LevelError) -> None:
        print(f"invalid-level: {error}", file=sys.stderr)

    if args.suite:
        from ..experiments.suite import MANIFEST, export_suite  # slow to import

        if options.has_only_tasks(args):
            raise UsageError(_NOT_LEVELS)
        preset = options.chosen_preset(args, optimal_preset)
        collections = options.chosen_collections(args)
        counts, answers = export_suite(collections, preset, args.out, warn, args.time_limit)
        for folder, count in counts.items():
            print(f"Wrote domain.pddl and {count_of(count, 'problem')} to {folder}")
        if left := sum(not answer.is_optimal for answer in answers):
            unproved = f"The optimal cost of {count_of(left, 'problem')} was not found in the time"
            print(f"{unproved}; export again with a --time-limit to go on", file=sys.stderr)
        if lost := [answer.name for answer in answers if answer.is_optimal and answer.cost is None]:
            print(f"warning: these have no plan: {', '.join(lost)}", file=sys.stderr)
        print(f"Wrote {args.out / MANIFEST}, with the answer key")
        return 0 if sum(counts.values()) == sum(map(len, collections.values())) else 1
    no_effect(args, "without --suite", "--time-limit")
    args.file, *others = args.files or [None]
    if others:
        raise UsageError("several level files make a suite; add --suite")
    preset, entries = options.chosen_preset(args, optimal_preset), options.chosen_entries(args)
    if options.has_only_tasks(args):
        if entries[1:] or not (task := task_of(entries[0])):
            raise UsageError(_NOT_LEVELS)
        preset = in_domain(preset, task)
    folders, written = export(entries, preset, args.out, warn)
    for folder in folders:
        print(f"Wrote domain.pddl and {count_of(written, 'problem')} to {folder}")
    return 0 if written == len(entries) else 1
