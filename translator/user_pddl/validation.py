"""Checks solutions by the rules: moves that are typed, a planner's plan, or what a file stores."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..errors import FileError, IllegalStepError, InvalidSolutionError, SokobanError, UsageError
from ..formats.levels import ipc
from ..formats.levels.entry import Entry, SourceProblem
from ..formats.levels.files import read_bytes, source_name
from ..formats.solutions import lurd, plans
from ..formats.solutions.snapshots import snapshots
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain
from ..formulations.plan_actions import action_name, cells_in
from ..game.level import Level
from ..game.rules import Playthrough, replay, require_win
from ..support.text import count_of, decode, one_line
from .domain import UserDomain
from .own_problem import OwnProblem
from .plan_validation import PlanOutcome, validate_plan


class Played(NamedTuple):
    """The moves of a given solution. If it was a plan, also its actions and their domain."""

    moves: Playthrough
    plan: list[str] | None = None
    domain: Domain | None = None
    outcome: PlanOutcome | None = None
    """The cost and the goal by the PDDL, if the plan was applied in a user's domain."""


class Given(NamedTuple):
    """A solution that the user brings, as the text of its moves or as a plan file."""

    moves: str = ""
    plan_file: str | None = None
    domains: Sequence[Domain] = ()
    """The user's own domains, to which the plan may belong."""
    source_problem: SourceProblem | None = None
    """The PDDL problem that the level was read from, to which the plan may belong too."""

    def play(self, level: Level) -> Played:
        """Replay the solution. Raises `IllegalStepError` at the first step that breaks a rule."""
        if self.plan_file is None:
            return Played(lurd.play(level, self.moves))
        text = decode(read_bytes(self.plan_file))
        if lurd.looks_like_solution(text):
            return Played(lurd.play(level, text))
        domains = (*self.domains, *BUILTIN_DOMAINS.values())
        try:
            plan = plans.read(text, [name for each in domains for name in each.info.actions])
        except UsageError as error:
            raise FileError(f"{source_name(self.plan_file)}: {error}") from None
        return self._play_plan(level, plan)

    def _play_plan(self, level: Level, plan: list[str]) -> Played:
        is_ipc = ipc.is_ipc_plan(plan) and not cells_in(plan[0])
        if is_ipc and not isinstance(self.source_problem, OwnProblem):
            moves = Playthrough(level, replay(level, ipc.action_ids(plan)))
            if self.source_problem:
                ipc.require_same_actions(plan, self.source_problem.plan(list(moves)))
            return Played(moves)
        domain, outcome = self._domain_of(plan), None
        # A domain with options has several problems for a level, and a plan does not say which.
        if isinstance(domain, UserDomain) and domain.name != "pack":
            outcome = validate_plan(domain.simulation(level).task, plan)
        try:
            moves = Playthrough(level, replay(level, domain.decoder(level).action_ids(plan)))
            return Played(moves, plan, domain, outcome)
        except IllegalStepError as error:
            although = ". The domain allows that, and check-domain shows why" if outcome else ""
            raise IllegalStepError(error.step, error.reason + although) from None

    def _domain_of(self, plan: list[str]) -> Domain:
        """Return the domain that has most of the plan's actions, and of equals the user's own."""
        names = set(map(action_name, plan))
        candidates = [domain for domain in self.domains if domain.files]
        if not plan or any(map(cells_in, plan)):
            candidates += filter(None, [domain_with_actions(map(action_name, plan))])
        if not plan:
            return next(iter(candidates), BUILTIN_DOMAINS["step"])
        if not candidates:
            raise UsageError(
                f"{plan[0]} is not an action of a built-in domain; give the plan's domain with "
                "--domain"
            )
        return max(candidates, key=lambda d: len(names & {*map(action_name, d.info.actions)}))


class Verdict(NamedTuple):
    """Whether a solution wins, in words, and its moves if it does."""

    text: str
    winning_moves: Playthrough | None = None
    is_saved_game: bool = False
    """Whether the moves are an unfinished game, which was never meant to win."""
    step: int | None = None
    """The first illegal step, counted from 1."""
    cost: float | None = None

    def as_dict(self) -> dict[str, object]:
        """Return the verdict as `--json` prints it."""
        moves = self.winning_moves
        about = {"valid": moves is not None, "message": self.text, "step": self.step}
        if moves is None:
            return about | dict.fromkeys(("cost", "moves", "pushes", "solution"))
        counts = {"moves": len(moves), "pushes": moves.pushes}
        return {**about, "cost": self.cost, **counts, "solution": lurd.write(moves)}


def validate(level: Level, given: Given) -> Verdict:
    """Replay a solution, and say whether it wins or where it goes wrong."""
    try:
        moves, _, _, outcome = given.play(level)
        if outcome and outcome.false_goal:
            goal = one_line(outcome.false_goal)
            return Verdict(f"Not a win: every action applies, but the goal needs {goal}")
        require_win(level, moves)
    except IllegalStepError as error:
        return Verdict(f"Invalid: {error}", step=error.step)
    except InvalidSolutionError as error:
        return Verdict(f"Not a win: every step is legal, but {error}")
    pushes = count_of(moves.pushes, "push")
    text = f"Valid: it wins in {count_of(len(moves), 'move')} and {pushes}"
    if not outcome:
        return Verdict(text, moves)
    cost = int(outcome.cost) if outcome.cost == int(outcome.cost) else outcome.cost
    return Verdict(f"{text}, and the plan costs {cost}", moves, cost=cost)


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
            text = "a saved game, which is not meant to win"
            yield "", Verdict(f"{text}. {verdict.text}", is_saved_game=True, step=verdict.step)


def domain_with_actions(names: Iterable[str]) -> Domain | None:
    """Return the built-in domain that has most of a plan's actions, if any has some."""
    wanted = set(names)
    best = max(BUILTIN_DOMAINS.values(), key=lambda d: len(wanted.intersection(d.action_names)))
    return best if wanted.intersection(best.action_names) else None
