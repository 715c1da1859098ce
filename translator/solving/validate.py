"""Checks solutions by the rules: moves that are typed, a planner's plan, or what a file stores."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import FileError, IllegalStepError, InvalidSolutionError, SokobanError, UsageError
from ..formats.levels import ipc
from ..formats.levels.entry import Entry
from ..formats.levels.files import read_bytes, source_name
from ..formats.solutions import lurd, plans
from ..formats.solutions.snapshots import snapshots
from ..formulations import BUILTIN_DOMAINS, domain_with_actions
from ..formulations.domain import Domain
from ..formulations.plan_actions import action_name, cells_in
from ..game.level import Level
from ..game.rules import Move, replay, require_win
from ..support.text import count_of, decode, one_line


class Played(NamedTuple):
    """The moves of a given solution. If it was a plan, also its actions and their domain."""

    moves: list[Move]
    plan: list[str] | None = None
    domain: Domain | None = None


class Given(NamedTuple):
    """A solution that the user brings, as the text of its moves or as a plan file."""

    moves: str = ""
    plan_file: str | None = None
    domains: Sequence[Domain] = ()
    """The user's own domains, to which the plan may belong."""

    def play(self, level: Level) -> Played:
        """Replay the solution. Raises `IllegalStepError` at the first step that breaks a rule."""
        if self.plan_file is None:
            return Played(lurd.play(level, self.moves))
        text = decode(read_bytes(self.plan_file))
        if lurd.looks_like_solution(text):
            return Played(lurd.play(level, text))
        try:
            plan = plans.read(text)
        except UsageError as error:
            raise FileError(f"{source_name(self.plan_file)}: {error}") from None
        if ipc.is_ipc_plan(plan) and not cells_in(plan[0]):
            return Played(list(replay(level, ipc.action_ids(plan))))
        domain = self._domain_of(list(map(action_name, plan)))
        return Played(list(replay(level, domain.action_ids(level, plan))), plan, domain)

    def _domain_of(self, names: list[str]) -> Domain:
        for domain in self.domains:
            own = {name.replace("_", "-") for name in domain.info.actions}
            if domain.is_custom and own.issuperset(names):
                return domain
        return domain_with_actions(names) or BUILTIN_DOMAINS["step"]


class Verdict(NamedTuple):
    """Whether a solution wins, in words, and its moves if it does."""

    text: str
    winning_moves: list[Move] | None = None
    is_saved_game: bool = False
    """Whether the moves are an unfinished game, which was never meant to win."""


def validate(level: Level, given: Given) -> Verdict:
    """Replay a solution, and say whether it wins or where it goes wrong."""
    try:
        moves = require_win(level, given.play(level).moves)
    except IllegalStepError as error:
        return Verdict(f"Invalid: {error}")
    except InvalidSolutionError as error:
        return Verdict(f"Not a win: every step is legal, but {error}")
    pushes = count_of(sum(move.is_push for move in moves), "push")
    return Verdict(f"Valid: it wins in {count_of(len(moves), 'move')} and {pushes}", moves)


def validate_stored(entry: Entry) -> Iterator[tuple[str, Verdict]]:
    """Yield the title and the verdict of each solution and saved game in an entry's notes."""
    for snapshot in snapshots(entry.notes):
        try:
            verdict = validate(entry.level(), Given(snapshot.moves))
        except SokobanError as error:
            verdict = Verdict(f"Invalid: {error}")
        if verdict.winning_moves is not None or snapshot.claims_to_win:
            yield one_line(snapshot.title) or "solution", verdict
        elif snapshot.title or "*" in snapshot.moves:
            yield "", Verdict("a saved game, which is not meant to win", is_saved_game=True)
