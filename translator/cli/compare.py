"""Solve the same levels with several configurations, and print tables that compare them.

Each --config is one configuration, and so is each --search and each --command in each --domain.
There is no limit on moves unless you give one. With --out, the records and a report are written,
and the same command resumes after an interruption.

examples:
  sokoban-pddl compare easy.xsb hard.xsb --config first --config optimal --out runs/presets
  sokoban-pddl compare levels.xsb --search 'astar(blind())' --search 'astar(lmcut())'
  sokoban-pddl compare levels.xsb --config first --command 'planner {domain} {problem} {plan}'
  sokoban-pddl compare levels.xsb --domain a.pddl --example pa.pddl --domain step
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ..errors import UsageError
from ..experiments.report import tables_as
from ..experiments.runner import Experiment, local_workers
from ..experiments.summary import Summary
from . import configurations, options, report
from .parser import no_effect
from .progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_files(parser)
    configurations.add_arguments(parser)
    options.add_limits(parser, default_moves="none")
    add_running(parser)


def add_running(parser: ArgumentParser) -> None:
    """Add the options that say where a comparison runs, and where its results go."""
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the folder for the records and the report"
    )
    report.add_format(parser)
    options.add_jobs(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    args.max_moves = getattr(args, "max_moves", None)
    presets = [options.with_chosen_limits(p, args) for p in configurations.chosen_presets(args)]
    if not presets:
        raise UsageError("name what to compare, with --config, --search, --command or --domain")
    pairs = [(name, e) for name, own in options.chosen_collections(args).items() for e in own]
    entries = [entry for _, entry in pairs]
    if len(set(args.files)) > 1:  # a level's number is its key in the records
        entries = [
            replace(entry, number=number, title=f"{name}: {entry.title or entry.number}")
            for number, (name, entry) in enumerate(pairs, 1)
        ]
    collections = {entry.number: name for entry, (name, _) in zip(entries, pairs, strict=True)}
    limits, source = (args.max_moves, args.time_limit), ", ".join(args.files)
    experiment = Experiment(entries, presets, *limits, source, collections)
    run_experiment(args, experiment, records_refusals=True)
    return 0


def run_experiment(args: Namespace, experiment: Experiment, *, records_refusals: bool) -> None:
    """Run a comparison with a progress bar, on any cluster that is named, and print its tables."""
    workers = local_workers(args.jobs, records_refusals=records_refusals)
    if args.scheduler:
        from ..experiments.cluster import dask_workers

        no_effect(args, "with --scheduler: the cluster has its own workers", "--jobs")
        workers = dask_workers(args.scheduler, records_refusals=records_refusals)
    with progress_bar(len(experiment.entries) * len(experiment.presets)) as bar:
        found = experiment.run(workers, args.out, lambda finished: bar.update(finished - bar.n))
    if args.out:
        report.show(args.out, args)
    elif args.json:
        report.print_records(found)
    else:
        print(tables_as(args.format, Summary(found)))
        print("\nAdd --out DIR to keep the records and get a report with plots.", file=sys.stderr)
