"""Solutions as text: LURD letters with pushes in capitals, or the course's action IDs."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from ..errors import IllegalStepError, LevelError, UsageError
from ..game.level import Level, cell_name
from ..game.rules import Action, Move, State, boxes_left, replay, start, step, walk
from . import runlength

MAX_MOVES = 1_000_000

Measure = Literal["moves", "pushes"]

_LETTERS = dict(zip(Action, "udlr", strict=True))
_ACTIONS = {letter: action for action, letter in _LETTERS.items()}


def write(moves: Iterable[Move]) -> str:
    return "".join(
        _LETTERS[move.action].upper() if move.is_push else _LETTERS[move.action] for move in moves
    )


def score(solution: str, measure: Measure = "moves") -> tuple[int, int]:
    """Lower is better. The other measure breaks ties."""
    moves, pushes = len(solution), sum(map(str.isupper, solution))
    return (moves, pushes) if measure == "moves" else (pushes, moves)


def actions(solution: str) -> list[Action]:
    return [_ACTIONS[letter] for letter in solution.lower()]


def looks_like_solution(text: str) -> bool:
    return bool(re.fullmatch(r"[lurdLURD0-9\s,()\[\]*]+", text))


def play(level: Level, text: str) -> list[Move]:
    """Replay a solution as a user typed it. Raises `IllegalStepError` at the first bad step.

    Capitals must mark exactly the pushes, unless every letter has the same case.
    """
    text = text.replace("*", "").strip()  # where a saved game stood; it has the later moves too
    if "{" in text:
        raise UsageError("the solution changes between players, and a level here has one")
    if re.match(r"\[[\slurd\d]*\]\s*[\w(]", text):
        with suppress(IllegalStepError):
            if not boxes_left(level, moves := _forwards(level, text)):
                return moves
        return _in_reverse(level, text)
    return _forwards(level, text)


def _forwards(level: Level, text: str) -> list[Move]:
    letters = _as_letters(text)
    marks_pushes = letters not in (letters.lower(), letters.upper())
    moves = []
    for letter, move in zip(letters, replay(level, actions(letters)), strict=True):
        moves.append(move)
        if marks_pushes and letter.isupper() != move.is_push:
            kind, found = ("a push", "no box") if letter.isupper() else ("a walk", "a box")
            where = cell_name(move.after.player)
            raise IllegalStepError(len(moves), f"{letter!r} is {kind}, but {where} has {found}")
    return moves


def _in_reverse(level: Level, text: str) -> list[Move]:
    """The .sok format's reverse mode: from the targets, with jumps in brackets and pulls."""
    player, boxes, pulls, number = level.player, level.targets, [], 0
    for index, part in enumerate(re.split(r"[\[\]]", text)):
        for letter in _as_letters(part):
            number, action = number + 1, _ACTIONS[letter.lower()]
            to = action.ahead_of(player)
            box = 2 * player[0] - to[0], 2 * player[1] - to[1]
            if index % 2 == 0 and (to not in level.floor or to in boxes):
                raise IllegalStepError(number, f"in reverse, {cell_name(to)} is not free")
            if letter.isupper():
                if box not in boxes:
                    raise IllegalStepError(number, f"there is no box to pull at {cell_name(box)}")
                boxes = boxes - {box} | {player}
                pulls.append((to, Action.between(to, player)))
            player = to
    if boxes != level.boxes:
        raise IllegalStepError(number, "in reverse, it does not end at the level's start")
    state, forwards = start(level), []
    for stand, action in reversed(pulls):
        if (approach := walk(level.floor, state, stand)) is None:
            raise IllegalStepError(number, f"the player cannot walk to {cell_name(stand)}")
        forwards += [*approach, action]
        state = step(level.floor, State(stand, state.boxes), action)
    return list(replay(level, forwards))


def _as_letters(text: str) -> str:
    text = re.sub(r"[\s,;\[\]\"']", "", text)
    if re.fullmatch(r"\(?[0-9]+\)?", text):
        letters, alphabet = text.strip("()"), "1234"
    else:
        try:
            letters, alphabet = runlength.expand(text, MAX_MOVES), "udlrUDLR"
        except LevelError as error:
            raise UsageError(f"the solution cannot be read: {error}") from None
    if stray := re.search(f"[^{alphabet}]", letters):
        raise UsageError(
            f"step {stray.start() + 1} of the solution is {stray[0]!r}; a solution is the letters "
            "l, u, r and d, or the action IDs 1 up, 2 down, 3 left and 4 right"
        )
    return letters.translate(str.maketrans("1234", "udlr"))
