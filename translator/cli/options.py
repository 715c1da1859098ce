"""Declares the options that several commands share, and returns what they choose."""

import sys
from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace

from ..config.load import load_preset
from ..config.model import Preset
from ..config.overrides import with_limits, with_single_stage
from ..errors import UsageError
from ..experiments.level_sets import COURSE_LEVELS, course_entries
from ..formats.levels.collections import named
from ..formats.levels.entry import Entry
from ..formats.levels.files import read_levels, source_name
from ..formats.levels.symbols import NAMED_SYMBOLS
from ..formulations import BUILTIN_DOMAINS
from ..solving.own_problem import is_own_problem, read_own_problem
from ..solving.validate import Given
from ..support.text import count_of
from . import argtypes


class _WarnIfRepeated(Action):
    def __call__(self, _: object, args: Namespace, value: object, flag: object = None) -> None:
        if getattr(args, self.dest) is not None:
            print(
                f"warning: {flag} is given twice, and the last one counts: {value}. "
                "To compare several, use the command compare.",
                file=sys.stderr,
            )
        setattr(args, self.dest, value)


def add_file(parser: ArgumentParser, *, many: bool) -> None:
    """Add the level file, with --level and --symbols."""
    parser.add_argument("file", metavar="FILE", help="a level file, a folder, a zip file, or -")
    parser.add_argument(
        "--level",
        type=argtypes.levels,
        metavar="3,7,10-12" if many else "N",
        help=f"which levels, counting from 1 (default: {'all' if many else 'the first'})",
    )
    add_symbols(parser)


def add_files(parser: ArgumentParser) -> None:
    """Add one or more level files, each of which is a collection, with --level and --symbols."""
    parser.add_argument(
        "files", nargs="+", metavar="LEVELS", help="level files, folders or zip files"
    )
    parser.add_argument(
        "--level", type=argtypes.levels, metavar="3,7,10-12", help="which levels of each, from 1"
    )
    add_symbols(parser)


def add_symbols(parser: ArgumentParser) -> None:
    """Add --symbols."""
    parser.add_argument(
        "--symbols",
        metavar="NAME|LIST",
        help=f"{', '.join(NAMED_SYMBOLS)}, or the symbols for wall, floor, target, box, "
        "box on target, player and player on target, with commas between",
    )


def add_level_set(parser: ArgumentParser) -> None:
    """Add --levels, and the options for the levels that are generated without it."""
    parser.add_argument(
        "--levels", dest="file", metavar="FILE", help="a level file, in place of generated levels"
    )
    parser.add_argument(
        "--level", type=argtypes.levels, metavar="3,7,10-12", help="use only these levels"
    )
    add_symbols(parser)
    add_seed(parser)
    parser.add_argument(
        "--count",
        type=argtypes.count,
        metavar="N",
        help=f"how many levels to generate, in the course's sizes (default: {COURSE_LEVELS})",
    )


def add_seed(parser: ArgumentParser) -> None:
    """Add --seed."""
    parser.add_argument(
        "--seed", type=argtypes.whole, default=0, metavar="N", help="the random seed (default: 0)"
    )


def add_jobs(parser: ArgumentParser) -> None:
    """Add --jobs."""
    parser.add_argument(
        "--jobs",
        type=argtypes.count,
        default=1,
        metavar="N",
        help="how many levels to work on at once, at most one for each core",
    )


def add_config(parser: ArgumentParser, default: str) -> None:
    """Add --config, whose help names the command's default."""
    parser.add_argument(
        "--config",
        action=_WarnIfRepeated,
        metavar="PRESET|FILE",
        help=f"a preset, a configuration file, or FILE:PRESET (default: {default})",
    )


def add_limits(parser: ArgumentParser, default_moves: str = "the preset's") -> None:
    """Add --time-limit and --max-moves."""
    parser.add_argument(
        "--time-limit", type=argtypes.seconds, metavar="S", help="wall-clock seconds for each level"
    )
    parser.add_argument(
        "--max-moves",
        type=argtypes.moves,
        default=SUPPRESS,
        metavar="N|none",
        help=f"the longest solution that counts (default: {default_moves})",
    )


def add_template(parser: ArgumentParser) -> None:
    """Add --example and --problem-template, of which at most one may be given."""
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--example",
        metavar="PROBLEM.pddl",
        help="a problem of your domain, from which to learn how its problems are written",
    )
    either.add_argument(
        "--problem-template",
        metavar="FILE",
        help="a Jinja template that writes the problems of your domain",
    )


def add_domain(parser: ArgumentParser) -> None:
    """Add --domain, with --example, --problem-template and --no-pruning."""
    names = ", ".join(BUILTIN_DOMAINS)
    parser.add_argument("--domain", metavar="NAME|FILE", help=f"{names}, or a PDDL file")
    add_template(parser)
    parser.add_argument(
        "--no-pruning",
        action="store_true",
        help="write the PDDL problem without any deadlock pruning",
    )


def add_planner(parser: ArgumentParser, default: str = "auto") -> None:
    """Add all the options that say how to plan."""
    add_config(parser, default)
    add_limits(parser)
    parser.add_argument(
        "--search", metavar="TEXT", help="run only this search, such as 'astar(lmcut())'"
    )
    parser.add_argument("--engine", metavar="NAME", help="run only this engine of unified-planning")
    parser.add_argument(
        "--command",
        type=argtypes.command,
        default=(),
        metavar="TEXT",
        help="run only this program, such as 'planner {domain} {problem} {plan}'",
    )
    parser.add_argument(
        "--plan-file", metavar="NAME", help="where --command writes its plan (default: {plan})"
    )
    add_domain(parser)


def add_given(parser: ArgumentParser) -> None:
    """Add --solution and --plan, of which at most one may be given."""
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--solution", metavar="LURD", help="LURD letters, or action IDs 1-4")
    either.add_argument("--plan", metavar="FILE", help="a planner's plan, in any of the domains")


def given_solution(args: Namespace, entry: Entry | None = None) -> Given | None:
    """Return the solution that --solution or --plan gives for the entry, if there is one."""
    if args.plan is not None:
        domains = [stage.domain for stage in chosen_preset(args).stages()]
        return Given("", args.plan, domains, entry.source_problem if entry else None)
    return None if args.solution is None else Given(args.solution)


def chosen_preset(args: Namespace, default: str | None = None) -> Preset:
    """Return the preset that the options ask for. A command need not offer all of them."""
    chosen = load_preset(default if args.config is None else args.config)
    one_stage = ("search", "engine", "domain", "problem_template", "example")
    search, engine, domain, template, example = (getattr(args, name, None) for name in one_stage)
    if not (template or example) and _is_own_problem(args):
        example = args.file
    command, plan_file = getattr(args, "command", ()), getattr(args, "plan_file", None)
    chosen = with_single_stage(
        chosen, search, engine, domain, template, example, command=command, plan_file=plan_file
    )
    if getattr(args, "shorten", False):
        chosen = replace(chosen, shorten=load_preset("shortest").shorten, shorten_for="moves")
    if getattr(args, "no_pruning", False):
        chosen = chosen.with_pruning(frozenset())
    return with_chosen_limits(chosen, args)


def with_chosen_limits(chosen: Preset, args: Namespace) -> Preset:
    """Return the preset with the limits of --time-limit and --max-moves."""
    chosen = with_limits(chosen, getattr(args, "time_limit", None), None)
    return replace(chosen, max_moves=getattr(args, "max_moves", chosen.max_moves))


def chosen_entries(args: Namespace) -> list[Entry]:
    """Return the levels that the options choose, from a file or from the generator."""
    if args.file is None:
        source, found = "the set", course_entries(args.seed, args.count or COURSE_LEVELS)
    elif getattr(args, "count", None):
        raise UsageError("--count is for generated levels; with a file, use --level A-B")
    elif _is_own_problem(args):
        source, found = args.file, read_own_problem(args.file, args.domain)
    else:
        source, found = source_name(args.file), read_levels(args.file, symbols=args.symbols)
    if args.level is None:
        return found
    for span in args.level:
        if span[0] < 1 or span[-1] > len(found):
            missing, has = span[-1] if span[0] else 0, count_of(len(found), "level")
            raise UsageError(f"there is no level {missing}: {source} has {has}, counted from 1")
    return [found[number - 1] for number in sorted(set().union(*args.level))]


def chosen_collections(args: Namespace) -> dict[str, Sequence[Entry]]:
    """Return the chosen levels of each of the files, under the name of its collection."""
    files = dict.fromkeys(args.files)
    return named((f, chosen_entries(Namespace(**vars(args) | {"file": f}))) for f in files)


def chosen_entry(args: Namespace) -> Entry:
    """Return the one level that the options choose, which is the first by default."""
    first, *others = chosen_entries(args)
    if others and args.level:
        raise UsageError("this command takes one level, not several")
    if others:
        print(f"Using level 1 of {len(others) + 1}; --level N chooses another.", file=sys.stderr)
    return first


def _is_own_problem(args: Namespace) -> bool:
    file, domain = getattr(args, "file", None), getattr(args, "domain", None)
    if not (isinstance(file, str) and isinstance(domain, str)):
        return False
    return is_own_problem(file, domain, has_encoding=bool(args.example or args.problem_template))
