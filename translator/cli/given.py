"""A solution that the user brings: as moves, or as a planner's plan file."""

from argparse import ArgumentParser, Namespace

from ..errors import FileError, UsageError
from ..formats import lurd, plans
from ..formats.files import read_bytes, source_name
from ..formulations import FORMULATIONS, formulation_with
from ..formulations.base import action_name
from ..game.level import Level
from ..game.rules import Move, replay
from ..support.text import decode


def add_arguments(parser: ArgumentParser, *, required: bool) -> None:
    either = parser.add_mutually_exclusive_group(required=required)
    either.add_argument("--solution", metavar="LURD", help="LURD letters, or action IDs 1-4")
    either.add_argument("--plan", metavar="FILE", help="a planner's plan, in any of the domains")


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
    formulation = formulation_with(map(action_name, plan)) or FORMULATIONS["step"]
    return list(replay(level, formulation.actions(level, plan))), formulation.name
