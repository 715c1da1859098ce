"""Finds the snapshots in a level's notes: the .sok format's word for solutions and saved games."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, takewhile
from operator import not_
from typing import NamedTuple

from ...errors import FileError, LevelError, LevelTooLargeError, SokobanError
from ...game.level import Level
from ...game.rules import Measure, require_win
from .. import run_length
from ..lines import cleaned
from . import lurd

HEADING = re.compile(r".{0,40}\b(?:solution|snapshot|save ?d? ?game)", re.IGNORECASE)
MOVES = re.compile(r"[\s\d()\[\]{}*]*[lurdLURD][\s\d()\[\]{}*lurdLURD]*")
FEWEST_SURE_MOVES = 8
"""A line of fewer letters may be a word, such as a title, rather than moves."""

MAX_ADDED_MOVES = 3_000_000
_MOST_GARBLED_LINES = 100

_LEVELS_OWN = re.compile(r"|[;\s]*(?:title|author)\s*:.*", re.IGNORECASE)
# A line that can only announce a solution, such as "Solution 12/3" or "Best Solution (Ann):".
_ANNOUNCEMENT = re.compile(r"(?i)[;\s]*((?:best )?solution(?:[^a-z:(]|\([^)]*\))*)(?::(.*))?")
# A line such as "Solution/Moves" or "Solution by Ann", which is only a note if nothing follows it.
_POSSIBLE_ANNOUNCEMENT = re.compile(
    r"(?i)[;\s]*(solution[ /]+(?!comment|name)(?:[a-z]+[^a-z:]*|by [^:]*)):?()"
)
_NOTE_WITH_KEY = re.compile(r"[\w ;-]+:.*|::.*")
ON_ONE_LINE = re.compile(rf"[;\s]*(solution[^:]{{0,40}}):({MOVES.pattern})", re.IGNORECASE)


class Snapshot(NamedTuple):
    """A sequence of moves in a level's notes, with its title if it has one."""

    title: str
    moves: str
    lines: range
    """The indexes of its lines among the notes, with that of a title such as "Solution"."""

    @property
    def claims_to_win(self) -> bool:
        """Whether it is presented as a solution, rather than as a saved game."""
        if re.search("snapshot|game", self.title, re.IGNORECASE):
            return False
        if self.title:
            return bool(re.search("solution|solved|best", self.title, re.IGNORECASE))
        return len(self.moves) >= FEWEST_SURE_MOVES and "*" not in self.moves[:-1]


def snapshots(notes: Sequence[str]) -> Iterator[Snapshot]:
    """Yield the snapshots in a level's notes, without replaying them."""
    lines, at, above = cleaned(notes), 0, -1
    while at < len(lines):
        inline, first = ON_ONE_LINE.fullmatch(lines[at]), at
        at += 1
        if not (inline or MOVES.fullmatch(lines[first])):
            above = first if lines[first] else above
            continue
        while at < len(lines) and MOVES.fullmatch(lines[at]):
            at += 1
        moves = "".join([inline[2] if inline else lines[first], *lines[first + 1 : at]]).strip()
        if inline:
            yield Snapshot(inline[1], moves, range(first, at))
        elif above >= 0 and _is_title_of_moves(lines, above):
            yield Snapshot(lines[above].strip(" ;:"), moves, range(above, at))
        else:
            yield Snapshot("", moves, range(first, at))
        above = -1


def _is_title_of_moves(lines: Sequence[str], at: int) -> bool:
    """Return whether the last line above some moves names them, and is no note on the level."""
    if HEADING.match(lines[at]):
        return not lines[at].lower().startswith("title:")
    return at > 0 and not lines[at - 1] and not _NOTE_WITH_KEY.fullmatch(lines[at])


def garbled_solutions(notes: Sequence[str]) -> Iterator[Snapshot]:
    """Yield whatever is announced as a solution, but is not written in the letters of moves."""
    lines, read = cleaned(notes), {at for each in snapshots(notes) for at in each.lines}
    for at, line in enumerate(lines):
        announced = _ANNOUNCEMENT.fullmatch(line)
        if not announced and any(lines[at + 1 : at + 2]) and at + 1 not in read:
            announced = None if ":" in lines[at + 1] else _POSSIBLE_ANNOUNCEMENT.fullmatch(line)
        if announced and at not in read:
            below = dropwhile(not_, lines[at + 1 : at + _MOST_GARBLED_LINES])
            text = announced[2] or "".join(takewhile(lambda x: x and ":" not in x, below))
            yield Snapshot(announced[1].strip(), text.strip(), range(at, at + 1))


def is_bare(snapshot: Snapshot, notes: Sequence[str]) -> bool:
    """Return whether a snapshot has no words of its own, in its title, above it or below it."""
    lines, span = cleaned(notes), snapshot.lines
    starts = (other.lines.start for other in snapshots(notes) if other.lines.start >= span.stop)
    below = lines[span.stop : next(starts, None)]
    # Without the word "Solution", the last line above it is its title, however far above.
    above = (
        lines[: span.start][-1:] if snapshot.title else [*filter(None, lines[: span.start])][-1:]
    )
    is_titled = snapshot.title.strip().lower() not in ("", "solution")
    return not (is_titled or any(below)) and all(map(_LEVELS_OWN.fullmatch, above))


def require_few_moves(lines: Sequence[str]) -> None:
    """Raise `FileError` if run-length codes add too many moves to the snapshots in a file."""
    added = 0
    for snapshot in snapshots(lines) if re.search(r"\d[(lurdLURD]", "\n".join(lines)) else ():
        try:
            added += len(run_length.expand(snapshot.moves, lurd.MAX_MOVES)) - len(snapshot.moves)
        except LevelError as error:
            added += lurd.MAX_MOVES if isinstance(error, LevelTooLargeError) else 0
        if added > MAX_ADDED_MOVES:
            raise FileError(
                f"line {snapshot.lines.stop}: run-length codes add more than the limit of "
                f"{MAX_ADDED_MOVES:,} moves to the file's solutions"
            )


def winning_snapshots(level: Level, notes: Sequence[str]) -> Iterator[tuple[str, Snapshot]]:
    """Yield each snapshot in the notes that wins the level, after its moves in LURD."""
    for snapshot in snapshots(notes):
        with suppress(SokobanError):
            yield lurd.write(require_win(level, lurd.play(level, snapshot.moves))), snapshot


def best_solution(
    level: Level, all_notes: Iterable[Sequence[str]], measure: Measure = "moves"
) -> str | None:
    """Return the best solution that any of these notes hold for the level."""
    found = (solution for notes in all_notes for solution, _ in winning_snapshots(level, notes))
    return lurd.shortest(found, measure)
