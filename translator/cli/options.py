"""Options that several commands share, and what they choose."""

import sys
from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from dataclasses import replace

from ..config.adjust import with_limits, with_one_stage
from ..config.load import load_preset
from ..config.model import Preset
from ..errors import UsageError
from ..formats.entry import Entry
from ..formats.files import read_levels, source_name
from ..formats.symbols import NAMED
from ..formulations import FORMULATIONS
from ..levelsets.table import COURSE_LEVELS, course_entries
from ..support.text import count_of
from . import values


class _LastCounts(Action):
    def __call__(self, _: object, args: Namespace, value: object, flag: object = None) -> None:
        if getattr(args, self.dest) is not None:
            print(
                f"warning: {flag} is given twice, and the last one counts: {value}. "
                "The command evaluate compares several.",
                file=sys.stderr,
            )
        setattr(args, self.dest, value)


def add_file(parser: ArgumentParser, *, many: bool) -> None:
    parser.add_argument("file", metavar="FILE", help="a level file, a folder, a zip file, or -")
    parser.add_argument(
        "--level",
        type=values.levels,
        metavar="3,7,10-12" if many else "N",
        help=f"which, counting from 1 (default: {'all' if many else 'the first'})",
    )
    add_symbols(parser)


def add_symbols(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--symbols",
        metavar="NAME|LIST",
        help=f"{', '.join(NAMED)}, or the symbols for wall, floor, target, box, box on target, "
        "player and player on target, with commas between",
    )


def add_level_set(parser: ArgumentParser) -> None:
    """A file, or else levels generated to the course's table."""
    parser.add_argument(
        "--levels", dest="file", metavar="FILE", help="a level file, in place of generated levels"
    )
    parser.add_argument("--level", type=values.levels, metavar="3,7,10-12", help="only these")
    add_symbols(parser)
    add_seed(parser)
    parser.add_argument(
        "--count",
        type=values.count,
        metavar="N",
        help=f"how many levels to generate to the course's table (default: {COURSE_LEVELS})",
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=values.whole, default=0, metavar="N", help="(default: 0)")


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=values.count, default=1, metavar="N", help="levels at once, one to a core"
    )


def add_config(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--config",
        action=_LastCounts,
        metavar="PRESET|FILE",
        help=f"a preset, a configuration file, or FILE:PRESET (default: {default})",
    )


def add_limits(parser: ArgumentParser, default_moves: str = "the preset's") -> None:
    parser.add_argument(
        "--time-limit", type=values.seconds, metavar="S", help="wall-clock seconds for each level"
    )
    parser.add_argument(
        "--max-moves",
        type=values.moves,
        default=SUPPRESS,
        metavar="N|none",
        help=f"the longest solution that counts (default: {default_moves})",
    )


def add_template(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--problem-template", metavar="FILE", help="Jinja that writes the domain's problems"
    )


def add_domain(parser: ArgumentParser) -> None:
    names = ", ".join(FORMULATIONS)
    parser.add_argument("--domain", metavar="NAME|FILE", help=f"{names}, or a PDDL file")
    add_template(parser)
    parser.add_argument(
        "--no-pruning", action="store_true", help="leave nothing out of the PDDL problem"
    )


def add_planner(parser: ArgumentParser, default: str = "auto") -> None:
    add_config(parser, default)
    add_limits(parser)
    parser.add_argument("--search", metavar="TEXT", help="one search, such as 'astar(lmcut())'")
    parser.add_argument("--engine", metavar="NAME", help="one engine of unified-planning")
    add_domain(parser)


def preset(args: Namespace, default: str | None = None) -> Preset:
    """The preset that the options ask for. A command need not offer them all."""
    chosen = load_preset(default if args.config is None else args.config)
    one_stage = ("search", "engine", "domain", "problem_template")
    chosen = with_one_stage(chosen, *(getattr(args, name, None) for name in one_stage))
    if getattr(args, "shorten", False):
        chosen = replace(chosen, shorten=load_preset("shortest").shorten, shorten_for="moves")
    if getattr(args, "no_pruning", False):
        chosen = chosen.with_pruning(frozenset())
    return limited(chosen, args)


def limited(chosen: Preset, args: Namespace) -> Preset:
    chosen = with_limits(chosen, getattr(args, "time_limit", None), None)
    return replace(chosen, max_moves=getattr(args, "max_moves", chosen.max_moves))


def entries(args: Namespace) -> list[Entry]:
    if args.file is None:
        source, found = "the set", course_entries(args.seed, args.count or COURSE_LEVELS)
    elif getattr(args, "count", None):
        raise UsageError("--count is for generated levels; with a file, use --level A-B")
    else:
        source, found = source_name(args.file), read_levels(args.file, symbols=args.symbols)
    if args.level is None:
        return found
    for span in args.level:
        if span[0] < 1 or span[-1] > len(found):
            missing, has = span[-1] if span[0] else 0, count_of(len(found), "level")
            raise UsageError(f"there is no level {missing}: {source} has {has}, counted from 1")
    return [found[number - 1] for number in sorted(set().union(*args.level))]


def entry(args: Namespace) -> Entry:
    first, *others = entries(args)
    if others and args.level:
        raise UsageError("this command takes one level, not several")
    if others:
        print(f"Using level 1 of {len(others) + 1}; --level N chooses another.", file=sys.stderr)
    return first
