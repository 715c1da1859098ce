"""Make a self-contained web page, or a GIF, of a solution.

Without --solution or --plan, the solution that is stored with the level is played. If there is
none, or if an option says how to plan, the level is solved first.

examples:
  sokoban-pddl replay levels.xsb --level 2 --out replay.html
  sokoban-pddl replay levels.xsb --level 2 --domain push --out pushes.html
  sokoban-pddl replay levels.xsb --level 2 --solution rrUL --out replay.gif
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import IllegalStepError
from ..formats import lurd
from ..inspection.page import Replay, check_name
from ..solving.check import warm_up
from ..solving.solver import Controls, available_cores, run_preset
from ..support.text import count_of
from . import describe, given, options
from .narration import narration


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser, many=False)
    given.add_arguments(parser)
    options.add_planner(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="NAME.html|NAME.gif")


def run(args: Namespace) -> int:
    check_name(args.out)
    preset, entry = options.preset(args), options.entry(args)
    level = entry.level()
    is_planned = any((args.config, args.search, args.engine, args.domain, "max_moves" in args))
    if not (given.is_given(args) or is_planned):
        args.solution = given.stored(entry, level)
    if not given.is_given(args):
        warm_up(preset)
        with narration(entry) as listen:
            result = run_preset(level, preset, Controls(available_cores(), listen=listen))
        if result.solution is None:
            print(describe.briefly(entry, result), file=sys.stderr)
            return 1
        solution, domain = result.solution, result.domain
    else:
        try:
            moves, domain = given.moves(args, level)
        except IllegalStepError as error:
            print(f"Invalid: {error}", file=sys.stderr)
            return 1
        solution = lurd.write(moves)
    if args.domain or not domain:
        domain = next(preset.stages()).domain.formulation.name
    title = describe.name(entry.number, entry.title)
    Replay(level, solution, title=title, domain=domain).save(args.out)
    print(f"Wrote {args.out}, with {count_of(len(solution), 'move')}")
    return 0
