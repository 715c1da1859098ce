"""Score the agent under the course's rules.

With no options, the agent plays 400 levels of the course's sizes. To set several configurations
against each other, or to keep records and a report, use the command compare.

examples:
  python evaluate.py
  python evaluate.py --levels levels.xsb --max-moves none
  python evaluate.py --level 7 --keep run
  python evaluate.py --course ../sokoban_gym_szte
  python evaluate.py --course ../sokoban_gym_szte --bundle submission
"""

import logging
import sys
import time
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ..config.load import load_agent_settings
from ..config.model import AgentSettings
from ..errors import UsageError
from ..experiments.coverage import coverage_tables
from ..experiments.level_sets import COURSE_LEVELS
from ..experiments.records import Record
from ..experiments.stage_table import StageTable
from ..experiments.summary import Summary, is_due_to_limit, limit_advice
from ..formats.levels.entry import level_name
from ..game.rules import COURSE_STEP_LIMIT
from ..support import tables
from . import options, report
from .parser import no_effect
from .progress import progress_bar

_COURSE_MOVES = COURSE_STEP_LIMIT - 1
_COLUMN = "Won"  # the heading of the agent's column in the table of results


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_level_set(parser)
    parser.add_argument(
        "--course", type=Path, metavar="DIR", help="run the course's own harness from a checkout"
    )
    parser.add_argument(
        "--bundle", type=Path, metavar="DIR", help="with --course: run this finished bundle"
    )
    options.add_planner(parser, "the agent's", default_moves=f"{_COURSE_MOVES}, as in the course")
    options.add_jobs(parser)
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="DIR",
        help="keep each level's PDDL, logs and plan in DIR/level-N",
    )
    options.add_json(parser, "each level")
    parser.set_defaults(refuses_repeats=True)  # a score must be of the one that the user meant


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    configuring = {*options.PLANNER_FLAGS, *options.DOMAIN_FLAGS, "--no-pruning"}
    if args.bundle and (not args.course or configuring & args.typed.keys()):
        raise UsageError("--bundle goes with --course, and has a configuration of its own")
    if args.course:
        is_other_set = args.file or args.level or "max_moves" in args
        if is_other_set or args.jobs > 1 or args.json or args.keep:
            raise UsageError(
                "--course goes only with --seed, --count, --time-limit and one --config"
            )
        no_effect(args, "on generated levels", "--symbols")
        _run_course(args)
        return 0
    if args.file:
        no_effect(args, "with a level file", "--seed")
    if args.file and "max_moves" not in args:
        print(f"As in the course, {limit_advice(_COURSE_MOVES)}.", file=sys.stderr)
    args.max_moves = getattr(args, "max_moves", _COURSE_MOVES)
    _play(args)
    return 0


def _agent_settings(args: Namespace) -> AgentSettings:
    settings = load_agent_settings(args.config)
    return replace(
        settings, preset=options.with_chosen_options(settings.preset, args, for_agent=True)
    )


def _run_course(args: Namespace) -> None:
    from ..submission.course_harness import run_bundle, run_harness

    count = args.count or COURSE_LEVELS
    if args.bundle:
        run_bundle(args.course, args.bundle, args.seed, count)
    else:
        run_harness(args.course, _agent_settings(args), args.seed, count)


def _play(args: Namespace) -> None:
    from ..experiments.play import Evaluation  # gymnasium is slow to import

    started, settings, entries = (
        time.monotonic(),
        _agent_settings(args),
        options.chosen_entries(args),
    )
    # agent.py is beside this package, under whichever name the two were imported.
    agent = import_module(__name__.removesuffix("translator.cli.evaluate") + "agent")
    logging.getLogger("sokoban_pddl").setLevel(logging.ERROR)  # the misses are listed below
    evaluation = Evaluation(
        lambda env: agent.Agent(env, settings), args.max_moves, with_info=bool(args.file)
    )
    name, summary = settings.preset.name, Summary()
    by_stage = StageTable(stage.name for stage in settings.preset.stages())
    with progress_bar(len(entries)) as bar:

        def deliver(record: Record) -> None:
            summary.add(record | {"config": _COLUMN})
            by_stage.add(record)
            if args.json:
                report.print_records([record])
            bar.update()

        evaluation.play(entries, args.jobs, deliver, args.keep)

    if args.json:
        return
    for rows in coverage_tables(summary):
        print(tables.text(rows, text_columns=0), end="\n\n")
    print(tables.text(by_stage.rows()), end="\n\n")
    for number, miss in summary.misses.items():
        status, message = miss.causes[_COLUMN]
        advice = (
            f" ({limit_advice(args.max_moves)})"
            if args.file and is_due_to_limit(status, message, args.max_moves)
            else ""
        )
        print(f"Missed {level_name(number, miss.title)}: {status}: {message}{advice}")
    print(f"Result: {len(summary.wins['Won'])} correct tasks out of {len(entries)}")
    in_agent, in_all = summary.seconds[_COLUMN], time.monotonic() - started
    print(f"Time: {in_agent:.1f} s in the agent (preset {name}), {in_all:.1f} s in all")
