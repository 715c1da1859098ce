"""A solution that the user brings: moves that are typed, or a plan in any of the domains."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..errors import FileError, IllegalStepError, UsageError
from ..formats.levels.entry import Entry
from ..formats.solutions import lurd, plans
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain, Text
from ..formulations.plan_actions import action_name, cells_in
from ..game.level import Level
from ..game.rules import Action, Playthrough, actions_of, replay
from .given_task import GivenTask
from .problem_file import ProblemFile

_IPC_DIRECTIONS = {f"dir-{action.name.lower()}": action for action in Action}


class Played(NamedTuple):
    """The moves of a given solution. If it was a plan, also its actions and their domain."""

    moves: Playthrough
    plan: list[str] | None = None
    domain: Domain | None = None


class Given(NamedTuple):
    """A solution as text. If it has a plan, `domain` is the domain that the plan is in."""

    moves: str = ""
    plan: list[str] | None = None
    domain: Domain | None = None

    @classmethod
    def read(
        cls,
        file: Text,
        entry: Entry | None,
        domains: Sequence[Domain] = (),
        game: GivenTask | None = None,
    ) -> "Given":
        """Read moves, or a plan for the game, the entry's problem, or one of the domains."""
        if lurd.looks_like_solution(file.text):
            return cls(file.text)
        problem = entry and entry.source_problem
        own = [game] if game else [problem.task] if isinstance(problem, ProblemFile) else []
        known = (*own, *domains, *BUILTIN_DOMAINS.values())
        try:
            plan = plans.read(file.text, [name for each in known for name in each.info.actions])
        except UsageError as error:
            raise FileError(f"{file.source}: {error}") from None
        names_our_cells = any(map(cells_in, plan))
        if entry and own and (game or entry.is_task or not names_our_cells):
            return cls("", plan, own[0])
        if plan and not names_our_cells and _ipc_direction(plan[0]):
            return cls("", plan)  # the names are those of a problem that we do not have
        return cls("", plan, _domain_of(plan, domains))

    def as_plan_of(self, game: GivenTask) -> list[str]:
        """Return the plan, or actions that make the moves. Raises `IllegalStepError`."""
        if self.plan is not None:
            return self.plan
        if not game.has_one_move_per_action:
            raise UsageError("no fact is known to place the player, so give a plan, and not moves")
        moves = actions_of(lurd.as_letters(self.moves))
        cells = accumulate(moves, lambda at, way: way.ahead_of(at), initial=game.board.level.player)
        return game.on_board.plan_through(list(cells)[1:])

    def play(self, level: Level) -> Played:
        """Replay the solution. Raises `IllegalStepError` at the first step that breaks a rule."""
        if self.plan is None:
            return Played(lurd.play(level, self.moves))
        if self.domain is None:
            return Played(Playthrough(level, replay(level, _ipc_moves(self.plan))))
        return Played(self.domain.play(level, self.plan), self.plan, self.domain)


def _domain_of(plan: list[str], domains: Sequence[Domain]) -> Domain:
    """Return the domain that has most of the plan's actions, and of equals the user's own."""
    names = set(map(action_name, plan))
    candidates = [domain for domain in domains if domain.files]
    if not plan:
        return next(iter(candidates), BUILTIN_DOMAINS["step"])
    if any(map(cells_in, plan)):
        candidates += (each for each in BUILTIN_DOMAINS.values() if names & {*each.action_names})
    if not candidates:
        raise UsageError(
            f"{plan[0]} is not an action of a built-in domain; give the plan's domain with --domain"
        )
    return max(candidates, key=lambda each: len(names & {*map(action_name, each.info.actions)}))


def _ipc_moves(plan: list[str]) -> list[Action]:
    """Return the direction in which each action of the competitions' domain ends."""
    moves = []
    for number, action in enumerate(plan, 1):
        if not (move := _ipc_direction(action)):
            raise IllegalStepError(number, f"{action} does not end in a direction")
        moves.append(move)
    return moves


def _ipc_direction(action: str) -> Action | None:
    return _IPC_DIRECTIONS.get(action.rstrip(")").rpartition(" ")[2].replace("_", "-"))
