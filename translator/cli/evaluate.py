"""Score the agent under the course's rules, or compare configurations.

With no options, the agent plays 400 levels of the course's sizes. With --out, --scheduler or
several of --config, --search and --domain, each configuration solves the same levels. With
--out, the records and a report are written, and the same command resumes after an interruption.

examples:
  python evaluate.py
  python evaluate.py --levels levels.xsb --max-moves none
  python evaluate.py --course ../sokoban_gym_szte
  python evaluate.py --course ../sokoban_gym_szte --bundle submission
  python evaluate.py --config course --config optimal --out runs/first --jobs 2
  python evaluate.py --search 'astar(blind())' --search 'astar(lmcut())' --format latex
  python evaluate.py --config optimal --out runs/cluster --scheduler tcp://127.0.0.1:8786
"""

import logging
import sys
import time
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from importlib import import_module
from itertools import product
from pathlib import Path

from ..config.load import load_agent_settings, load_preset
from ..config.model import AgentSettings, Preset
from ..config.overrides import with_single_stage
from ..errors import UsageError
from ..experiments.level_sets import COURSE_LEVELS
from ..experiments.records import Record
from ..experiments.report import tables_as
from ..experiments.runner import Experiment, local_workers, with_distinct_names
from ..experiments.summary import Summary, is_due_to_limit, limit_advice
from ..formats.levels.entry import level_name
from ..formats.levels.files import source_name
from ..formulations import BUILTIN_DOMAINS
from ..game.rules import COURSE_STEP_LIMIT
from ..support import tables
from ..support.text import one_line
from . import options, report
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
    parser.add_argument(
        "--config",
        action="append",
        default=[],
        metavar="PRESET|FILE",
        help="give it more than once to compare (default: the agent's)",
    )
    parser.add_argument(
        "--search",
        action="append",
        default=[],
        metavar="TEXT",
        help="a search to run; repeat it to compare several",
    )
    parser.add_argument(
        "--domain",
        action="append",
        default=[],
        metavar="NAME|FILE",
        help="the domain for each --search; repeat it to compare several (default: step)",
    )
    options.add_template(parser)
    options.add_limits(parser, default_moves=f"{_COURSE_MOVES}, as in the course")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the folder for the records and the report"
    )
    report.add_format(parser)
    options.add_jobs(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    presets = _presets(args)
    is_comparison = len(presets) > 1 or args.out or args.scheduler or args.format != "text"
    if args.bundle and (not args.course or presets or args.time_limit):
        raise UsageError("--bundle goes with --course, and has a configuration of its own")
    if args.course:
        if is_comparison or args.file or args.level or args.jobs > 1 or "max_moves" in args:
            raise UsageError(
                "--course goes only with --seed, --count, --time-limit and one --config"
            )
        _run_course(args)
        return 0
    if args.file and "max_moves" not in args:
        print(f"As in the course, {limit_advice(_COURSE_MOVES)}.", file=sys.stderr)
    args.max_moves = getattr(args, "max_moves", _COURSE_MOVES)
    if is_comparison:
        _compare(args, presets or [_agent_settings(args).preset])
    else:
        _play(args)
    return 0


def _agent_settings(args: Namespace) -> AgentSettings:
    settings = load_agent_settings(args.config[0] if args.config else None)
    preset = next((replace(p, name="custom") for p in _typed_presets(args)), settings.preset)
    return replace(settings, preset=options.with_chosen_limits(preset, args))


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
    with progress_bar(len(entries)) as bar:

        def deliver(record: Record) -> None:
            summary.add(record | {"config": _COLUMN})
            bar.update()

        evaluation.play(entries, args.jobs, deliver)

    for rows in summary.coverage():
        print(tables.text(rows, text_columns=0), end="\n\n")
    for number, miss in summary.misses.items():
        status, message = miss.causes[_COLUMN]
        advice = (
            f" ({limit_advice(args.max_moves)})"
            if args.file and is_due_to_limit(status, args.max_moves)
            else ""
        )
        print(f"Missed {level_name(number, miss.title)}: {status}: {message}{advice}")
    print(f"Result: {len(summary.wins['Won'])} correct tasks out of {len(entries)}")
    in_agent, in_all = summary.seconds[_COLUMN], time.monotonic() - started
    print(f"Time: {in_agent:.1f} s in the agent (preset {name}), {in_all:.1f} s in all")


def _compare(args: Namespace, presets: list[Preset]) -> None:
    source = source_name(args.file) if args.file else f"the generator, at seed {args.seed}"
    presets = [options.with_chosen_limits(preset, args) for preset in presets]
    experiment = Experiment(
        options.chosen_entries(args), presets, args.max_moves, args.time_limit, source
    )
    workers = local_workers(args.jobs)
    if args.scheduler:
        from ..experiments.cluster import dask_workers

        workers = dask_workers(args.scheduler)
    with progress_bar(len(experiment.entries) * len(presets)) as bar:
        found = experiment.run(workers, args.out, lambda finished: bar.update(finished - bar.n))
    if args.out:
        report.show(args.out, args.format)
    else:
        print(tables_as(args.format, Summary(found)))
        print("\nAdd --out DIR to keep the records and get a report with plots.", file=sys.stderr)


def _presets(args: Namespace) -> list[Preset]:
    """Return the presets to run. Those that share a name are called by what the user typed."""
    typed = _typed_presets(args)
    if len(args.config) == 1 and not (typed or args.out or args.scheduler):
        return [load_agent_settings(args.config[0]).preset]
    choices = list(dict.fromkeys(args.config))
    presets = [*map(load_preset, choices), *typed]
    return with_distinct_names(presets, [*choices, *(preset.name for preset in typed)])


def _typed_presets(args: Namespace) -> list[Preset]:
    """Return a preset for each --search in each --domain. Only a file gets the example."""
    if (args.problem_template or args.example) and not args.domain:
        raise UsageError("--example and --problem-template go with --domain")
    presets = {}
    is_for_all = set(args.domain) <= BUILTIN_DOMAINS.keys()
    for domain, search in product(args.domain or [None], args.search or [None]):
        if domain or search is not None:
            is_for_it = is_for_all or domain not in BUILTIN_DOMAINS
            files = (args.problem_template, args.example) if is_for_it else ()
            name = one_line(": ".join(filter(None, (domain, search))), 2000)
            preset = with_single_stage(load_preset(), search, None, domain, *files)
            presets[name] = replace(preset, name=name)
    return list(presets.values())
