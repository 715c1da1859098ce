"""Finds the snapshots in a level's notes: the .sok format's word for solutions and saved games."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...errors import SokobanError
from ...game.level import Level
from ...game.rules import Measure, require_win
from ..lines import cleaned
from . import lurd

HEADING = re.compile(r".{0,40}\b(?:solution|snapshot|save ?d? ?game)", re.IGNORECASE)
MOVES = re.compile(r"[\s\d()\[\]{}*]*[lurdLURD][\s\d()\[\]{}*lurdLURD]*")
FEWEST_SURE_MOVES = 8
"""A line of fewer letters may be a word, such as a title, rather than moves."""

_ON_ONE_LINE = re.compile(rf"[;\s]*(solution[^:]{{0,40}}):({MOVES.pattern})", re.IGNORECASE)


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
        is_sure = len(self.moves) >= FEWEST_SURE_MOVES and "*" not in self.moves[:-1]
        return is_sure or "solution" in self.title.lower()


def snapshots(notes: Sequence[str]) -> Iterator[Snapshot]:
    """Yield the snapshots in a level's notes, without replaying them."""
    lines, at, above = cleaned(notes), 0, -1
    while at < len(lines):
        inline, first = _ON_ONE_LINE.fullmatch(lines[at]), at
        at += 1
        if not (inline or MOVES.fullmatch(lines[first])):
            above = first if lines[first] else above
            continue
        while at < len(lines) and MOVES.fullmatch(lines[at]):
            at += 1
        moves = "".join([inline[2] if inline else lines[first], *lines[first + 1 : at]]).strip()
        if inline:
            yield Snapshot(inline[1], moves, range(first, at))
        elif (
            above >= 0
            and HEADING.match(lines[above])
            and not lines[above].lower().startswith("title:")
        ):
            yield Snapshot(lines[above].strip(" ;:"), moves, range(above, at))
        else:
            yield Snapshot("", moves, range(first, at))
        above = -1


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
