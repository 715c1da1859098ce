"""Check a solution by the rules of the game, and name its first illegal step.

Without --solution or --plan, every solution that is stored in the file is checked.
The exit status is 0 if all win, 1 if one does not, and 2 if there is none to read.

examples:
  sokoban-pddl validate solved.sok
  sokoban-pddl validate levels.xsb --level 2 --solution rrUL
  sokoban-pddl validate levels.xsb --level 2 --solution '4, 4, 1, 3'
  sokoban-pddl validate levels.xsb --level 2 --plan sas_plan
"""

from argparse import ArgumentParser, Namespace

from ..errors import UsageError
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd
from ..solving.validate import validate, validate_stored
from ..support.text import count_of, number_ranges
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    options.add_file(parser, many=True)
    options.add_given(parser)
    options.add_config(parser, "none; with --plan, it may name the domain")
    options.add_domain(parser)


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    if not (given := options.given_solution(args)):
        return _check_stored(options.chosen_entries(args))
    verdict = validate(options.chosen_entry(args).level(), given)
    print(verdict.text)
    if verdict.winning_moves is None:
        return 1
    print(f"Moves    {lurd.write(verdict.winning_moves)}")
    print("Actions ", *(int(move.action) for move in verdict.winning_moves))
    return 0


def _check_stored(entries: list[Entry]) -> int:
    checked: list[tuple[int, bool]] = []
    for entry in entries:
        for title, verdict in validate_stored(entry):
            print(f"{entry.name}{f', {title}' if title else ''}: {verdict.text}")
            if not verdict.is_saved_game:
                checked.append((entry.number, verdict.winning_moves is not None))
    if not checked:
        raise UsageError("no solution is stored in the file; give one with --solution or --plan")
    valid = [number for number, wins in checked if wins]
    print(f"{len(valid)} of {count_of(len(checked), 'stored solution')} valid")
    if without := {entry.number for entry in entries}.difference(valid):
        print(f"Without a valid solution: {number_ranges(without)}")
    return 0 if len(valid) == len(checked) else 1
