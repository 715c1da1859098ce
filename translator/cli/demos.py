"""Write the planner's episodes as a Minari dataset, with the moves left to go at each step.

Levels that are not solved are named, and left out. The exit status is then 1.

examples:
  sokoban-pddl demos --dataset sokoban/course-v0 --out datasets
  sokoban-pddl demos --levels levels.xsb --config auto --dataset sokoban/mine-v0
  sokoban-pddl demos --count 2000 --test-share 0.2
"""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from ..errors import UsageError
from ..solving.batch import Answer, solve_collection
from ..support.text import count_of
from . import argtypes, format_result, options
from .progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_level_set(parser)
    options.add_config(parser, "optimal")
    options.add_limits(parser)
    options.add_jobs(parser)
    parser.add_argument(
        "--dataset",
        default="sokoban/demos-v0",
        metavar="ID",
        help="its Minari ID (default: %(default)s)",
    )
    parser.add_argument(
        "--test-share",
        type=argtypes.share,
        metavar="0.2",
        help="hold out this share of the levels, and write NAME-train-vN and NAME-test-vN",
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="the folder that holds the datasets (default: Minari's own)",
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    from ..env import datasets, demos  # gymnasium is slow to import

    preset, entries = options.chosen_preset(args, default="optimal"), options.chosen_entries(args)
    name, _, version = args.dataset.rpartition("-v")
    ids = [f"{name}-{part}-v{version}" for part in ("train", "test")]
    ids = ids if args.test_share and name else [args.dataset]
    root, *_ = [datasets.reserve(dataset_id, args.out) for dataset_id in ids]
    found: list[demos.Demonstration] = []
    with progress_bar(len(entries), always=False) as bar:

        def deliver(answer: Answer) -> None:
            entry, level, result = answer
            if level and result.solution:
                found.append(demos.Demonstration(entry.number, level, result))
            else:
                bar.write(f"Left out {format_result.briefly(entry, result)}", sys.stderr)
            bar.update()

        solve_collection(entries, preset, deliver, jobs=args.jobs)
    if not found:
        raise UsageError("no level gave an episode, so no dataset was written")
    parts = demos.split(found, args.test_share, args.seed) if args.test_share else [found]
    sets = dict(zip(ids, parts, strict=True))
    settings = preset.name, preset.max_moves
    datasets.write(root, {id_: partial(demos.create, id_, sets[id_], *settings) for id_ in ids})
    for dataset_id, part in sets.items():
        steps = count_of(sum(len(demo.result.actions) for demo in part), "step")
        print(f"Wrote {count_of(len(part), 'episode')} with {steps} to {root / dataset_id}")
    if repeated := demos.repeats(found):
        print(
            f"Repeated levels: {repeated} of the {len(found)}, counting turned and mirrored ones. "
            "--test-share keeps a level and its repeats on one side."
        )
    if args.out:
        print(f"To load it, set MINARI_DATASETS_PATH={args.out.absolute()}")
    return 0 if len(found) == len(entries) else 1
