"""Write a seeded set of solvable levels. The same options give the same file.

Without --size and --boxes, the set has the sizes and box counts of the course's evaluation, and
repeats small levels as that does. With them, no level comes twice, even turned or mirrored.

examples:
  sokoban-pddl generate --seed 1 --out course-like.xsb
  sokoban-pddl generate --size 8 --boxes 3 --count 20 --out eights.xsb
  sokoban-pddl generate --size 7x9 --boxes 2 --moves 15-25 --count 5
  sokoban-pddl generate --size 7 --boxes 2 --count 500 --test-share 0.2 --out sevens.xsb
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path

from ..errors import UsageError
from ..experiments.level_request import LevelRequest
from ..experiments.level_sets import COURSE_LEVELS, course_entries
from ..formats.levels import xsb
from ..game.distinct import split
from ..game.level import Level
from ..support.disk import whole_file
from ..support.text import count_of
from . import argtypes, options
from .progress import progress_bar

_DEFAULT_COUNT = 10
_Titled = Iterable[tuple[Level, str]]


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
        help="spread the levels' fewest moves over this range",
    )
    parser.add_argument(
        "--count",
        type=argtypes.count,
        metavar="N",
        help=f"how many levels (default: {_DEFAULT_COUNT}, or the course's {COURSE_LEVELS})",
    )
    options.add_seed(parser)
    options.add_test_share(parser, "NAME-train and NAME-test in place of --out")
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="the file to write (default: standard output)"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    has_own_shape = args.size or args.boxes or args.moves
    if has_own_shape and not (args.size and args.boxes):
        raise UsageError("give both --size and --boxes, or neither and no --moves")
    if args.test_share and not args.out:
        raise UsageError("--test-share writes two files, so it needs --out")
    count = args.count or (_DEFAULT_COUNT if has_own_shape else COURSE_LEVELS)
    with progress_bar(count if args.out else 0, always=False) as bar:
        made = (_as_asked if has_own_shape else _like_the_course)(args, count, bar.update)
        if not args.out:
            sys.stdout.writelines(xsb.write(*each) for each in made)
            return 0
        files, parts = [args.out], [made]
        if args.test_share:
            files, whole = options.split_files(args.out), list(made)
            parts = [*split(whole, [level for level, _ in whole], args.test_share, args.seed)]
        counts = list(map(_write, files, parts))
    for file, written in zip(files, counts, strict=True):
        print(f"Wrote {count_of(written, 'level')} to {file}")
    return 0


def _write(file: Path, levels: _Titled) -> int:
    """Write a level file, and return the number of its levels."""
    written = 0
    with whole_file(file) as draft, draft.open("w", encoding="utf-8", newline="") as out:
        for level, title in levels:
            out.write(xsb.write(level, title))
            written += 1
    return written


def _like_the_course(args: Namespace, count: int, advance: Callable[[], object]) -> _Titled:
    for entry in course_entries(args.seed, count):
        yield entry.level(), entry.title
        advance()


def _as_asked(args: Namespace, count: int, advance: Callable[[], object]) -> _Titled:
    title = f"{args.size[0]}x{args.size[1]}, {count_of(args.boxes, 'box')}"
    request = LevelRequest(count, args.size, args.boxes, args.moves, args.seed)
    for level, moves in request.levels(advance):
        yield level, f"{title}, fewest moves {moves}" if moves else title
