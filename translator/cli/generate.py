"""Write a seeded set of solvable levels. The same options give the same file.

Without --size and --boxes, the set has the sizes and box counts of the course's evaluation.

examples:
  sokoban-pddl generate --seed 1 --out course-like.xsb
  sokoban-pddl generate --size 8 --boxes 3 --count 20 --out eights.xsb
  sokoban-pddl generate --size 7x9 --boxes 2 --moves 15-25 --count 5
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..errors import UsageError
from ..experiments.level_sets import COURSE_LEVELS, LevelRequest, course_entries
from ..formats.levels import xsb
from ..game.level import Level
from ..support.disk import whole_file
from ..support.text import count_of
from . import argtypes, options
from .progress import progress_bar

_DEFAULT_COUNT = 10


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument(
        "--size",
        type=argtypes.shape,
        metavar="N|RxC",
        help="the rows and columns, with the outer wall",
    )
    parser.add_argument("--boxes", type=argtypes.count, metavar="N", help="how many boxes")
    parser.add_argument(
        "--moves",
        type=argtypes.span,
        metavar="A-B",
        help="keep only levels whose fewest moves are in this range",
    )
    parser.add_argument(
        "--count",
        type=argtypes.count,
        metavar="N",
        help=f"how many levels (default: {_DEFAULT_COUNT}, or the course's {COURSE_LEVELS})",
    )
    options.add_seed(parser)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="the file to write (default: standard output)"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    has_own_shape = args.size or args.boxes or args.moves
    if has_own_shape and not (args.size and args.boxes):
        raise UsageError("give both --size and --boxes, or neither and no --moves")
    count = args.count or (_DEFAULT_COUNT if has_own_shape else COURSE_LEVELS)
    if has_own_shape:
        levels = islice(_as_asked(args), count)
    else:
        levels = islice(((e.level(), e.title) for e in course_entries(args.seed, count)), count)
    texts = (xsb.write(level, title) for level, title in levels)
    if not args.out:
        sys.stdout.writelines(texts)
        return 0
    with (
        whole_file(args.out) as draft,
        draft.open("w", encoding="utf-8", newline="") as out,
        progress_bar(count, always=False) as bar,
    ):
        for text in texts:
            out.write(text)
            bar.update()
    print(f"Wrote {count_of(count, 'level')} to {args.out}")
    return 0


def _as_asked(args: Namespace) -> Iterator[tuple[Level, str]]:
    title = f"{args.size[0]}x{args.size[1]}, {count_of(args.boxes, 'box')}"
    for level, moves in LevelRequest(args.size, args.boxes, args.moves, args.seed).levels():
        yield level, f"{title}, fewest moves {moves}" if moves else title
