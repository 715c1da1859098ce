"""Solve levels with a planner. Each result is printed as soon as it is known.

The exit status is 0 if every level is solved, 1 if some is not, and 2 for a bad call.

examples:
  sokoban-pddl solve levels.xsb
  sokoban-pddl solve levels.xsb --level 3 --config optimal --keep run
  sokoban-pddl solve levels.xsb --search 'astar(lmcut())'
  sokoban-pddl solve levels.xsb --config first --shorten --time-limit 10
  sokoban-pddl solve levels.xsb --jobs 2 --brief --save solved.sok
  sokoban-pddl solve levels.xsb --save solved.sok --resume --time-limit 600
  sokoban-pddl solve instance-1.pddl --save-plan instance-1.plan
  sokoban-pddl solve - --json < levels.xsb
"""

import json
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..config.model import Preset
from ..errors import LevelError, UsageError
from ..formats import lurd
from ..formats.entry import Entry
from ..formats.store import Store
from ..game.level import Level
from ..solving.batch import parallel, share_cores, solve_entry
from ..solving.check import get_ready
from ..solving.keep import new_folder
from ..solving.result import Result
from ..solving.solver import Controls
from ..solving.status import Status
from ..support.disk import refuse_if_input, write_whole
from . import describe, options
from .narration import narration
from .terminal import progress

Answer = tuple[Entry, Level | None, Result]


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser, many=True)
    options.add_planner(parser)
    parser.add_argument(
        "--shorten", action="store_true", help="spend the time that is left on fewer moves"
    )
    options.add_jobs(parser)
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true", help="print a line of JSON for each level")
    style.add_argument("--brief", action="store_true", help="print a line of text for each level")
    parser.add_argument("--save", type=Path, metavar="FILE.sok", help="merge the solutions into it")
    parser.add_argument(
        "--resume", action="store_true", help="skip the levels that --save has solutions for"
    )
    parser.add_argument(
        "--save-plan",
        type=Path,
        metavar="FILE|DIR",
        help="for a competition's PDDL problem: write the plan in its own domain",
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the planner's files")


def run(args: Namespace) -> int:
    started = time.monotonic()
    preset, entries = options.preset(args), options.entries(args)
    if args.resume and not args.save:
        raise UsageError("--resume goes with --save, which names the file of solutions")
    store = Store(args.save, args.symbols) if args.save else None
    known = _stored(store, entries, preset) if store and args.resume else {}
    plan_files = _plan_files(args.save_plan, entries) if args.save_plan else {}
    jobs, cores = share_cores(min(args.jobs, len(entries)))
    start_up = get_ready(preset, jobs, cores, thoroughly=len(entries) > 1)
    statuses: dict[int, Status] = {}

    def solve(entry: Entry, cancel: threading.Event) -> Answer:
        return known.get(entry.number) or _solve(args, preset, cores, entry, cancel)

    def deliver(answer: Answer) -> None:
        entry, level, result = answer
        if not statuses:  # the first level's budget did not pay for this, but its user did
            result = replace(result, seconds=result.seconds + start_up)
        statuses[entry.number] = result.status
        try:
            if store:
                store.put(entry, level, result.solution, preset.shorten_for)
            if plan_files and entry.original and level and result.solution is not None:
                plan = entry.original.plan(lurd.play(level, result.solution))
                write_whole(plan_files[entry.number], plan)
        finally:
            with bar.external_write_mode():
                print(_text(args, (entry, level, result)), flush=True)
        bar.update()

    with progress(len(entries), always=False) as bar:
        parallel(solve, entries, jobs, deliver, in_order=True)
    is_done = set(statuses.values()) == {Status.SOLVED}
    if len(entries) > 1 and not (args.json and is_done):
        summary = describe.total(statuses, time.monotonic() - started)
        print(summary, file=sys.stderr if args.json else sys.stdout)
    return 0 if is_done else 1


def _solve(
    args: Namespace, preset: Preset, cores: int, entry: Entry, cancel: threading.Event
) -> Answer:
    keep = args.keep and new_folder(args.keep, f"level-{entry.number}")
    is_anytime = args.shorten or any(stage.engine.is_anytime for stage in preset.stages())
    with narration(entry, announce_plans=is_anytime) as listen:
        return entry, *solve_entry(entry, preset, Controls(cores, keep, listen, cancel))


def _stored(store: Store, entries: list[Entry], preset: Preset) -> dict[int, Answer]:
    known: dict[int, Answer] = {}
    for entry in entries:
        with suppress(LevelError):
            solution = store.best(level := entry.level())
            if solution and (preset.max_moves is None or len(solution) <= preset.max_moves):
                result = Result(Status.SOLVED, solution, stage=describe.STORED)
                known[entry.number] = entry, level, result
    return known


def _plan_files(path: Path, entries: list[Entry]) -> dict[int, Path]:
    if not any(entry.original for entry in entries):
        raise UsageError(
            "--save-plan is for a competition's PDDL problem; --keep has our own plans"
        )
    files = {e.number: path / f"{e.number}-{Path(e.source).stem}.plan" for e in entries}
    files = files if entries[1:] or path.is_dir() else {entries[0].number: path}
    for file in files.values():
        refuse_if_input(file)
    return files


def _text(args: Namespace, answer: Answer) -> str:
    entry, level, result = answer
    if args.json:
        return json.dumps({"level": entry.number, "title": entry.title} | result.as_dict())
    return describe.briefly(entry, result) if args.brief else describe.fully(entry, level, result)
