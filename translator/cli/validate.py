"""Check a solution by the rules of the game, and name its first illegal step.

The exit status is 0 if it wins, 1 if it does not, and 2 if it cannot be read.

examples:
  sokoban-pddl validate levels.xsb --level 2 --solution rrUL
  sokoban-pddl validate levels.xsb --level 2 --solution '4, 4, 1, 3'
  sokoban-pddl validate levels.xsb --level 2 --plan sas_plan
"""

from argparse import ArgumentParser, Namespace

from ..errors import IllegalStepError
from ..formats import lurd
from ..game.rules import boxes_left
from ..support.text import count_of
from . import given, options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser, many=False)
    given.add_arguments(parser, required=True)


def run(args: Namespace) -> int:
    level = options.entry(args).level()
    try:
        moves, _ = given.moves(args, level)
    except IllegalStepError as error:
        print(f"Invalid: {error}")
        return 1
    length = count_of(len(moves), "move")
    if left := boxes_left(level, moves):
        print(
            f"Not a win: every step is legal, but it ends with {count_of(left, 'box')} off target"
        )
        return 1
    pushes = count_of(sum(move.is_push for move in moves), "push")
    print(f"Valid: it wins in {length} and {pushes}")
    print(f"Moves    {lurd.write(moves)}")
    print("Actions ", *(int(move.action) for move in moves))
    return 0
