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
from ..formats.levels.entry import Entry
from ..formats.solutions.snapshots import best_solution
from ..formulations import BUILTIN_DOMAINS
from ..inspection.replay.viewer import Replay, check_replay_name
from ..solving.batch import solve_entry
from ..solving.portfolio import RunOptions
from ..solving.preflight import warm_up
from ..support.disk import refuse_if_input
from ..support.text import count_of
from ..user_pddl.given_solution import Given, Played
from ..user_pddl.problem_file import task_of
from . import format_result, options
from .parser import no_effect
from .progress import level_progress


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_file(parser, many=False)
    options.add_given(parser)
    options.add_planner(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="NAME.html|NAME.gif", help="the file to write"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    check_replay_name(args.out)
    preset, entry = options.chosen_preset(args), options.chosen_entry(args)
    level, title = entry.level(), entry.name
    refuse_if_input(args.out)
    is_planned = any((args.config, args.search, args.engine, args.command, args.domain))
    is_planned |= "max_moves" in args
    given = options.given_solution(args, entry)
    if not (given or is_planned) and (stored := best_solution(level, [entry.notes])) is not None:
        given = Given(stored)
    if given:
        _warn_of_planning(args)
        try:
            played = _in_the_task(entry, given.play(level))
        except IllegalStepError as error:
            print(f"Invalid: {error}", file=sys.stderr)
            return 1
        shown_in = args.domain if args.domain in BUILTIN_DOMAINS else "step"
        replay = Replay.of_given(level, played, preset, title=title, domain=shown_in)
        length = len(played.moves)
    else:
        warm_up(preset)
        with level_progress(entry) as listen:
            result = solve_entry(entry, preset, RunOptions(listen=listen)).result
        if result.solution is None:
            print(format_result.briefly(entry, result), file=sys.stderr)
            return 1
        replay, length = Replay(level, result, title=title), len(result.solution)
    replay.save(args.out)
    print(f"Wrote {args.out}, with {count_of(length, 'move')}")
    return 0


def _in_the_task(entry: Entry, played: Played) -> Played:
    """Return moves as a plan of the entry's task, if it is one. Raises `IllegalStepError`."""
    task = task_of(entry)
    if played.plan or not (task and task.has_one_move_per_action):
        return played
    return Played(played.moves, task.decoder(entry.level()).plan_for(list(played.moves)), task)


def _warn_of_planning(args: Namespace) -> None:
    """Warn of the options that say how to plan, since a solution is at hand."""
    idle = [*options.PLANNER_FLAGS]
    if args.plan is None:
        is_used = args.domain in BUILTIN_DOMAINS or options.has_only_tasks(args)
        idle += ["--no-pruning", "--config", *(() if is_used else options.DOMAIN_FLAGS)]
    no_effect(args, "on a solution that is given or stored", *idle)
