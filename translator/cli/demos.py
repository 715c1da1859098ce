"""Write the planner's episodes as a Minari dataset or as arrays, with the moves left at each step.

Levels that are not solved are named, and left out. The exit status is then 1.

examples:
  sokoban-pddl demos --dataset sokoban/course-v0 --out datasets
  sokoban-pddl demos --levels levels.xsb --config auto --dataset sokoban/mine-v0
  sokoban-pddl demos --count 2000 --test-share 0.2
  sokoban-pddl demos --levels solved.sok --npz labels.npz --jobs 2
"""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..config.load import optimal_preset
from ..config.model import Preset
from ..errors import UsageError
from ..formats.levels.entry import Entry
from ..solving.batch import Answer, solve_collection
from ..support.stopping import uninterrupted
from ..support.text import count_of
from . import argtypes, format_result, options
from .parser import no_effect
from .progress import progress_bar

if TYPE_CHECKING:
    from ..env.demos import Demonstration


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
    parser.add_argument(
        "--observation",
        choices=("grid", "planes"),
        help="what the dataset shows of each state (default: grid, which can hide targets)",
    )
    parser.add_argument(
        "--npz", type=Path, metavar="FILE", help="write arrays of planes and labels, not a dataset"
    )
    parser.add_argument(
        "--replan", action="store_true", help="with --npz: do not use the file's stored solutions"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    preset, entries = options.chosen_preset(args, optimal_preset), options.chosen_entries(args)
    if args.file and not args.test_share:
        no_effect(args, "with a level file, unless --test-share splits it", "--seed")
    if args.npz:
        no_effect(args, "with --npz", "--dataset", "--out")
    else:
        no_effect(args, "without --npz: a dataset is always planned afresh", "--replan")
    write = _write_arrays if args.npz else _write_datasets
    return 0 if write(args, preset, entries) == len(entries) else 1


def _solve(entries: list[Entry], preset: Preset, jobs: int, found: list["Demonstration"]) -> None:
    """Add a demonstration to `found` for each level as soon as it is solved."""
    from ..env.demos import Demonstration  # gymnasium is slow to import

    with progress_bar(len(entries), always=False) as bar:

        def deliver(answer: Answer) -> None:
            entry, level, result = answer
            if level and result.solution:
                found.append(Demonstration(entry.number, level, result))
            else:
                bar.write(f"Left out {format_result.briefly(entry, result)}", sys.stderr)
            bar.update()

        if entries:
            solve_collection(entries, preset, deliver, jobs=jobs)
    if not found:
        raise UsageError("no level gave an episode, so nothing was written")


def _write_arrays(args: Namespace, preset: Preset, entries: list[Entry]) -> int:
    """Add the levels that the .npz file lacks, and return how many of the entries it has."""
    from ..env import demos, labels

    if args.test_share or args.observation == "grid":
        raise UsageError("--npz is one file of planes, whose array `level` serves to split it")
    found = labels.resumed(args.npz, entries)
    if found:
        print(f"Going on from the {count_of(len(found), 'level')} in {args.npz}", file=sys.stderr)
    if not args.replan:
        lacking = _lacking(entries, found)
        found += filter(None, (demos.stored_demonstration(e, preset.max_moves) for e in lacking))
    try:
        _solve(_lacking(entries, found), preset, args.jobs, found)
    finally:
        if found:
            with uninterrupted():
                labels.write(args.npz, found)
                moves = count_of(sum(len(demo.result.actions) for demo in found), "move")
                print(f"Wrote {count_of(len(found), 'level')} with {moves} to {args.npz}")
    return len(entries) - len(_lacking(entries, found))


def _lacking(entries: list[Entry], found: list["Demonstration"]) -> list[Entry]:
    numbers = {demo.number for demo in found}
    return [entry for entry in entries if entry.number not in numbers]


def _write_datasets(args: Namespace, preset: Preset, entries: list[Entry]) -> int:
    """Write the Minari dataset, or its two parts, and return the number of episodes."""
    from ..env import datasets, demos

    name, _, version = args.dataset.rpartition("-v")
    ids = [f"{name}-{part}-v{version}" for part in ("train", "test")]
    ids = ids if args.test_share and name else [args.dataset]
    root, *_ = [datasets.reserve(dataset_id, args.out) for dataset_id in ids]
    found: list[demos.Demonstration] = []
    _solve(entries, preset, args.jobs, found)
    parts = demos.split(found, args.test_share, args.seed) if args.test_share else [found]
    sets = dict(zip(ids, parts, strict=True))
    settings = preset.name, preset.max_moves, args.observation or "grid"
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
    return len(found)
