"""Reads and writes solutions: LURD letters with pushes in capitals, or the course's action IDs."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ...errors import IllegalStepError, InvalidSolutionError, LevelError, UsageError
from ...game.level import Level, cell_name
from ...game.pushes import Push, beyond, fill_in_walks
from ...game.rules import Measure, Move, Playthrough, actions_of, replay, require_win
from .. import run_length

MAX_MOVES = 1_000_000


def write(moves: Iterable[Move]) -> str:
    """Return the moves as LURD."""
    return moves.letters if isinstance(moves, Playthrough) else "".join(m.letter for m in moves)


def score(solution: str, measure: Measure = "moves") -> tuple[int, int]:
    """Return a key by which the best solution sorts first. The other measure breaks ties."""
    moves, pushes = len(solution), sum(map(str.isupper, solution))
    return (moves, pushes) if measure == "moves" else (pushes, moves)


def shortest(solutions: Iterable[str], measure: Measure = "moves") -> str | None:
    """Return the best of the solutions, or None if there is none."""
    return min(solutions, key=lambda solution: score(solution, measure), default=None)


def looks_like_solution(text: str) -> bool:
    """Return whether the text has only the characters of LURD or of action IDs."""
    return bool(re.fullmatch(r"[lurdLURD0-9\s,()\[\]*]+", text))


def play(level: Level, text: str) -> Playthrough:
    """Replay a solution as a user typed it. Raises `IllegalStepError` at the first bad step.

    Capitals must mark exactly the pushes, unless every letter has the same case.
    """
    text = text.replace("*", "").strip()  # a star only marks where a saved game stood
    if "{" in text:
        raise UsageError("the solution changes between players, and a level here has one")
    if re.match(r"\[[\slurdLURD\d()]*\]\s*[\w(\[]", text):
        with suppress(InvalidSolutionError):  # brackets may also enclose a list of moves
            return require_win(level, _forwards(level, text))
        return _in_reverse(level, text)
    return Playthrough(level, _forwards(level, text))


def _forwards(level: Level, text: str) -> Iterator[Move]:
    letters = as_letters(text)
    marks_pushes = letters not in (letters.lower(), letters.upper())
    for number, move in enumerate(replay(level, actions_of(letters)), 1):
        if marks_pushes and (letter := letters[number - 1]) != move.letter:
            kind, found = ("a push", "no box") if letter.isupper() else ("a walk", "a box")
            where = cell_name(move.after.player)
            raise IllegalStepError(number, f"{letter!r} is {kind}, but {where} has {found}")
        yield move


def _in_reverse(level: Level, text: str) -> Playthrough:
    """Play the .sok format's reverse mode: pulls from the targets, with jumps in brackets."""
    player, boxes, pushes, number = level.player, level.targets, [], 0
    for index, part in enumerate(re.split(r"[\[\]]", text)):
        for letter, action in zip(letters := as_letters(part), actions_of(letters), strict=True):
            number += 1
            if number > MAX_MOVES:
                raise UsageError(f"the solution has more than the limit of {MAX_MOVES:,} moves")
            to = action.ahead_of(player)
            box = beyond(to, player)
            if index % 2 == 0 and (to not in level.floor or to in boxes):
                raise IllegalStepError(number, f"in reverse, {cell_name(to)} is not free")
            if letter.isupper():
                if box not in boxes:
                    raise IllegalStepError(number, f"there is no box to pull at {cell_name(box)}")
                boxes = boxes - {box} | {player}
                pushes.append(Push(to, player, box))
            player = to
    if boxes != level.boxes:
        raise IllegalStepError(number, "in reverse, it does not end at the level's start")
    try:
        return Playthrough(level, replay(level, fill_in_walks(level, reversed(pushes))))
    except IllegalStepError as error:
        raise IllegalStepError(number, error.reason) from None


def as_letters(text: str) -> str:
    """Return typed letters or action IDs as plain LURD. Raises `UsageError`."""
    text = re.sub(r"[\s,;\[\]\"']", "", text)
    if re.fullmatch(r"\(?[0-9]+\)?", text):
        letters, alphabet = text.strip("()"), "1234"
    else:
        try:
            letters, alphabet = run_length.expand(text, MAX_MOVES), "udlrUDLR"
        except LevelError as error:
            raise UsageError(f"the solution cannot be read: {error}") from None
    if stray := re.search(f"[^{alphabet}]", letters):
        raise UsageError(
            f"step {stray.start() + 1} of the solution is {stray[0]!r}; a solution is the letters "
            "l, u, r and d, or the action IDs 1 up, 2 down, 3 left and 4 right"
        )
    return letters.translate(str.maketrans("1234", "udlr"))
