"""Check a solution by the rules of the game, and name its first illegal step.

A plan for your own PDDL is first applied there as given, action by action, as VAL does.
Without --solution or --plan, every solution that is stored in the file is checked.
The exit status is 0 if all win, 1 if one does not, and 2 if there is none to read.

examples:
  sokoban-pddl validate solved.sok
  sokoban-pddl validate levels.xsb --level 2 --solution rrUL
  sokoban-pddl validate levels.xsb --level 2 --solution '4, 4, 1, 3'
  sokoban-pddl validate levels.xsb --level 2 --plan sas_plan
  sokoban-pddl validate problem.pddl --domain domain.pddl --plan sas_plan
  sokoban-pddl validate --answers answers.jsonl
"""

import json
import sys
from argparse import ArgumentParser, Namespace

from ..errors import UsageError
from ..experiments.answer_scoring import DEFAULT_SECONDS
from ..game.rules import actions_of
from ..support.text import count_of, number_ranges
from ..user_pddl.given_solution import Given
from ..user_pddl.own_rules import task_for
from ..user_pddl.validation import validate_given, validate_stored
from . import answers, argtypes, format_result, options
from .parser import no_effect


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_file(parser, many=True)
    options.add_given(parser)
    answers.add_arguments(parser)
    parser.add_argument(
        "--time-limit",
        type=argtypes.seconds,
        metavar="S",
        help=f"with --answers: seconds for each planner call (default: {DEFAULT_SECONDS})",
    )
    options.add_jobs(parser)
    options.add_config(parser, "none; with --plan, it may name the domain")
    options.add_domain(parser)
    options.add_own_rules(parser)
    options.add_json(parser, "each verdict")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    if args.answers:
        if args.plan is not None or args.solution is not None:
            raise UsageError("give either --answers, or one --solution or --plan")
        no_effect(args, "with --answers", "--no-pruning", *options.DOMAIN_FLAGS)
        return answers.validate(args)
    no_effect(args, "without --answers", "--time-limit", "--jobs")
    no_effect(args, "here: a plan is checked against the unpruned problem", "--no-pruning")
    if args.plan is None and not (args.own_rules or options.has_only_tasks(args)):
        no_effect(args, "without --plan", *options.DOMAIN_FLAGS)
    if args.plan is None and args.solution is None:
        return _check_stored(args)
    entry = options.chosen_entry(args)
    game = task_for(entry, options.chosen_preset(args)) if args.own_rules else None
    verdict = validate_given(entry, options.given_solution(args, entry, game) or Given(), game)
    print(json.dumps({"level": entry.number} | verdict.as_dict()) if args.json else verdict.message)
    if verdict.winning_moves is not None and not args.json:
        print(f"Moves    {verdict.solution}")
        print(
            "Actions ",
            " ".join(str(int(each)) for each in actions_of(verdict.winning_moves.letters)),
        )
    elif verdict.valid_in_pddl and not (verdict.valid or args.json):
        print(format_result.PLANNED_ADVICE)
    return 0 if verdict.valid else 1


def _check_stored(args: Namespace) -> int:
    entries, as_json = options.chosen_entries(args), args.json
    rules = options.chosen_preset(args) if args.own_rules else None
    checked: list[tuple[int, bool]] = []
    saved_games = 0
    for entry in entries:
        for title, verdict in validate_stored(entry, task_for(entry, rules) if rules else None):
            line = f"{entry.name}{f', {title}' if title else ''}: {verdict.message}"
            print(json.dumps({"level": entry.number} | verdict.as_dict()) if as_json else line)
            saved_games += verdict.is_saved_game
            if not verdict.is_saved_game:
                checked.append((entry.number, verdict.valid))
    if not (checked or saved_games):
        raise UsageError("no solution is stored in the file; give one with --solution or --plan")
    valid = [number for number, wins in checked if wins]
    out = sys.stderr if as_json else sys.stdout
    print(f"{len(valid)} of {count_of(len(checked), 'stored solution')} valid", file=out)
    if without := {entry.number for entry in entries}.difference(valid):
        print(f"Without a valid solution: {number_ranges(without)}", file=out)
    return 0 if len(valid) == len(checked) else 1
