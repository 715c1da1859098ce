"""The solutions and saved games in the notes of a .sok file's level."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import SokobanError
from ..game.level import Level
from ..game.rules import Move, boxes_left
from . import lurd
from .lines import cleaned

HEADING = re.compile(r".{0,40}\b(?:solution|snapshot|save ?d? ?game)", re.IGNORECASE)
MOVES = re.compile(r"[\s\d()\[\]{}*]*[lurdLURD][\s\d()\[\]{}*lurdLURD]*")
SURELY_MOVES = 8
"""A shorter line may be a word, such as a title."""

_ON_ONE_LINE = re.compile(rf"[;\s]*(solution[^:]{{0,40}}):({MOVES.pattern})", re.IGNORECASE)


class Snapshot(NamedTuple):
    title: str
    moves: str
    lines: range
    """Among the notes. A title that says what it is counts too."""

    @property
    def claims_to_win(self) -> bool:
        if re.search("snapshot|game", self.title, re.IGNORECASE):
            return False
        is_sure = len(self.moves) >= SURELY_MOVES and "*" not in self.moves[:-1]
        return is_sure or "solution" in self.title.lower()

    def win(self, level: Level) -> list[Move] | None:
        try:
            moves = lurd.play(level, self.moves)
        except SokobanError:
            return None
        return None if boxes_left(level, moves) else moves


def snapshots(notes: Sequence[str]) -> Iterator[Snapshot]:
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


def wins(level: Level, notes: Sequence[str]) -> list[tuple[list[Move], Snapshot]]:
    played = ((snapshot.win(level), snapshot) for snapshot in snapshots(notes))
    return [(moves, snapshot) for moves, snapshot in played if moves is not None]
