"""Checks a solution twice: in the PDDL, as VAL does, and by the rules of the game."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..config.domains import DomainChoice, File, load_domain
from ..errors import IllegalStepError, InvalidSolutionError, LevelError, SokobanError, UsageError
from ..formats.levels.entry import Entry
from ..formats.levels.files import read_bytes
from ..formats.solutions import lurd
from ..formats.solutions.snapshots import garbled_solutions, snapshots
from ..formulations.domain import Domain, Text
from ..game.level import Level
from ..game.rules import Playthrough, require_win
from ..solving.inputs import as_entry, have_own_domain
from ..solving.result import Result
from ..support.text import count_of, decode, one_line
from .edited_copy import as_user_domain
from .given_solution import Given
from .given_task import GivenTask
from .own_rules import as_game, written_task
from .problem_file import task_of


@dataclass(frozen=True)
class Verdict:
    """Whether a solution wins, and whether it is valid in the PDDL. It is true if it is `valid`."""

    message: str
    winning_moves: Playthrough | None = None
    valid_in_pddl: bool | None = None
    """None if the solution was not applied in any PDDL."""
    step: int | None = None
    """The first illegal step, counted from 1."""
    cost: float | None = None
    """The plan's cost in the user's PDDL."""
    is_saved_game: bool = False
    """Whether the moves are an unfinished game, which was never meant to win."""
    own_rules: bool = False
    """Whether the user's PDDL is the game, so that a plan need not win by Sokoban's rules."""

    @property
    def valid(self) -> bool:
        """Whether the solution wins by the rules of the game, and the PDDL does not forbid it."""
        return bool(self.valid_in_pddl) if self.own_rules else self.winning_moves is not None

    @property
    def solution(self) -> str | None:
        """The winning moves in LURD."""
        return None if self.winning_moves is None else lurd.write(self.winning_moves)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.message

    def as_dict(self) -> dict[str, object]:
        """Return the verdict as `--json` prints it."""
        moves = self.winning_moves
        return {
            "valid": self.valid,
            "valid_in_pddl": self.valid_in_pddl,
            "message": self.message,
            "step": self.step,
            "cost": self.cost,
            "moves": None if moves is None else len(moves),
            "pushes": None if moves is None else moves.pushes,
            "solution": self.solution,
        }


def validate(
    level: Level | str | Any,
    solution: str | Sequence[str] | os.PathLike[str] | Result,
    *,
    domain: DomainChoice | None = None,
    problem_template: File | None = None,
    example: File | None = None,
    own_rules: bool = False,
) -> Verdict:
    """Check a solution of whatever `solve` takes: a level, or a PDDL problem with its `domain`.

    The solution is moves, a plan's text, a list of actions, a plan file's `Path`, or a `Result`.
    A wrong solution gets a verdict. What cannot be read raises a `SokobanError`. With `own_rules`,
    the user's PDDL is the game.
    """
    entry = as_entry(level, None, domain, has_encoding=bool(problem_template or example))
    needs_domain = domain is not None and not have_own_domain([entry])
    domains = [load_domain(domain, problem_template, example)] if domain and needs_domain else []
    game = task_of(entry) if own_rules else None
    if own_rules and not game and domains and domains[0].files:
        game = written_task(as_game(domains[0]), entry.level())
    if isinstance(solution, Result):
        if solution.solution is not None and not (entry.source_problem or game):
            return validate_given(entry, Given(solution.solution))
        if solution.plan is None:
            raise UsageError(f"there is nothing to validate: the result is {solution.status}")
        solution = solution.plan
    if isinstance(solution, os.PathLike):
        file = Text(decode(read_bytes(solution)), os.fspath(solution))
    else:
        text = solution if isinstance(solution, str) else "\n".join(map(str, solution))
        file = Text(text, "the solution")
    return validate_given(entry, Given.read(file, entry, domains, game), game)


def validate_given(entry: Entry, given: Given, game: GivenTask | None = None) -> Verdict:
    """Say whether a solution wins the entry's level, or the `game`, or else where it goes wrong."""
    if game:
        return _by_own_rules(game, given)
    if given.plan is not None and given.domain:
        return _validate_plan(entry, given, given.domain, given.plan)
    verdict, task = _by_the_rules(entry.level(), given), task_of(entry)
    if verdict.winning_moves is None or not task:
        return verdict
    if not task.has_one_move_per_action:
        unchecked = "The problem was not checked, since moves are no plan of it; give its plan"
        return replace(verdict, message=f"{verdict}. {unchecked}")
    try:
        plan = task.decoder(entry.level()).plan_for(list(verdict.winning_moves)) or []
        return _with_cost(verdict, task.validated_cost(task.problem(), plan))
    except InvalidSolutionError as error:
        return _refused_by_the_pddl(error)


def validate_stored(entry: Entry, game: GivenTask | None = None) -> Iterator[tuple[str, Verdict]]:
    """Yield the title and the verdict of each solution and saved game in an entry's notes."""
    found = (*snapshots(entry.notes), *garbled_solutions(entry.notes))
    for snapshot in sorted(found, key=lambda each: each.lines.start):
        try:
            verdict = validate_given(entry, Given(snapshot.moves), game)
        except SokobanError as error:
            verdict = Verdict(f"Invalid: {error}")
        if verdict.valid or snapshot.claims_to_win:
            yield one_line(snapshot.title) or "solution", verdict
        elif snapshot.title or "*" in snapshot.moves:
            message = f"a saved game, which is not meant to win. {verdict}"
            yield "", replace(verdict, message=message, is_saved_game=True)


def _validate_plan(entry: Entry, given: Given, domain: Domain, plan: list[str]) -> Verdict:
    if isinstance(domain, GivenTask):
        problem = domain.problem()
    elif domain.has_one_move_per_action or (domain.files and domain.name != "pack"):
        problem = domain.problem(entry.level(), frozenset())
    else:  # a level has several problems in this domain, and a plan does not say which it is for
        return _by_the_rules(entry.level(), given)
    try:
        cost = as_user_domain(domain).validated_cost(problem, plan)
    except InvalidSolutionError as error:
        if not domain.files and not (verdict := _by_the_rules(entry.level(), given)):
            return replace(verdict, valid_in_pddl=False)  # this names the rule that is broken
        return _refused_by_the_pddl(error)
    try:
        level = domain.board.level if isinstance(domain, GivenTask) else entry.level()
        verdict = _by_the_rules(level, given)
    except LevelError as error:
        verdict = Verdict(f"Not shown to win: {error}")
    return _with_cost(verdict, cost) if domain.files else replace(verdict, valid_in_pddl=True)


def _by_own_rules(game: GivenTask, given: Given) -> Verdict:
    try:
        cost = game.validated_cost(game.problem(), plan := given.as_plan_of(game))
    except InvalidSolutionError as error:
        return _refused_by_the_pddl(error)
    message = f"Valid: it reaches the goal in {count_of(len(plan), 'action')}, at a cost of {cost}"
    return Verdict(message, valid_in_pddl=True, cost=cost, own_rules=True)


def _by_the_rules(level: Level, given: Given) -> Verdict:
    try:
        moves = require_win(level, given.play(level).moves)
    except IllegalStepError as error:
        return Verdict(f"Invalid: {error}", step=error.step)
    except InvalidSolutionError as error:
        return Verdict(f"Not a win: every step is legal, but {error}")
    pushes = count_of(moves.pushes, "push")
    return Verdict(f"Valid: it wins in {count_of(len(moves), 'move')} and {pushes}", moves)


def _with_cost(verdict: Verdict, cost: float) -> Verdict:
    """Add to the verdict of the rules that the plan is valid in the PDDL."""
    message = f"{verdict}, and the plan costs {cost}"
    if not verdict.valid:
        reason = verdict.message.partition(": ")[2]
        message = f"Valid in the PDDL, at a cost of {cost}, but not shown to win Sokoban: {reason}"
    return replace(verdict, message=message, valid_in_pddl=True, cost=cost)


def _refused_by_the_pddl(error: InvalidSolutionError) -> Verdict:
    if isinstance(error, IllegalStepError):
        return Verdict(f"Invalid: {error}", valid_in_pddl=False, step=error.step)
    return Verdict(f"Not a win: every action applies, but {error}", valid_in_pddl=False)
