"""Solutions as text: LURD letters with pushes in capitals, or the course's action IDs."""

import re
from collections.abc import Iterable

from ..errors import IllegalStepError, LevelError, UsageError
from ..game.level import Level, cell_name
from ..game.rules import Action, Move, replay
from . import runlength

MAX_MOVES = 1_000_000

_LETTERS = dict(zip(Action, "udlr", strict=True))
_ACTIONS = {letter: action for action, letter in _LETTERS.items()}


def write(moves: Iterable[Move]) -> str:
    return "".join(
        _LETTERS[move.action].upper() if move.is_push else _LETTERS[move.action] for move in moves
    )


def actions(solution: str) -> list[Action]:
    return [_ACTIONS[letter] for letter in solution.lower()]


def looks_like_solution(text: str) -> bool:
    return bool(re.fullmatch(r"[lurdLURD0-9\s,()\[\]]+", text))


def play(level: Level, text: str) -> list[Move]:
    """Replay a solution as a user typed it. Raises `IllegalStepError` at the first bad step.

    Capitals must mark exactly the pushes, unless every letter has the same case.
    """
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
