"""Make a self-contained web page, or a GIF, of a solution.

Without --solution or --plan, the solution that is stored with the level is played. If there is
none, or if an option says how to plan, the level is solved first.

examples:
  sokoban-pddl replay levels.xsb --level 2 --out replay.html
  sokoban-pddl replay levels.xsb --level 2 --domain push --out pushes.html
  sokoban-pddl replay levels.xsb --level 2 --solution rrUL --out replay.gif
  sokoban-pddl replay problem.pddl --domain teleport.pddl --own-rules --out replay.html
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..config.model import Preset
from ..errors import IllegalStepError
from ..formats.levels.entry import Entry
from ..formats.solutions.snapshots import best_solution
from ..formulations import BUILTIN_DOMAINS
from ..inspection.replay.own_rules import TaskPlan
from ..inspection.replay.viewer import Replay, check_replay_name
from ..solving.batch import solve_entry
from ..solving.portfolio import RunOptions
from ..solving.preflight import warm_up
from ..support.disk import refuse_if_input
from ..user_pddl.given_solution import Given, Played
from ..user_pddl.given_task import GivenTask
from ..user_pddl.own_rules import task_for
from ..user_pddl.problem_file import task_of
from . import format_result, options
from .parser import no_effect
from .progress import level_progress


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_file(parser, many=False)
    options.add_given(parser)
    options.add_planner(parser)
    options.add_own_rules(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="NAME.html|NAME.gif", help="the file to write"
    )


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    check_replay_name(args.out)
    preset, entry = options.chosen_preset(args), options.chosen_entry(args)
    game = task_for(entry, preset) if args.own_rules else None
    if not game:
        entry.level()  # raises if there is no board to draw
    refuse_if_input(args.out)
    is_planned = any((args.config, args.search, args.engine, args.command, args.domain))
    is_planned |= "max_moves" in args or bool(game)
    given = options.given_solution(args, entry, game)
    if not (given or is_planned):
        stored = best_solution(entry.level(), [entry.notes])
        given = None if stored is None else Given(stored)
    if given:
        _warn_of_planning(args)
        try:
            replay = _of_given(args, entry, preset, given, game)
        except IllegalStepError as error:
            print(f"Invalid: {error}", file=sys.stderr)
            return 1
    else:
        warm_up(preset)
        with level_progress(entry) as listen:
            _, level, result = solve_entry(entry, preset, RunOptions(listen=listen))
        if not result.solved:
            print(format_result.briefly(entry, result), file=sys.stderr)
            if result.plan:
                print(format_result.PLANNED_ADVICE, file=sys.stderr)
            return 1
        replay = Replay(level, result, title=entry.name)
    replay.save(args.out)
    print(f"Wrote {args.out}, with {replay.length}")
    return 0


def _of_given(
    args: Namespace, entry: Entry, preset: Preset, given: Given, game: GivenTask | None
) -> Replay:
    """Return the replay of a given solution. Raises `IllegalStepError`."""
    if game:
        return Replay(None, TaskPlan.of(game, given.as_plan_of(game)), title=entry.name)
    played = _in_the_task(entry, given.play(level := entry.level()))
    shown_in = args.domain if args.domain in BUILTIN_DOMAINS else "step"
    return Replay.of_given(level, played, preset, title=entry.name, domain=shown_in)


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
        is_used = args.own_rules or args.domain in BUILTIN_DOMAINS or options.has_only_tasks(args)
        idle += ["--no-pruning", "--config", *(() if is_used else options.DOMAIN_FLAGS)]
    no_effect(args, "on a solution that is given or stored", *idle)
