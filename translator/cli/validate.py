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
from collections.abc import Iterator

from ..errors import IllegalStepError, SokobanError, UsageError
from ..formats import lurd
from ..formats.entry import Entry
from ..formats.snapshots import snapshots
from ..game.level import Level
from ..game.rules import Move, boxes_left
from ..support.text import count_of, level_name, one_line, spans
from . import given, options


def add_arguments(parser: ArgumentParser) -> None:
    options.add_file(parser, many=True)
    given.add_arguments(parser)
    options.add_config(parser, "none; with --plan, it may name the domain")
    options.add_domain(parser)


def run(args: Namespace) -> int:
    if not given.is_given(args):
        return _check_stored(options.entries(args))
    level = options.entry(args).level()
    try:
        moves = given.read(args, level).moves
    except IllegalStepError as error:
        print(f"Invalid: {error}")
        return 1
    print(_verdict(level, moves))
    if boxes_left(level, moves):
        return 1
    print(f"Moves    {lurd.write(moves)}")
    print("Actions ", *(int(move.action) for move in moves))
    return 0


def _verdict(level: Level, moves: list[Move]) -> str:
    if left := boxes_left(level, moves):
        return (
            f"Not a win: every step is legal, but it ends with {count_of(left, 'box')} off target"
        )
    pushes = count_of(sum(move.is_push for move in moves), "push")
    return f"Valid: it wins in {count_of(len(moves), 'move')} and {pushes}"


def _check_stored(entries: list[Entry]) -> int:
    checked = {entry.number: list(_checked(entry)) for entry in entries}
    verdicts = [wins for each in checked.values() for wins in each]
    if not verdicts:
        raise UsageError("no solution is stored there; give one with --solution or --plan")
    print(f"{sum(verdicts)} of {count_of(len(verdicts), 'stored solution')} valid")
    if without := [number for number, each in checked.items() if not any(each)]:
        print(f"Without a valid solution: {spans(without)}")
    return 0 if all(verdicts) else 1


def _checked(entry: Entry) -> Iterator[bool]:
    """Prints a line for each solution, and says whether it wins."""
    for snapshot in snapshots(entry.passage.notes) if entry.passage else ():
        try:
            level = entry.level()
            moves = lurd.play(level, snapshot.moves)
            verdict, wins = _verdict(level, moves), not boxes_left(level, moves)
        except SokobanError as error:
            verdict, wins = f"Invalid: {error}", False
        name = level_name(entry.number, entry.title)
        if wins or snapshot.claims_to_win:
            print(f"{name}, {one_line(snapshot.title) or 'solution'}: {verdict}")
            yield wins
        elif snapshot.title or "*" in snapshot.moves:
            print(f"{name}: a saved game, which is not meant to win")
