"""Have the planner shorten the solutions that the file stores, or one that you give.

The result is never worse. The exit status is 1 if a level has no solution that wins.

examples:
  sokoban-pddl shorten solved.sok --time-limit 5 --save solved.sok
  sokoban-pddl shorten solved.sok --for pushes --jobs 2 --brief
  sokoban-pddl shorten levels.xsb --level 2 --solution rrllrrUL --json
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from ..config.model import Preset
from ..errors import UsageError
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd
from ..formats.store import Store
from ..solving.batch import Answer, solve_collection
from ..solving.portfolio import RunOptions
from ..solving.result import Result, Status
from ..solving.shorten import shorten_moves, shortening_preset, solution_to_shorten
from ..support.text import count_of
from . import argtypes, format_result, options
from .parser import no_effect
from .progress import level_progress


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_file(parser, many=True)
    options.add_given(parser)
    parser.add_argument(
        "--for",
        dest="measure",
        choices=("moves", "pushes"),
        default="moves",
        help="what to have fewer of (default: moves)",
    )
    options.add_config(parser, "shortest, or fewer-pushes")
    parser.add_argument(
        "--time-limit",
        type=argtypes.seconds,
        metavar="S",
        help="seconds for each level (default: 60)",
    )
    parser.add_argument(
        "--save", type=Path, metavar="FILE.sok", help="merge the solutions into this file"
    )
    options.add_jobs(parser)
    options.add_styles(parser)


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    preset = options.with_chosen_limits(shortening_preset(args.measure, args.config), args)
    is_given = args.solution is not None or args.plan is not None
    entries = [options.chosen_entry(args)] if is_given else options.chosen_entries(args)
    given = options.given_solution(args, entries[0])
    store = Store(args.save, args.symbols) if args.save else None
    play = (lambda level: given.play(level).moves) if given else None
    starts = [solution_to_shorten(entry, play, store, args.measure) for entry in entries]
    if all(start.result.status is Status.GAVE_UP for start in starts):
        raise UsageError(
            "the file stores no solution; give one with --solution, or run solve --save"
        )
    if len(entries) == 1:
        no_effect(args, "on one level", "--jobs")
    start_of, pairs = {start.entry.number: start for start in starts}, []

    def shorten(entry: Entry, preset: Preset, how: RunOptions) -> Answer:
        _, level, before = start = start_of[entry.number]
        if not level or before.solution is None:
            return start
        moves = lurd.play(level, before.solution)
        return Answer(entry, level, shorten_moves(level, moves, preset, how))

    def deliver(answer: Answer) -> None:
        before = start_of[answer.entry.number].result
        if answer.result.solved:
            pairs.append((before, answer.result))
        print(_text(args, answer.entry, before, answer.result), flush=True)

    how: dict[str, Any] = {"jobs": args.jobs, "store": store, "listener_for": level_progress}
    solve_collection(entries, preset, deliver, solve=shorten, **how)
    if len(pairs) > 1 and not args.json:
        print(f"In all, {count_of(len(pairs), 'solution')}: {_change(pairs)}")
    return 0 if len(pairs) == len(entries) else 1


def _text(args: Namespace, entry: Entry, before: Result, after: Result) -> str:
    if args.json:
        about = {"level": entry.number, "title": entry.title}
        earlier = {"moves_before": before.moves, "pushes_before": before.pushes}
        return json.dumps(about | after.as_dict() | earlier)
    if not after.solved:
        return format_result.briefly(entry, after)
    is_proved = after.optimal if args.measure == "moves" else after.fewest_pushes
    proof = f"; the {args.measure} are proved fewest" if is_proved else ""
    line = f"{entry.name}: {_change([(before, after)])}{proof}"
    return line if args.brief else f"{line}\n  {after.solution}"


def _change(pairs: list[tuple[Result, Result]]) -> str:
    parts = []
    for measure in ("moves", "pushes"):
        old = sum(getattr(before, measure) for before, _ in pairs)
        new = sum(getattr(after, measure) for _, after in pairs)
        percent = f" ({new / old - 1:+.1%})" if new != old else ""
        parts.append(f"{old:,} -> {new:,} {measure}{percent}")
    return ", ".join(parts)
