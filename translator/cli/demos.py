"""Write the planner's episodes as a Minari dataset or as arrays, with the moves left at each step.

Levels that are not solved are named, and left out. The exit status is then 1.
A level that repeats an earlier one, even turned or mirrored, is written only once.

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
from ..game.distinct import SeenLevels, split
from ..solving.batch import Answer, solve_collection
from ..support.stopping import uninterrupted
from ..support.text import count_of
from . import format_result, options
from .parser import no_effect
from .progress import progress_bar

if TYPE_CHECKING:
    from ..env.demos import Demonstration

_NO_EPISODE = "no level gave an episode, so nothing was written"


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
    options.add_test_share(parser, "NAME-train and NAME-test")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="the folder that holds the datasets (default: Minari's own)",
    )
    parser.add_argument(
        "--observation",
        choices=("grid", "planes"),
        help="what the dataset shows of each state (default: planes; a grid can hide targets)",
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
    entries = _without_repeats(entries)
    return 0 if write(args, preset, entries) == len(entries) else 1


def _without_repeats(entries: list[Entry]) -> list[Entry]:
    seen = SeenLevels()
    kept = [entry for entry in entries if not (level := entry.level_if_valid()) or seen.add(level)]
    if repeated := len(entries) - len(kept):
        print(
            f"Repeated levels: {repeated} of the {len(entries)}, counting turned and mirrored "
            "ones. Each is written once."
        )
    return kept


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


def _write_arrays(args: Namespace, preset: Preset, entries: list[Entry]) -> int:
    """Add the levels that the .npz files lack, and return how many of the entries they have."""
    from ..env import demos, labels

    if args.observation == "grid":
        raise UsageError("--npz holds planes; only a Minari dataset can hold grids")
    boards = {entry.number: level for entry in entries if (level := entry.level_if_valid())}
    numbers, how = list(boards), (args.test_share, args.seed) if args.test_share else None
    sides = list(map(set, split(numbers, list(boards.values()), *how) if how else [numbers]))
    paths = options.split_files(args.npz) if how else [args.npz]
    files, seen = labels.LabelFiles(paths, preset, replan=args.replan, split=how), SeenLevels()
    stored = (demos.stored_demonstration(e, preset.max_moves) for e in entries if not args.replan)
    found = list(filter(None, stored))
    planned = {entry.number for entry in entries} - {demo.number for demo in found}
    for path, held in zip(paths, files.read(boards, planned), strict=True):
        if known := sum(seen.add(demo.level) for demo in held):
            print(f"Going on from the {count_of(known, 'level')} in {path}", file=sys.stderr)
    lacking = {n for n in planned if n not in boards or seen.add(boards[n])}
    try:
        _solve([entry for entry in entries if entry.number in lacking], preset, args.jobs, found)
    finally:
        with uninterrupted():
            parts = files.add([[demo for demo in found if demo.number in side] for side in sides])
            for path, part in zip(paths, parts, strict=True):
                if part:
                    moves = count_of(sum(len(demo.result.actions) for demo in part), "move")
                    print(f"Wrote {count_of(len(part), 'level')} with {moves} to {path}")
    if not any(parts):
        raise UsageError(_NO_EPISODE)
    return len(entries) - len(lacking - {demo.number for demo in found})


def _write_datasets(args: Namespace, preset: Preset, entries: list[Entry]) -> int:
    """Write the Minari dataset, or its two parts, and return the number of episodes."""
    from ..env import datasets, demos

    name, _, version = args.dataset.rpartition("-v")
    ids = [f"{name}-{part}-v{version}" for part in ("train", "test")]
    ids = ids if args.test_share and name else [args.dataset]
    root, *_ = [datasets.reserve(dataset_id, args.out) for dataset_id in ids]
    found: list[demos.Demonstration] = []
    _solve(entries, preset, args.jobs, found)
    if not found:
        raise UsageError(_NO_EPISODE)
    levels = [demo.level for demo in found]
    parts = split(found, levels, args.test_share, args.seed) if args.test_share else [found]
    sets = dict(zip(ids, parts, strict=True))
    settings = preset.name, preset.max_moves, args.observation or "planes"
    datasets.write(root, {id_: partial(demos.create, id_, sets[id_], *settings) for id_ in ids})
    for dataset_id, part in sets.items():
        steps = count_of(sum(len(demo.result.actions) for demo in part), "step")
        print(f"Wrote {count_of(len(part), 'episode')} with {steps} to {root / dataset_id}")
    if args.out:
        print(f"To load it, set MINARI_DATASETS_PATH={args.out.absolute()}")
    return len(found)
