"""A solution that the user brings: as moves, as a planner's plan file, or stored with its level."""

from argparse import ArgumentParser, Namespace
from typing import NamedTuple

from ..config.model import Preset
from ..errors import FileError, UsageError
from ..formats import competition, lurd, plans
from ..formats.entry import Entry
from ..formats.files import read_bytes, source_name
from ..formats.lurd import Measure
from ..formats.snapshots import wins
from ..formulations import FORMULATIONS, formulation_with
from ..formulations.base import action_name, cells_in
from ..formulations.domain import Domain
from ..game.level import Level
from ..game.rules import Move, replay
from ..support.text import decode
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--solution", metavar="LURD", help="LURD letters, or action IDs 1-4")
    either.add_argument("--plan", metavar="FILE", help="a planner's plan, in any of the domains")


def is_given(args: Namespace) -> bool:
    return args.solution is not None or args.plan is not None


class Given(NamedTuple):
    moves: list[Move]
    plan: list[str] | None = None
    domain: Domain | None = None
    """The plan's."""


def read(args: Namespace, level: Level) -> Given:
    """Raises `IllegalStepError`."""
    text = args.solution if args.plan is None else decode(read_bytes(args.plan))
    if args.plan is None or lurd.looks_like_solution(text):
        return Given(lurd.play(level, text))
    try:
        plan = plans.read(text)
    except UsageError as error:
        raise FileError(f"{source_name(args.plan)}: {error}") from None
    if competition.is_their_plan(plan) and not cells_in(plan[0]):
        return Given(list(replay(level, competition.actions(plan))))
    domain = _domain_of(plan, options.preset(args))
    return Given(list(replay(level, domain.actions(level, plan))), plan, domain)


def _domain_of(plan: list[str], preset: Preset) -> Domain:
    """The user's own if it has these actions, and else the one that their names tell."""
    names = list(map(action_name, plan))
    for stage in preset.stages():
        own = {name.replace("_", "-") for name in stage.domain.outline.actions}
        if stage.domain.is_edited and own.issuperset(names):
            return stage.domain
    return Domain.shipped((formulation_with(names) or FORMULATIONS["step"]).name)


def stored(entry: Entry, level: Level, measure: Measure = "moves") -> str | None:
    """The best of the solutions that stand with the level in its file."""
    found = wins(level, entry.passage.notes) if entry.passage else []
    solutions = (lurd.write(moves) for moves, _ in found)
    return min(solutions, key=lambda solution: lurd.score(solution, measure), default=None)
