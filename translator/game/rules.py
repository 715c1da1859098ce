"""The rules of Sokoban. Every plan is replayed by them before a user sees it."""

from collections.abc import Container, Iterable, Iterator
from enum import IntEnum
from itertools import takewhile
from typing import Literal, NamedTuple

from ..errors import IllegalStepError, InvalidSolutionError
from ..support.stopping import checkpoint
from ..support.text import count_of
from .level import Cell, Level, cell_name, neighbours

COURSE_STEP_LIMIT = 50
Measure = Literal["moves", "pushes"]
"""The two ways to count the length of a solution."""


class Action(IntEnum):
    """The four moves of the player, numbered as the course's action IDs."""

    UP = 1
    DOWN = 2
    LEFT = 3
    RIGHT = 4

    def ahead_of(self, cell: Cell) -> Cell:
        """Return the neighbour of a cell in this direction."""
        return neighbours(cell)[self - 1]

    @classmethod
    def between(cls, cell: Cell, neighbour: Cell) -> "Action":
        """Return the direction from a cell to its neighbour."""
        return cls(neighbours(cell).index(neighbour) + 1)


_ACTIONS = dict(zip("udlr", Action, strict=True))


class State(NamedTuple):
    """The position of the player and the boxes, which is all that changes during play."""

    player: Cell
    boxes: frozenset[Cell]


class Move(NamedTuple):
    """One legal step, with the states on both sides of it."""

    action: Action
    before: State
    after: State

    @property
    def is_push(self) -> bool:
        """Whether the step moves a box."""
        return self.after.player in self.before.boxes

    @property
    def letter(self) -> str:
        """The step in LURD, where a push is a capital."""
        return ("UDLR" if self.is_push else "udlr")[self.action - 1]


def start(level: Level) -> State:
    """Return the level's starting position."""
    return State(level.player, level.boxes)


def step(floor: Container[Cell], state: State, action: Action) -> State:
    """Return the next state. A blocked move returns the very same state."""
    ahead = action.ahead_of(state.player)
    if ahead not in floor:
        return state
    if ahead not in state.boxes:
        return State(ahead, state.boxes)
    beyond = action.ahead_of(ahead)
    if beyond not in floor or beyond in state.boxes:
        return state
    return State(ahead, state.boxes - {ahead} | {beyond})


def why_blocked(state: State, action: Action) -> str:
    """Say in words what blocks a move."""
    ahead, direction = action.ahead_of(state.player), action.name.lower()
    if ahead not in state.boxes:
        return f"moving {direction} from {cell_name(state.player)} walks into a wall"
    obstacle = "another box" if action.ahead_of(ahead) in state.boxes else "a wall"
    return f"pushing the box at {cell_name(ahead)} {direction} drives it into {obstacle}"


def replay(level: Level, actions: Iterable[Action]) -> Iterator[Move]:
    """Play the actions, raising `IllegalStepError` at the first that is blocked."""
    state = start(level)
    for number, action in enumerate(actions, 1):
        checkpoint()
        after = step(level.floor, state, action)
        if after is state:
            raise IllegalStepError(number, why_blocked(state, action))
        yield Move(action, state, after)
        state = after


class Playthrough:
    """Legal moves from a level's start. Only their letters are kept, and not every state."""

    def __init__(self, level: Level, moves: Iterable[Move]) -> None:
        self._level, self.end, letters = level, start(level), []
        for move in moves:
            letters.append(move.letter)
            self.end = move.after
        self.letters = "".join(letters)
        """The moves in LURD."""

    def __len__(self) -> int:
        return len(self.letters)

    def __iter__(self) -> Iterator[Move]:
        return replay(self._level, actions_of(self.letters))

    @property
    def pushes(self) -> int:
        """The number of moves that push a box."""
        return sum(map(str.isupper, self.letters))

    @property
    def boxes_left(self) -> int:
        """The number of boxes that are off target at the end."""
        return len(self.end.boxes - self._level.targets)


def actions_of(letters: str) -> list[Action]:
    """Return the action IDs of moves in plain LURD."""
    return [_ACTIONS[letter] for letter in letters.lower()]


def require_win(level: Level, moves: Iterable[Move]) -> Playthrough:
    """Return the moves, or raise `InvalidSolutionError` if they do not end in a win."""
    played = moves if isinstance(moves, Playthrough) else Playthrough(level, moves)
    if left := played.boxes_left:
        raise InvalidSolutionError(f"the solution ends with {count_of(left, 'box')} off target")
    return played


def up_to_first_win(level: Level, moves: Iterable[Move]) -> Playthrough:
    """Return the moves without any that are made after the level has been won."""
    return Playthrough(level, takewhile(lambda move: move.before.boxes != level.targets, moves))


def walk(floor: Container[Cell], state: State, goal: Cell) -> list[Action] | None:
    """Return a shortest walk to the cell that moves no box, or None if there is none."""
    return dict(walks(floor, state, [goal])).get(goal)


def walks(
    floor: Container[Cell], state: State, goals: Iterable[Cell]
) -> Iterator[tuple[Cell, list[Action]]]:
    """Yield a shortest walk to each of the cells that the player can reach."""
    came_from, frontier, wanted = {state.player: state.player}, [state.player], set(goals)
    for cell in frontier:
        if cell in wanted:
            wanted.remove(cell)
            actions, at = [], cell
            while at != state.player:
                actions.append(Action.between(came_from[at], at))
                at = came_from[at]
            yield cell, actions[::-1]
        if not wanted:
            return
        for near in neighbours(cell):
            if near in floor and near not in state.boxes and near not in came_from:
                came_from[near] = cell
                frontier.append(near)
