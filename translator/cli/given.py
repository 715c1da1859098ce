"""A solution that the user brings: as moves, as a planner's plan file, or stored with its level."""

import re
from argparse import ArgumentParser, Namespace

from ..errors import FileError, UsageError
from ..formats import competition, lurd, plans
from ..formats.entry import Entry
from ..formats.files import read_bytes, source_name
from ..formats.lurd import Measure
from ..formats.snapshots import wins
from ..formulations import FORMULATIONS, formulation_with
from ..formulations.base import action_name
from ..game.level import Level
from ..game.rules import Move, replay
from ..support.text import decode


def add_arguments(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--solution", metavar="LURD", help="LURD letters, or action IDs 1-4")
    either.add_argument("--plan", metavar="FILE", help="a planner's plan, in any of the domains")


def is_given(args: Namespace) -> bool:
    return args.solution is not None or args.plan is not None


def moves(args: Namespace, level: Level) -> tuple[list[Move], str | None]:
    """The moves, and the domain if they came as a plan. Raises `IllegalStepError`."""
    if args.plan is None:
        return lurd.play(level, args.solution), None
    text = decode(read_bytes(args.plan))
    if lurd.looks_like_solution(text):
        return lurd.play(level, text), None
    try:
        plan = plans.read(text)
    except UsageError as error:
        raise FileError(f"{source_name(args.plan)}: {error}") from None
    if competition.is_their_plan(plan) and not re.search(r"r\d+c\d+", plan[0]):
        return list(replay(level, competition.actions(plan))), None
    formulation = formulation_with(map(action_name, plan)) or FORMULATIONS["step"]
    return list(replay(level, formulation.actions(level, plan))), formulation.name


def stored(entry: Entry, level: Level, measure: Measure = "moves") -> str | None:
    """The best of the solutions that stand with the level in its file."""
    found = wins(level, entry.passage.notes) if entry.passage else []
    solutions = (lurd.write(moves) for moves, _ in found)
    return min(solutions, key=lambda solution: lurd.score(solution, measure), default=None)
