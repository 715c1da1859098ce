"""A domain and a problem as the user gave them. They go to the planner and the validator as is."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from ..errors import LevelError, PddlError
from ..formulations.builtin import BuiltinDomain
from ..formulations.decoder import Decoder
from ..formulations.domain import PlannerHints, Text
from ..game.level import Level
from ..support.stopping import StoppedError, stopping_when
from .board.board import Board, BoardSimulation
from .board.reading import possible_boards, read_board
from .domain import UserDomain, parsed, read_problem_info
from .edited_copy import original_of
from .interpreter import Task
from .plan_validation import validated_cost
from .problem_info import ProblemInfo
from .slips import domain_slips, problem_slips

_MOST_SECONDS_FOR_THE_BOARD = 10
_MOST_SLIPS_NAMED = 5


@dataclass(frozen=True)
class GivenTask(UserDomain):
    """A domain with just one problem. A board is read from it only to draw it and to replay."""

    problem_file: Text
    known_board: Board | str | None = field(default=None, compare=False)
    """The board, or the reason why there is none, where that need not be read from the problem."""

    @classmethod
    def of(cls, domain: Text, problem: Text) -> "GivenTask":
        """Return the task. Raises `PddlError`, with the line, if Fast Downward refuses it."""
        parsed(*domain)
        task = cls(*domain, problem)
        try:
            task.require_readable(task.problem())
        except PddlError:
            if task.slips:  # ours names the line and the cure
                raise PddlError(task.slips[0]) from None
            raise
        return task

    @cached_property
    def problem_info(self) -> ProblemInfo:
        """The problem's objects, facts and goal."""
        return read_problem_info(*self.problem_file)

    @cached_property
    def task(self) -> Task:
        """The interpreter for the domain and the problem."""
        return Task(self.info, self.problem_info)

    @cached_property
    def slips(self) -> list[str]:
        """The likely mistakes in both files, each with its file and line."""
        in_problem = problem_slips(self.info, self.problem_info)
        return [
            *(f"{self.source}, {slip}" for slip in domain_slips(self.info)),
            *(f"{self.problem_file.source}, {slip}" for slip in in_problem),
        ][:_MOST_SLIPS_NAMED]

    @property
    def warnings(self) -> list[str]:
        """What was put in standard form, and the slips that Fast Downward lets pass."""
        problem = self.problem_info
        found = *problem.warnings, *problem.misplacements(self.info.name)
        in_problem = (f"{self.problem_file.source}, {warning}" for warning in found)
        return [*super().warnings, *in_problem, *self.slips]

    @property
    def level(self) -> Level | None:
        """The board that the problem describes, if one can be read."""
        return None if isinstance(self._reading, str) else self._reading.level

    @property
    def board(self) -> Board:
        """The level with the problem's names. Raises `LevelError` if no board can be read."""
        if isinstance(self._reading, str):
            raise LevelError(self.why_no_board)
        return self._reading

    @property
    def why_no_board(self) -> str:
        """The reason why `level` is None."""
        return f"no board can be read from the problem: {self._reading}"

    @cached_property
    def boards(self) -> list[Board]:
        """Every board that the facts fit, however the actions play on it."""
        return list(possible_boards(self.task))

    @cached_property
    def on_board(self) -> BoardSimulation:
        """The task on its board. Raises `LevelError` if no board can be read."""
        return BoardSimulation(self.board, self.task)

    @property
    def file_name(self) -> str:
        """What messages call the problem."""
        return PurePath(self.problem_file.source).name

    @property
    def has_one_move_per_action(self) -> bool:
        """Whether the board's player is followed from cell to cell, to tell each action's move."""
        return self.level is not None and bool(self.board.player_patterns)

    @property
    def may_need_axioms(self) -> bool:
        """Whether the translator may make axioms. It splits an action at an `or`, but no goal."""
        if any((part.negated or part).children() for part in self.problem_info.goal.conjuncts()):
            return True
        return not {"exists", "forall", ":derived"}.isdisjoint(self.info.definition.tokens())

    @property
    def hints(self) -> PlannerHints:
        """The stock translator. A version of one of our domains gets its options, for speed."""
        return PlannerHints(
            translate_options=self._original.hints.translate_options if self._original else (),
            takes_patches=False,
            accepts_bound=not self.info.has_costs,
        )

    def problem(self, *_: object, **__: object) -> str:
        """Return the problem that was given, in standard form."""
        return self.problem_info.standard_text(self.info.name)

    def decoder(self, level: Level) -> Decoder:
        """Return the decoder for the task's own board."""
        if self._original and not self.has_one_move_per_action:
            return self._original.decoder(level)
        return self.on_board

    def validated_cost(self, problem: str, plan: Sequence[str]) -> float:  # noqa: ARG002
        """Apply the plan in the task, and return its cost. Raises `InvalidSolutionError`."""
        return validated_cost(self.task, plan)

    def problem_error(self, cause: str, token: str | None, problem: str) -> PddlError:  # noqa: ARG002
        """Return the error with the first line of the problem that has the token."""
        lines = (word.line for word in self.problem_info.definition.tokens() if word == token)
        place = f", line {line}" if (line := next(lines, None)) else ""
        return PddlError(f"{self.problem_file.source}{place}: {cause}")

    @cached_property
    def _original(self) -> BuiltinDomain | None:
        return original_of(self.info)

    @cached_property
    def _reading(self) -> Board | str:
        """The board, or the reason why there is none."""
        if self.known_board:
            return self.known_board
        deadline = time.monotonic() + _MOST_SECONDS_FOR_THE_BOARD
        try:
            with stopping_when(lambda: time.monotonic() > deadline):
                board = read_board(self.task)
        except LevelError as error:
            return str(error)
        except StoppedError:
            return "none was found in the time for that"
        return board if board.player_patterns or self._original else "no fact places the player"
