"""Solve levels with a planner. Each result is printed as soon as it is known.

A PDDL problem with its --domain is planned as given, whether or not it is Sokoban.
The exit status is 0 if every level is solved, 1 if some is not, and 2 for a bad call.

examples:
  sokoban-pddl solve levels.xsb
  sokoban-pddl solve levels.xsb --level 3 --config optimal --keep run
  sokoban-pddl solve levels.xsb --search 'astar(lmcut())'
  sokoban-pddl solve levels.xsb --config first --shorten --time-limit 10
  sokoban-pddl solve levels.xsb --jobs 2 --brief --save solved.sok
  sokoban-pddl solve levels.xsb --save solved.sok --resume --time-limit 600
  sokoban-pddl solve instance-1.pddl --save-plan instance-1.plan
  sokoban-pddl solve problem.pddl --domain domain.pddl
  sokoban-pddl solve levels.xsb --domain domain.pddl --example problem.pddl
  sokoban-pddl solve problem.pddl --domain teleport.pddl --own-rules
  sokoban-pddl solve - --json < levels.xsb
"""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from ..errors import UsageError
from ..formats.levels.entry import Entry
from ..formats.store import Store
from ..planner.reproduce import plan_file
from ..solving.batch import Answer, solve_collection
from ..solving.result import Result, Status
from ..support.disk import refuse_if_input, write_whole
from ..user_pddl.problem_file import ProblemFile
from ..user_pddl.task_solving import with_own_plan
from . import argtypes, format_result, options
from .parser import no_effect
from .progress import level_progress, progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_file(parser, many=True)
    options.add_planner(parser)
    options.add_own_rules(parser)
    parser.add_argument(
        "--shorten", action="store_true", help="spend the time that is left on fewer moves"
    )
    options.add_jobs(parser)
    parser.add_argument(
        "--cores", type=argtypes.count, metavar="N", help="use at most this many (default: all)"
    )
    options.add_styles(parser)
    parser.add_argument(
        "--save", type=Path, metavar="FILE.sok", help="merge the solutions into this file"
    )
    parser.add_argument(
        "--resume", action="store_true", help="skip the levels that --save has solutions for"
    )
    parser.add_argument(
        "--save-plan",
        type=Path,
        metavar="FILE|DIR",
        help="for a PDDL problem: write the plan in that problem's own domain",
    )
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="DIR",
        help="keep the PDDL, the log and the plan of each stage in this folder",
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    started = time.monotonic()
    preset, entries = options.chosen_preset(args), options.chosen_entries(args)
    if args.resume and not args.save:
        raise UsageError("--resume goes with --save, which names the file of solutions")
    if args.own_rules:
        no_effect(args, "with --own-rules", "--shorten")
        if args.save:
            raise UsageError("--save holds solutions by Sokoban's rules; use --save-plan for yours")
    if len(entries) == 1:
        no_effect(args, "on one level", "--jobs")
    store = Store(args.save, args.symbols) if args.save else None
    plan_files = _plan_files(args, entries) if args.save_plan else {}
    is_anytime = args.shorten or preset.is_anytime
    statuses: dict[int, Status] = {}

    def deliver(answer: Answer) -> None:
        entry, level, result = answer
        result = _with_own_plan(entry, result)
        statuses[entry.number] = result.status
        with bar.external_write_mode():
            print(_text(args, Answer(entry, level, result)), flush=True)
        write_plan(entry, result)
        bar.update()

    def write_plan(entry: Entry, result: Result) -> None:
        if plan_files and (entry.source_problem or result.own_rules) and result.plan is not None:
            write_whole(plan_files[entry.number], plan_file(result.plan, result.cost))

    def write_early_plan(entry: Entry, result: Result) -> None:
        if plan_files:
            write_plan(entry, _with_own_plan(entry, result))

    with progress_bar(len(entries), always=False) as bar:
        solve_collection(
            entries,
            preset,
            deliver,
            jobs=args.jobs,
            most_cores=args.cores,
            store=store,
            resume=args.resume,
            keep=args.keep,
            on_plan=write_early_plan,
            listener_for=partial(level_progress, announce_plans=is_anytime),
        )
    is_done = set(statuses.values()) == {Status.SOLVED}
    if len(entries) > 1 and not (args.json and is_done):
        summary = format_result.total(statuses, time.monotonic() - started)
        print(summary, file=sys.stderr if args.json else sys.stdout)
    return 0 if is_done else 1


def _with_own_plan(entry: Entry, result: Result) -> Result:
    """Give a problem's plan its own names, if the result is stored or its run is not finished."""
    problem = entry.source_problem
    if isinstance(problem, ProblemFile) and problem.is_level and not result.level:
        return with_own_plan(problem, result)
    return result


def _plan_files(args: Namespace, entries: list[Entry]) -> dict[int, Path]:
    path: Path = args.save_plan
    if not (any(entry.source_problem for entry in entries) or (args.own_rules and args.domain)):
        raise UsageError(
            "--save-plan is for a competition's PDDL problem, or yours with --domain. "
            "--keep has our own plans"
        )
    files = {e.number: path / f"{e.number}-{Path(e.source).stem}.plan" for e in entries}
    files = files if entries[1:] or path.is_dir() else {entries[0].number: path}
    for file in files.values():
        refuse_if_input(file)
    return files


def _text(args: Namespace, answer: Answer) -> str:
    entry, level, result = answer
    if args.brief:
        return format_result.briefly(entry, result)
    if args.json:
        actions = {"plan": result.plan} if entry.source_problem else {}
        return json.dumps(
            {"level": entry.number, "title": entry.title} | result.as_dict() | actions
        )
    text = format_result.fully(entry, level, result)
    if result.plan is not None and (
        entry.is_task or result.own_rules or result.status is Status.PLANNED
    ):
        text += f"\n{plan_file(result.plan, result.cost)}"
    return text
