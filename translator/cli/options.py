"""Declares the options that several commands share, and returns what they choose."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace, _ActionsContainer
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..config.load import file_of, load_preset, thorough_preset
from ..config.model import Preset
from ..config.overrides import with_limits, with_single_stage
from ..errors import FileError, UsageError
from ..experiments.level_sets import COURSE_LEVELS, course_entries
from ..formats.levels.collections import named
from ..formats.levels.entry import Entry, ProblemDomain
from ..formats.levels.files import read_bytes, read_entries, source_name
from ..formats.levels.symbols import NAMED_SYMBOLS
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Text
from ..solving.inputs import have_own_domain, problem_domain
from ..support.text import count_of, decode
from ..user_pddl.given_solution import Given
from ..user_pddl.given_task import GivenTask
from ..user_pddl.own_rules import with_own_rules
from . import argtypes
from .parser import no_effect

PLANNER_FLAGS = ("--search", "--engine", "--command", "--plan-file", "--time-limit", "--max-moves")
DOMAIN_FLAGS = ("--config", "--domain", "--example", "--problem-template")
_NO_FILE = "a level file is required, as FILE or after --levels"


def add_file(parser: ArgumentParser, *, many: bool) -> None:
    """Add the level file, with --level and --symbols."""
    add_optional_file(parser, "a level file, a folder, a zip file, or -")
    default = "all" if many else "the first"
    _add_level(parser, f"which levels, counting from 1 (default: {default})", many=many)


def add_optional_file(parser: ArgumentParser, text: str) -> None:
    """Add the level file, which stands alone or after --levels, and --symbols."""
    parser.add_argument("file", nargs="?", default=SUPPRESS, metavar="FILE", help=text)
    parser.add_argument("--levels", dest="file", metavar="FILE", help="the same as FILE")
    add_symbols(parser)


def add_files(parser: ArgumentParser) -> None:
    """Add one or more level files, each of which is a collection, with --level and --symbols."""
    both: dict[str, Any] = {"action": "extend", "metavar": "FILE"}
    text = "level files, folders or zip files"
    parser.add_argument("files", nargs="*", default=SUPPRESS, help=text, **both)
    parser.add_argument("--levels", nargs=1, dest="files", default=[], help="one more FILE", **both)
    _add_level(parser, "which levels of each, from 1")
    add_symbols(parser)


def _add_level(parser: ArgumentParser, text: str, *, many: bool = True) -> None:
    """Add --level. Repeats add up, where the command takes several levels."""
    how: dict[str, Any] = {"action": "extend", "metavar": "3,7,10-12"} if many else {"metavar": "N"}
    parser.add_argument("--level", type=argtypes.levels, help=text, **how)


def add_symbols(parser: ArgumentParser) -> None:
    """Add --symbols."""
    parser.add_argument(
        "--symbols",
        metavar="NAME|LIST",
        help=f"{', '.join(NAMED_SYMBOLS)}, or the symbols for wall, floor, target, box, "
        "box on target, player and player on target, with commas between",
    )


def add_level_set(parser: ArgumentParser) -> None:
    """Add the level file, and the options for the levels that are generated without it."""
    add_optional_file(parser, "a level file, in place of generated levels")
    _add_level(parser, "use only these levels")
    add_generated(parser)


def add_generated(parser: ArgumentParser) -> None:
    """Add the options for the levels that are generated if no file is given."""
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


def add_test_share(parser: ArgumentParser, outputs: str, *, required: bool = False) -> None:
    """Add --test-share. `outputs` says what is then written."""
    parser.add_argument(
        "--test-share",
        type=argtypes.share,
        required=required,
        metavar="0.2",
        help=f"hold out this share of the levels, and write {outputs}",
    )


def split_files(path: Path) -> list[Path]:
    """Return the files that --test-share writes in place of this one."""
    return [path.parent / f"{path.stem}-{part}{path.suffix}" for part in ("train", "test")]


def add_jobs(parser: ArgumentParser) -> None:
    """Add --jobs."""
    parser.add_argument(
        "--jobs",
        type=argtypes.count,
        default=1,
        metavar="N",
        help="how many levels to work on at once, at most one for each core",
    )


def add_json(parser: _ActionsContainer, about: str) -> None:
    """Add --json. `about` says what a line stands for."""
    parser.add_argument("--json", action="store_true", help=f"print a line of JSON for {about}")


def add_styles(parser: ArgumentParser) -> None:
    """Add --json and --brief, of which at most one may be given."""
    add_json(style := parser.add_mutually_exclusive_group(), "each level")
    style.add_argument("--brief", action="store_true", help="print a line of text for each level")


def add_config(parser: ArgumentParser, default: str) -> None:
    """Add --config, whose help names the command's default."""
    parser.add_argument(
        "--config",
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


def add_planner(
    parser: ArgumentParser, default: str = "auto", default_moves: str = "the preset's"
) -> None:
    """Add all the options that say how to plan."""
    add_config(parser, default)
    add_limits(parser, default_moves)
    parser.add_argument(
        "--search", metavar="TEXT", help="run only this search, such as 'astar(lmcut())'"
    )
    parser.add_argument("--engine", metavar="NAME", help="run only this engine of unified-planning")
    parser.add_argument(
        "--command",
        type=argtypes.command,
        default=(),
        metavar="TEXT",
        help="run only this program, as 'planner {domain} {problem} {plan}' or 'solver {level}'",
    )
    parser.add_argument(
        "--plan-file", metavar="NAME", help="where --command writes its plan (default: {plan})"
    )
    add_domain(parser)


def add_own_rules(parser: ArgumentParser) -> None:
    """Add --own-rules."""
    parser.add_argument(
        "--own-rules", action="store_true", help="make your PDDL the game, in place of Sokoban"
    )


def add_given(parser: ArgumentParser) -> None:
    """Add --solution and --plan, of which at most one may be given."""
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--solution", metavar="LURD", help="LURD letters, or action IDs 1-4")
    either.add_argument("--plan", metavar="FILE", help="a planner's plan, in any of the domains")


def given_solution(
    args: Namespace, entry: Entry | None = None, game: GivenTask | None = None
) -> Given | None:
    """Return the solution that --solution or --plan gives for the entry, if there is one."""
    if args.plan is not None:
        domains = [stage.domain for stage in chosen_preset(args).stages()]
        file = Text(decode(read_bytes(args.plan)), source_name(args.plan))
        if not file.text.strip():
            raise FileError(f"{file.source} is empty, so it holds no plan")
        return Given.read(file, entry, domains, game)
    return None if args.solution is None else Given(args.solution)


def chosen_preset(args: Namespace, default: Callable[[], Preset] = load_preset) -> Preset:
    """Return the preset that the options ask for. A command need not offer all of them."""
    return with_chosen_options(default() if args.config is None else load_preset(args.config), args)


def with_chosen_options(chosen: Preset, args: Namespace, *, for_agent: bool = False) -> Preset:
    """Return the preset with the search, the domain and the limits that the options ask for."""
    one_stage = ("search", "engine", "domain", "problem_template", "example")
    search, engine, domain, template, example = (getattr(args, name, None) for name in one_stage)
    if has_only_tasks(args) and for_agent:
        # The agent sees only the board, so the problem serves it as an example.
        example = example or (None if template else args.file)
    elif has_only_tasks(args):
        no_effect(args, "on a problem that is planned as given", "--shorten", "--no-pruning")
        domain = template = example = None
    command, plan_file = getattr(args, "command", ()), getattr(args, "plan_file", None)
    chosen = with_single_stage(
        chosen, search, engine, domain, template, example, command=command, plan_file=plan_file
    )
    if getattr(args, "shorten", False):
        chosen = replace(chosen, shorten=thorough_preset("moves").shorten, shorten_for="moves")
    if getattr(args, "no_pruning", False):
        chosen = chosen.with_pruning(frozenset())
        if not any(stage.domain.pruning_rules for stage in chosen.stages()):
            no_effect(args, "in a domain that has no pruning", "--no-pruning")
    return with_chosen_limits(chosen, args)


def presets_file(args: Namespace) -> Path | None:
    """Return the file that --config names, for a command that offers all of its presets."""
    if not (file := file_of(args.config)):
        no_effect(args, "here unless it names a file", "--config")
    return file


def with_chosen_limits(chosen: Preset, args: Namespace) -> Preset:
    """Return the preset with the limits of --time-limit and --max-moves, and any --own-rules."""
    chosen = with_limits(chosen, getattr(args, "time_limit", None), None)
    chosen = replace(chosen, max_moves=getattr(args, "max_moves", chosen.max_moves))
    return with_own_rules(chosen) if getattr(args, "own_rules", False) else chosen


def chosen_entries(args: Namespace) -> list[Entry]:
    """Return the levels that the options choose, from a file or from the generator."""
    if args.file is None:
        if "count" not in args:
            raise UsageError(_NO_FILE)
        no_effect(args, "on generated levels", "--symbols")
        source, found = "the set", course_entries(args.seed, args.count or COURSE_LEVELS)
    elif getattr(args, "count", None):
        raise UsageError("--count is for generated levels; with a file, use --level A-B")
    else:
        source, found = source_name(args.file), _entries_of(args, args.file)
    if all(entry.source_problem for entry in found):
        no_effect(args, "on a PDDL problem", "--symbols")
    elif not (getattr(args, "domain", None) or getattr(args, "config", None)):
        no_effect(args, "without a --domain of your own", "--own-rules")
    if args.level is None:
        return found
    for span in args.level:
        if span[0] < 1 or span[-1] > len(found):
            missing, has = span[-1] if span[0] else 0, count_of(len(found), "level")
            raise UsageError(f"there is no level {missing}: {source} has {has}, counted from 1")
    return [found[number - 1] for number in sorted(set().union(*args.level))]


def chosen_collections(args: Namespace) -> dict[str, Sequence[Entry]]:
    """Return the chosen levels of each of the files, under the name of its collection."""
    if not (files := dict.fromkeys(args.files)):
        raise UsageError(_NO_FILE)
    return named((f, chosen_entries(Namespace(**vars(args) | {"file": f}))) for f in files)


def chosen_entry(args: Namespace) -> Entry:
    """Return the one level that the options choose, which is the first by default."""
    first, *others = chosen_entries(args)
    if others and args.level:
        raise UsageError("this command takes one level, not several")
    if others:
        print(f"Using level 1 of {len(others) + 1}; --level N chooses another.", file=sys.stderr)
    return first


def has_only_tasks(args: Namespace) -> bool:
    """Return whether the level files hold nothing but problems of the domain that is named."""
    files = getattr(args, "files", None) or list(filter(None, [getattr(args, "file", None)]))
    if not (files and _problem_domain(args)):
        return False
    return all(have_own_domain(_entries_of(args, file)) for file in files)


def _entries_of(args: Namespace, file: str) -> list[Entry]:
    """Read a level file just once, since it may be standard input, and may give warnings."""
    read: dict[str, list[Entry]] = vars(args).setdefault("entries_by_file", {})
    if file not in read:
        read[file] = read_entries(file, args.symbols, _problem_domain(args))
    return read[file]


def _problem_domain(args: Namespace) -> ProblemDomain | None:
    domain = getattr(args, "domain", None)
    has_encoding = any(getattr(args, name, None) for name in ("example", "problem_template"))
    if isinstance(domain, list):  # compare takes several, and then writes problems for each
        domain = domain[0] if len(domain) == 1 and not has_encoding else None
    return problem_domain(domain, has_encoding=has_encoding)
