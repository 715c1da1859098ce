"""Solve levels with a planner. Each result is printed as soon as it is known.

The exit status is 0 if every level is solved, 1 if some is not, and 2 for a bad call.

examples:
  sokoban-pddl solve levels.xsb
  sokoban-pddl solve levels.xsb --level 3 --config optimal --keep run
  sokoban-pddl solve levels.xsb --search 'astar(lmcut())'
  sokoban-pddl solve levels.xsb --config first --shorten --time-limit 10
  sokoban-pddl solve levels.xsb --jobs 2 --brief --save solved.sok
  sokoban-pddl solve - --json < levels.xsb
"""

import json
import threading
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..config.model import Preset
from ..formats import xsb
from ..formats.entry import Entry
from ..game.level import Level
from ..solving.batch import parallel, share_cores, solve_entry
from ..solving.check import get_ready
from ..solving.keep import new_folder
from ..solving.result import Result
from ..solving.solver import Controls
from ..solving.status import Status
from ..support.disk import refuse_if_input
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
    parser.add_argument("--save", type=Path, metavar="FILE.sok", help="save the solutions")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the planner's files")


def run(args: Namespace) -> int:
    started = time.monotonic()
    preset = options.preset(args)
    entries = options.entries(args)
    jobs, cores = share_cores(min(args.jobs, len(entries)))
    start_up = get_ready(preset, jobs, cores, thoroughly=len(entries) > 1)
    statuses: Counter[Status] = Counter()

    with ExitStack() as stack:
        saved = args.save and stack.enter_context(_unread(args).open("w", encoding="utf-8"))
        bar = stack.enter_context(progress(len(entries), always=False))

        def deliver(answer: Answer) -> None:
            entry, level, result = answer
            if not statuses:  # the first level's budget did not pay for this, but its user did
                result = replace(result, seconds=result.seconds + start_up)
            statuses[result.status] += 1
            if saved and level:
                saved.write(xsb.write(level, entry.title or str(entry.number), result.solution))
                saved.flush()
            with bar.external_write_mode():
                print(_text(args, (entry, level, result)), flush=True)
            bar.update()

        parallel(partial(_solve, args, preset, cores), entries, jobs, deliver, in_order=True)

    if len(entries) > 1 and not args.json:
        print(describe.total(statuses, time.monotonic() - started))
    return 0 if statuses.keys() == {Status.SOLVED} else 1


def _solve(
    args: Namespace, preset: Preset, cores: int, entry: Entry, cancel: threading.Event
) -> Answer:
    keep = args.keep and new_folder(args.keep, f"level-{entry.number}")
    is_anytime = args.shorten or any(stage.engine.is_anytime for stage in preset.stages())
    with narration(entry, announce_plans=is_anytime) as listen:
        return entry, *solve_entry(entry, preset, Controls(cores, keep, listen, cancel))


def _text(args: Namespace, answer: Answer) -> str:
    entry, level, result = answer
    if args.json:
        return json.dumps({"level": entry.number, "title": entry.title} | result.as_dict())
    return describe.briefly(entry, result) if args.brief else describe.fully(entry, level, result)


def _unread(args: Namespace) -> Path:
    """The file to save to, which must not be where the levels come from."""
    file: Path = args.save
    refuse_if_input(file)
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
