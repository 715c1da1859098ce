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
from collections.abc import Iterator
from pathlib import Path

from ..analysis.pruning import Rule
from ..config.model import ALL_RULES, Preset
from ..errors import IllegalStepError
from ..formats import lurd
from ..formulations import FORMULATIONS
from ..formulations.domain import Domain
from ..game.level import Level
from ..inspection.replay import Planned, Replay, check_name, name_of
from ..solving.check import warm_up
from ..solving.solver import Controls, available_cores, run_preset
from ..support.disk import refuse_if_input
from ..support.text import count_of, level_name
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
    level, title = entry.level(), level_name(entry.number, entry.title)
    refuse_if_input(args.out)
    is_planned = any((args.config, args.search, args.engine, args.domain, "max_moves" in args))
    if not (given.is_given(args) or is_planned):
        args.solution = given.stored(entry, level)
    if given.is_given(args):
        try:
            moves, plan, domain = given.read(args, level)
        except IllegalStepError as error:
            print(f"Invalid: {error}", file=sys.stderr)
            return 1
        shown_in = args.domain if args.domain in FORMULATIONS else "step"
        replay, length = Replay(level, lurd.write(moves), title=title, domain=shown_in), len(moves)
        replay.plans = list(_readings(level, plan, domain, preset)) if plan and domain else []
    else:
        warm_up(preset)
        with narration(entry) as listen:
            result = run_preset(level, preset, Controls(available_cores(), listen=listen))
        if result.solution is None:
            print(describe.briefly(entry, result), file=sys.stderr)
            return 1
        replay, length = Replay(level, result, title=title), len(result.solution)
    replay.save(args.out)
    print(f"Wrote {args.out}, with {count_of(length, 'move')}")
    return 0


def _readings(level: Level, plan: list[str], domain: Domain, preset: Preset) -> Iterator[Planned]:
    """A plan file does not say which problem it is for, so those that `export` writes are tried."""
    problems = [stage.problem(level) for stage in preset.stages() if stage.domain == domain]
    problems += [domain.problem(level, rules) for rules in (ALL_RULES, frozenset[Rule]())]
    note = f"The plan as it was given, in {name_of(domain)}."
    return (Planned(domain, problem, plan, note) for problem in dict.fromkeys(problems))
