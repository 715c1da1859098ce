"""Write the planner's episodes as a Minari dataset, with the moves left to go at each step.

Levels that are not solved are named, and left out. The exit status is then 1.

examples:
  sokoban-pddl demos --dataset sokoban/course-v0 --out datasets
  sokoban-pddl demos --levels levels.xsb --config auto --dataset sokoban/mine-v0
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import UsageError
from ..formats.entry import Entry
from ..game.level import Level
from ..solving.batch import parallel, share_cores, solve_entry
from ..solving.check import get_ready
from ..solving.result import Result
from ..solving.solver import Controls
from ..support.text import count_of
from . import describe, options
from .terminal import progress


def add_arguments(parser: ArgumentParser) -> None:
    options.add_level_set(parser)
    options.add_config(parser, "optimal")
    options.add_limits(parser)
    options.add_jobs(parser)
    parser.add_argument(
        "--dataset", default="sokoban/demos-v0", metavar="ID", help="(default: %(default)s)"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the root of datasets (default: Minari's own)"
    )


def run(args: Namespace) -> int:
    from ..env import demos  # gymnasium is slow to import

    preset, entries = options.preset(args, default="optimal"), options.entries(args)
    folder = demos.reserve(args.dataset, args.out)
    jobs, cores = share_cores(args.jobs)
    get_ready(preset, jobs, cores)
    found: list[demos.Demonstration] = []
    with progress(len(entries), always=False) as bar:

        def deliver(answer: tuple[Entry, Level | None, Result]) -> None:
            entry, level, result = answer
            if level and result.solution:
                found.append(demos.Demonstration(entry.number, level, result))
            else:
                bar.write(f"Left out {describe.briefly(entry, result)}", sys.stderr)
            bar.update()

        parallel(
            lambda e, cancel: (e, *solve_entry(e, preset, Controls(cores, cancel=cancel))),
            entries,
            jobs,
            deliver,
            in_order=True,
        )
    if not found:
        raise UsageError("no level gave an episode, so no dataset was written")
    dataset = demos.write(args.dataset, found, preset.name, preset.max_moves)
    steps = count_of(dataset.total_steps, "step")
    print(f"Wrote {count_of(len(found), 'episode')} with {steps} to {folder}")
    if args.out:
        print(f"To load it, set MINARI_DATASETS_PATH={args.out.absolute()}")
    return 0 if len(found) == len(entries) else 1
