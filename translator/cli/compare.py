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
  sokoban-pddl compare levels.xsb --config first --command 'solver {level}' --answers answers.jsonl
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
from . import answers, configurations, options, report
from .parser import no_effect
from .progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_files(parser)
    options.add_generated(parser)
    configurations.add_arguments(parser)
    answers.add_arguments(parser)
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
    if not (presets or args.answers):
        raise UsageError(
            "name what to compare, with --config, --search, --command, --domain or --answers"
        )
    limits = getattr(args, "max_moves", None), args.time_limit
    experiment = replace(_levels(args, Experiment([], presets, *limits)), jobs=args.jobs)
    _run(args, answers.added_to(experiment, args) if args.answers else experiment)
    return 0


def _levels(args: Namespace, experiment: Experiment) -> Experiment:
    """Return the experiment with its levels. Answers alone bring their own boards."""
    if not args.files:
        args.file = None
        if args.answers and not args.count:
            no_effect(args, "without a level file", "--level", "--seed")
            return experiment
        source = f"the generator, at seed {args.seed}"
        return replace(experiment, entries=options.chosen_entries(args), source=source)
    no_effect(args, "with a level file", "--seed")
    pairs = [(name, e) for name, own in options.chosen_collections(args).items() for e in own]
    entries = [entry for _, entry in pairs]
    if len(set(args.files)) > 1:  # a level's number is its key in the records
        entries = [
            replace(entry, number=number, title=f"{name}: {entry.title or entry.number}")
            for number, (name, entry) in enumerate(pairs, 1)
        ]
    origins = {entry.number: pair for entry, pair in zip(entries, pairs, strict=True)}
    return replace(
        experiment,
        entries=entries,
        source=", ".join(args.files),
        collections={number: name for number, (name, _) in origins.items()},
        problems={number: _problem_name(own) for number, (_, own) in origins.items()},
    )


def _problem_name(entry: Entry) -> str:
    return Path(entry.source).name if entry.source_problem else str(entry.number)


def _run(args: Namespace, experiment: Experiment) -> None:
    """Run a comparison with a progress bar, on any cluster that is named, and print its tables."""
    workers = local_workers(args.jobs)
    if args.scheduler:
        from ..experiments.cluster import dask_workers

        no_effect(args, "with --scheduler: the cluster has its own workers", "--jobs")
        workers = dask_workers(args.scheduler)
    with progress_bar(experiment.trial_count) as bar:
        found = experiment.run(workers, args.out, lambda finished: bar.update(finished - bar.n))
    if args.out:
        report.show(args.out, args)
    elif args.json:
        report.print_records(found)
    else:
        print(tables_as(args.format, Summary(found)))
        print("\nAdd --out DIR to keep the records and get a report with plots.", file=sys.stderr)
