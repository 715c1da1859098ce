"""Solve the same levels with several configurations, and print tables that compare them.

Each --config is one configuration, and so is each --search and each --command in each --domain.
Each keeps its own limits unless you give others. With no file, the levels are generated in the
course's sizes. With --out, the records and a report are written, and the same command resumes
after an interruption.

examples:
  sokoban-pddl compare easy.xsb hard.xsb --config first --config optimal --out runs/presets
  sokoban-pddl compare --count 40 --config course --config optimal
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
from ..formats.levels.entry import Entry
from . import configurations, options, report
from .parser import no_effect
from .progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_files(parser)
    options.add_generated(parser)
    configurations.add_arguments(parser)
    options.add_limits(parser, default_moves="each configuration's own")
    options.add_own_rules(parser)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the folder for the records and the report"
    )
    report.add_format(parser)
    options.add_jobs(parser)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    presets = [options.with_chosen_limits(p, args) for p in configurations.chosen_presets(args)]
    if not presets:
        raise UsageError("name what to compare, with --config, --search, --command or --domain")
    limits = getattr(args, "max_moves", None), args.time_limit
    entries, source, collections = _levels(args)
    _run(args, Experiment(entries, presets, *limits, source, collections))
    return 0


def _levels(args: Namespace) -> tuple[list[Entry], str, dict[int, str]]:
    """Return the levels, where they came from, and the name of each level's collection."""
    if not args.files:
        args.file = None
        return options.chosen_entries(args), f"the generator, at seed {args.seed}", {}
    no_effect(args, "with a level file", "--seed")
    pairs = [(name, e) for name, own in options.chosen_collections(args).items() for e in own]
    entries = [entry for _, entry in pairs]
    if len(set(args.files)) > 1:  # a level's number is its key in the records
        entries = [
            replace(entry, number=number, title=f"{name}: {entry.title or entry.number}")
            for number, (name, entry) in enumerate(pairs, 1)
        ]
    collections = {entry.number: name for entry, (name, _) in zip(entries, pairs, strict=True)}
    return entries, ", ".join(args.files), collections


def _run(args: Namespace, experiment: Experiment) -> None:
    """Run a comparison with a progress bar, on any cluster that is named, and print its tables."""
    workers = local_workers(args.jobs)
    if args.scheduler:
        from ..experiments.cluster import dask_workers

        no_effect(args, "with --scheduler: the cluster has its own workers", "--jobs")
        workers = dask_workers(args.scheduler)
    with progress_bar(len(experiment.entries) * len(experiment.presets)) as bar:
        found = experiment.run(workers, args.out, lambda finished: bar.update(finished - bar.n))
    if args.out:
        report.show(args.out, args)
    elif args.json:
        report.print_records(found)
    else:
        print(tables_as(args.format, Summary(found)))
        print("\nAdd --out DIR to keep the records and get a report with plots.", file=sys.stderr)
