"""Improve solutions through the planner: those stored in the file, or one that is given.

The result is never worse. The exit status is 1 if a level has no solution that wins.

examples:
  sokoban-pddl shorten solved.sok --time-limit 5 --save solved.sok
  sokoban-pddl shorten solved.sok --level 3 --for pushes
  sokoban-pddl shorten levels.xsb --level 2 --solution rrllrrUL --json
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..config.model import Preset
from ..errors import IllegalStepError, LevelError, UsageError
from ..formats import lurd
from ..formats.entry import Entry
from ..formats.store import Store
from ..game.level import Level
from ..game.rules import boxes_left
from ..solving.check import get_ready
from ..solving.improve import improve, shortening_preset
from ..solving.result import Result
from ..solving.solver import Controls, available_cores
from ..solving.status import Status
from ..support.text import count_of, level_name
from . import describe, given, options, values
from .narration import narration


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser, many=True)
    given.add_arguments(parser)
    parser.add_argument(
        "--for",
        dest="measure",
        choices=("moves", "pushes"),
        default="moves",
        help="(default: moves)",
    )
    options.add_config(parser, "shortest, or fewer-pushes")
    parser.add_argument(
        "--time-limit", type=values.seconds, metavar="S", help="for each level (default: 60)"
    )
    parser.add_argument("--save", type=Path, metavar="FILE.sok", help="merge the solutions into it")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each level")


def run(args: Namespace) -> int:
    preset = options.limited(shortening_preset(args.measure, args.config), args)
    entries = [options.entry(args)] if given.is_given(args) else options.entries(args)
    store = Store(args.save, args.symbols) if args.save else None
    starts = [_start(args, entry, store) for entry in entries]
    if all(start.status is Status.GAVE_UP for _, start in starts):
        raise UsageError(
            "no solution is stored there; give one with --solution, or run solve --save"
        )
    get_ready(preset, 1, available_cores(), thoroughly=False)
    pairs = []
    for entry, (level, before) in zip(entries, starts, strict=True):
        after = (
            _improved(entry, level, before.solution, preset) if level and before.solved else before
        )
        pairs += [(before, after)] if after.solved else []
        try:
            if store:
                store.put(entry, level, after.solution, args.measure)
        finally:
            print(_text(args, entry, before, after), flush=True)
    if len(pairs) > 1 and not args.json:
        print(f"In all, {count_of(len(pairs), 'solution')}: {_change(pairs)}")
    return 0 if len(pairs) == len(entries) else 1


def _start(args: Namespace, entry: Entry, store: Store | None) -> tuple[Level | None, Result]:
    try:
        level = entry.level()
        if given.is_given(args):
            moves = given.read(args, level).moves
            if left := boxes_left(level, moves):
                raise IllegalStepError(
                    len(moves), f"it ends with {count_of(left, 'box')} off target"
                )
            return level, Result(Status.SOLVED, lurd.write(moves))
    except LevelError as error:
        return None, Result(Status.INVALID_LEVEL, message=str(error))
    except IllegalStepError as error:
        return None, Result(Status.ERROR, message=f"the given solution does not win: {error}")
    known = [given.stored(entry, level, args.measure)]
    known += [store.best(level, args.measure)] if store else []
    best = min(filter(None, known), key=lambda s: lurd.score(s, args.measure), default=None)
    if best is None:
        return level, Result(Status.GAVE_UP, message="no solution that wins is stored for it")
    return level, Result(Status.SOLVED, best)


def _improved(entry: Entry, level: Level, solution: str | None, preset: Preset) -> Result:
    with narration(entry) as listen:
        controls = Controls(available_cores(), listen=listen)
        return improve(level, lurd.play(level, solution or ""), preset, controls)


def _text(args: Namespace, entry: Entry, before: Result, after: Result) -> str:
    if args.json:
        about = {"level": entry.number, "title": entry.title}
        earlier = {"moves_before": before.moves, "pushes_before": before.pushes}
        return json.dumps(about | after.as_dict() | earlier)
    if not after.solved:
        return describe.briefly(entry, after)
    is_proved = after.optimal if args.measure == "moves" else after.fewest_pushes
    proof = f"; the {args.measure} are proved fewest" if is_proved else ""
    name = level_name(entry.number, entry.title)
    return f"{name}: {_change([(before, after)])}{proof}\n  {after.solution}"


def _change(pairs: list[tuple[Result, Result]]) -> str:
    parts = []
    for measure in ("moves", "pushes"):
        old, new = (
            sum(getattr(each, measure) for each in side) for side in zip(*pairs, strict=True)
        )
        parts.append(
            f"{old:,} -> {new:,} {measure}"
            + (f" ({new / old - 1:+.1%})" * (new != old) if old else "")
        )
    return ", ".join(parts)
