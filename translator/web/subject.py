"""The one thing that every request is about: a position of a level, under some rules."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ..config.domains import user_domain
from ..deadlocks.pruning import ALL_RULES, PruningRule
from ..errors import IllegalStepError, LevelError, PddlError
from ..formats.levels.board import read_board
from ..formats.solutions import lurd
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain, Text
from ..game.level import Level
from ..game.rules import Move
from ..support.stopping import StoppedError, checkpoint, stopping_when
from ..support.text import count_of, with_plain_spacing
from ..user_pddl.board.board import Board
from ..user_pddl.given_task import GivenTask
from ..user_pddl.interpreter import Atoms
from ..user_pddl.own_rules import as_game, written_task
from ..user_pddl.plan_validation import apply_plan
from ..user_pddl.problem_editing import with_facts

_SECONDS_TO_FOLLOW_MOVES = 5
_SOURCES = {"text": "your domain", "example": "your problem", "template": "your template"}


@dataclass(frozen=True)
class Subject:
    """What the user is working on. A property raises the error of any part that it needs."""

    rows: Sequence[str]
    """The level as it is drawn."""
    rules: str | Mapping[str, str]
    """A built-in domain's name, or the user's `text` with any `example` or `template`."""
    moves: str = ""
    """The moves that have been played by Sokoban's rules."""
    actions: Sequence[str] = ()
    """The actions that have been played by the user's own rules."""
    pruning: bool = True
    own_rules: bool = False
    is_given: bool = False
    """Whether the level is the board of the user's example, which is then planned as given."""

    @cached_property
    def domain(self) -> Domain:
        """The domain, with its way to write problems."""
        if isinstance(self.rules, str):
            return BUILTIN_DOMAINS[self.rules]
        return user_domain(self._file("text"), *map(self._files.get, ("template", "example")))

    @property
    def pruning_rules(self) -> frozenset[PruningRule]:
        """The pruning that the user allows."""
        return ALL_RULES if self.pruning else frozenset()

    @cached_property
    def given(self) -> GivenTask | None:
        """The user's domain and problem, if the level is that problem's board."""
        return _given_task(self._file("text"), self._file("example")) if self.is_given else None

    @cached_property
    def start(self) -> Level | None:
        """The level before any move, or None for a problem from which no board can be read."""
        return self.given.level if self.given else drawn_level(self.rows)

    @cached_property
    def level(self) -> Level | None:
        """The position that has been reached."""
        if self.own_rules:
            return self.task.level if self.task else None
        if self.start and self._moves:
            return self.start.with_position(*self._moves[-1].after)
        return self.start

    @cached_property
    def first_task(self) -> GivenTask | None:
        """The PDDL for the level's start, if later positions are states of that very task."""
        if self.given:
            # A copy of `push` has no action for a step, so its problems are written afresh.
            can_follow = self.own_rules or self.given.has_one_move_per_action
            return self.given if can_follow or not self._moves else None
        return _written_task(self.domain, drawn_level(self.rows)) if self.own_rules else None

    @cached_property
    def states(self) -> list[Atoms]:
        """The first task's states along the play. Own actions count as far as they still apply."""
        assert self.first_task
        task, plan = self.first_task.task, self.actions if self.own_rules else ()
        if self._moves and not self.own_rules:
            plan = _plan_for(self.first_task, self._moves)
        states = [task.init]
        with suppress(IllegalStepError):
            for _, state in apply_plan(task, plan):
                states.append(state)
        return states

    @cached_property
    def task(self) -> GivenTask | None:
        """The PDDL that is planned as it stands, or None if each stage writes its own problem."""
        if not (first := self.first_task) or not self.states[1:]:
            return first
        (before, *_, now), (text, source) = self.states, first.problem_file
        text = with_facts(first.problem_info, text, sorted(now - before), before - now)
        done = count_of(len(self.states) - 1, "action")
        note = f"; Here :init has the facts after {done}. Any drawing shows the start.\n"
        return replace(first, problem_file=Text(note + text, source), known_board=self._board_now())

    @cached_property
    def problem(self) -> str:
        """The position's PDDL problem, which the translator has accepted with the domain."""
        if self.task:
            return self.task.problem_file.text
        assert self.level
        problem = self.domain.problem(self.level, self.pruning_rules)
        self.domain.require_readable(problem)
        return problem

    @cached_property
    def _moves(self) -> list[Move]:
        """The moves, unless an edit of the problem has changed the board that they were made on."""
        is_stale = self.given and self.start and not _has_rows(self.start, self.rows)
        return list(lurd.play(self.start, self.moves)) if self.start and not is_stale else []

    def _board_now(self) -> Board | str:
        assert self.first_task
        try:
            if self.own_rules:
                return self.first_task.on_board.board_at(self.states[-1])
            assert self.level
            return replace(self.first_task.board, level=self.level, boxes={}, own_targets={})
        except LevelError as error:
            return error.cause

    @cached_property
    def _files(self) -> dict[str, Text]:
        texts = {} if isinstance(self.rules, str) else self.rules
        # Text that is pasted from a web page or a file may bring these along.
        texts = {
            k: with_plain_spacing(t.removeprefix("\N{BYTE ORDER MARK}")) for k, t in texts.items()
        }
        return {key: Text(text, _SOURCES[key]) for key, text in texts.items() if text.strip()}

    def _file(self, key: str) -> Text:
        if key not in self._files:
            raise PddlError(f"{_SOURCES[key]} is empty; open its file, or paste it")
        return self._files[key]


def drawn_level(rows: Sequence[str]) -> Level:
    """Return the level that the page shows, with its cells in the same columns as there."""
    margin = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    try:
        level = read_board("\n".join(rows), range(1, len(rows) + 1))
    except LevelError as error:
        fault = LevelError(error.cause)  # a drawing has no lines and no other symbols
        fault.cells = tuple((row, column + margin) for row, column in error.cells)
        raise fault from None
    parts = level.walls, level.floor, level.targets, level.boxes
    walls, floor, targets, boxes = (frozenset((r, c + margin) for r, c in each) for each in parts)
    return Level(walls, floor, targets, boxes, (level.player[0], level.player[1] + margin))


def task_for(domain: Domain, problem: str, level: Level) -> GivenTask:
    """Return the task of a problem that a domain has written for a level."""
    return _placed(GivenTask(domain.text, domain.source, Text(problem, "the problem")), level)


def _placed(task: GivenTask, level: Level) -> GivenTask:
    """Return a task that was written for a level, with its board on that level's own cells."""
    board = next(task.board.placed_on(level), None) if task.level else None
    checkpoint()  # a reading that the request's end has cut short must not be kept
    return replace(task, known_board=board or "its facts show another board, or none")


def _plan_for(task: GivenTask, moves: Sequence[Move]) -> list[str]:
    """Return actions that make some moves. Raises `PddlError`."""
    deadline = time.monotonic() + _SECONDS_TO_FOLLOW_MOVES
    try:
        with stopping_when(lambda: time.monotonic() > deadline):
            return task.on_board.plan_for(moves)
    except IllegalStepError as error:
        raise PddlError(f"your PDDL has no action for move {error.step}") from None
    except StoppedError:
        raise PddlError("your PDDL allows too many actions to find those of your moves") from None


def _has_rows(level: Level, rows: Sequence[str]) -> bool:
    return level.rows() == [row.rstrip() for row in rows]


@lru_cache(maxsize=4)  # reading a board takes a moment, and each move asks again
def _given_task(domain: Text, problem: Text) -> GivenTask:
    task = GivenTask.of(domain, problem)
    if not task.level:
        checkpoint()  # a reading that the request's end has cut short must not be kept
    return task


@lru_cache(maxsize=4)
def _written_task(domain: Domain, level: Level) -> GivenTask:
    return _placed(written_task(as_game(domain), level), level)
