"""Score the agent under the course's rules, or compare configurations.

With no options, the agent plays 400 levels made to the course's table. With --out, --scheduler
or more than one --config, whole levels go to the solver under each configuration, and the
records and a report are written. The same command goes on after an interruption.

examples:
  python evaluate.py
  python evaluate.py --levels levels.xsb --max-moves none
  python evaluate.py --course ../sokoban_gym_szte
  python evaluate.py --course ../sokoban_gym_szte --bundle submission
  python evaluate.py --config course --config optimal --out runs/first --jobs 2
  python evaluate.py --config optimal --out runs/cluster --scheduler tcp://127.0.0.1:8786
"""

import logging
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ..config.load import load_agent_settings, load_preset
from ..config.model import AgentSettings, Preset
from ..errors import UsageError
from ..experiments.compare import Experiment, local_workers
from ..experiments.records import Record
from ..experiments.summary import Summary
from ..game.rules import COURSE_STEP_LIMIT
from ..levelsets.table import COURSE_LEVELS
from . import describe, options, report
from .terminal import progress, table


def add_arguments(parser: ArgumentParser) -> None:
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
    options.add_limits(parser, default_moves=f"{COURSE_STEP_LIMIT - 1}, as in the course")
    parser.add_argument("--out", type=Path, metavar="DIR", help="for the records and the report")
    options.add_jobs(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")


def run(args: Namespace) -> int:
    is_comparison = len(args.config) > 1 or args.out or args.scheduler
    if args.bundle and (not args.course or args.config or args.time_limit):
        raise UsageError("--bundle goes with --course, and has a configuration of its own")
    if args.course:
        if is_comparison or args.file or args.level or args.jobs > 1 or "max_moves" in args:
            raise UsageError(
                "--course goes only with --seed, --count, --time-limit and one --config"
            )
        _run_course(args)
        return 0
    args.max_moves = getattr(args, "max_moves", COURSE_STEP_LIMIT - 1)
    if not is_comparison:
        _play(args)
    elif args.out:
        _compare(args, args.out)
        report.show(args.out)
    else:
        with tempfile.TemporaryDirectory(prefix="sokoban-pddl-") as folder:
            _compare(args, Path(folder))
            report.show_tables(Path(folder))
        print("\nAdd --out DIR to keep the records and get a report with plots.")
    return 0


def _agent_settings(args: Namespace) -> AgentSettings:
    settings = load_agent_settings(args.config[0] if args.config else None)
    return replace(settings, preset=options.limited(settings.preset, args))


def _run_course(args: Namespace) -> None:
    from ..submission.rehearsal import run_bundle, run_harness

    count = args.count or COURSE_LEVELS
    if args.bundle:
        run_bundle(args.course, args.bundle, args.seed, count)
    else:
        run_harness(args.course, _agent_settings(args), args.seed, count)


def _play(args: Namespace) -> None:
    from ..experiments.play import Game  # gymnasium is slow to import

    started, settings, entries = time.monotonic(), _agent_settings(args), options.entries(args)
    # agent.py is beside this package, under whichever name the two were imported.
    agent = import_module(__name__.removesuffix("translator.cli.evaluate") + "agent")
    logging.getLogger("sokoban_pddl").setLevel(logging.ERROR)  # the misses are listed below
    game = Game(lambda env: agent.Agent(env, settings), args.max_moves, with_info=bool(args.file))
    name, summary = settings.preset.name, Summary()
    with progress(len(entries)) as bar:

        def deliver(record: Record) -> None:
            summary.add(record | {"config": "Won"})
            bar.update()

        game.play(entries, args.jobs, deliver)

    for rows in summary.coverage():
        print(table(rows, text_columns=0), end="\n\n")
    for number, miss in summary.misses.items():
        print(f"Missed {describe.name(number, miss.title)}:", ": ".join(miss.causes["Won"]))
    print(f"Result: {len(summary.wins['Won'])} correct tasks out of {len(entries)}")
    thinking, in_all = summary.seconds["Won"], time.monotonic() - started
    print(f"Time: {thinking:.1f} s in the agent (preset {name}), {in_all:.1f} s in all")


def _compare(args: Namespace, folder: Path) -> None:
    presets = _presets(args)
    experiment = Experiment(options.entries(args), presets, args.max_moves, args.time_limit)
    workers = local_workers(args.jobs)
    if args.scheduler:
        from ..experiments.cluster import dask_workers

        workers = dask_workers(args.scheduler)
    with progress(len(experiment.entries) * len(presets)) as bar:
        experiment.run(folder, workers, lambda finished: bar.update(finished - bar.n))


def _presets(args: Namespace) -> list[Preset]:
    """Two files may give their presets one name. Then each goes by what the user typed."""
    if not args.config:
        return [_agent_settings(args).preset]
    chosen = {choice: load_preset(choice) for choice in args.config}
    uses = Counter(preset.name for preset in chosen.values())
    return [
        options.limited(replace(preset, name=choice) if uses[preset.name] > 1 else preset, args)
        for choice, preset in chosen.items()
    ]
