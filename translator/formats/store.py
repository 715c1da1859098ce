"""A .sok file as the user's store of solutions. Levels are matched by their boards.

Only lines are added to it, except that a shorter solution takes the place of one that it beats.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import FileError, LevelError
from ..game.level import Level
from ..game.likeness import essence
from ..support.disk import is_input, refuse_if_input, whole_file
from ..support.locks import locked
from ..support.text import decode_exactly, encode_exactly, one_line
from . import lurd, xsb
from .entry import Entry, Passage, Unread
from .files import MAX_FILE_BYTES, read_text
from .lines import MASK, split_keeping_ends
from .lurd import Measure
from .snapshots import wins
from .symbols import Symbols

_PATIENCE_SECONDS = 30
_TEXT_SUFFIXES = (".sok", ".xsb", ".txt")


class Store:
    def __init__(self, path: Path, symbols: str | None = None) -> None:
        """`symbols` are those of the command's input, which may be this very file."""
        self._path = path
        self._symbols = Symbols.parse(symbols) if symbols and is_input(path) else None
        self._load()

    def best(self, level: Level, measure: Measure = "moves") -> str | None:
        places = self._notes.get(essence(level), [])
        found = (lurd.write(moves) for at in places for moves, _ in wins(level, self._lines(at)))
        return min(found, key=lambda solution: lurd.score(solution, measure), default=None)

    def put(
        self, entry: Entry, level: Level | None, solution: str | None, measure: Measure = "moves"
    ) -> None:
        """Add the level if it is new, and the solution if it is the best."""
        folder = self._path.resolve().parent
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder, self._path, _PATIENCE_SECONDS):
            if self._stamp != self._current_stamp():
                self._load()  # another run, or an editor, has changed it
            before = list(self._parts)
            key = essence(level) if level else entry.passage and _as_written(entry.passage.rows)
            if key and key not in self._notes:
                self._append(key, entry, level)
            if level and solution:
                self._offer(level, solution, measure)
            if self._parts != before:
                self._write()

    def _load(self) -> None:
        self._stamp = self._current_stamp()
        if self._stamp and self._stamp[-1] > MAX_FILE_BYTES:
            raise FileError(f"{self._path}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
        data = self._path.read_bytes() if self._stamp else b""
        text, self._codec = decode_exactly(data)
        self._end = next(iter(re.findall(r"\r*\n|\r", text[:10_000])), "\n")
        lines, self._parts, done = split_keeping_ends(text), list[str](), 0
        self._notes: dict[object, list[int]] = {}
        """For each board, which of the parts are the notes after it."""
        for unread in self._levels(text, is_exact=encode_exactly(text, self._codec) == data):
            if passage := unread.passage:
                board_end, end = passage.board.stop, passage.whole.stop
                self._parts += "".join(lines[done:board_end]), "".join(lines[board_end:end])
                self._notes.setdefault(_key(unread), []).append(len(self._parts) - 1)
                done = end
        self._parts.append("".join(lines[done:]))

    def _levels(self, text: str, *, is_exact: bool) -> list[Unread]:
        try:
            found = read_text(text, self._symbols) if is_exact else None
        except FileError:
            found = None
        if found == []:
            refuse_if_input(self._path)
        may_be_new = not text.strip() or self._path.suffix.lower() in _TEXT_SUFFIXES
        if found is None or not (all(each.passage for each in found) and (found or may_be_new)):
            raise FileError(
                f"{self._path} is not a text collection, so saving would overwrite it; choose a "
                ".sok file"
            )
        return found

    def _append(self, key: object, entry: Entry, level: Level | None) -> None:
        title = f"Title: {one_line(entry.title) or entry.number}"
        head, notes = xsb.rows_of(level) if level else [], [title, *entry.credits]
        if passage := entry.passage:
            text, board = passage.text, passage.board
            rows = passage.rows if level else text[board.start : board.stop]
            # Where a board could be read in two ways, its rows may be those of the wrong one.
            is_faithful = not level or [_key(u) for u in xsb.read("\n".join(rows))] == [key]
            above = text[passage.whole.start : board.start]
            head = [*self._header(passage), *above, *(rows if is_faithful else head)]
            own = (one_line(line, 10_000) for line in (*above, *passage.notes))
            is_titled = entry.title and any(entry.title in line for line in own)
            notes = [*[title] * (passage.needs_title_key or not is_titled), *passage.notes]
        self._parts += self._gap_before(len(self._parts)) + self._text(head), self._text(notes)
        self._parts[-1] += self._gap_before(len(self._parts))
        self._notes[key] = [len(self._parts) - 1]

    def _header(self, passage: Passage) -> Sequence[str]:
        """The notes at the top of a level's file, once. Further down, they must be a comment."""
        lines = passage.text[: passage.header.stop]
        if not self._notes:
            return lines
        written = [line for line in lines if line.strip()]
        whole = "".join(self._parts) if written else ""
        return (
            []
            if all(line in whole for line in written)
            else [f"{MASK} {w}" for w in written] + [""]
        )

    def _offer(self, level: Level, solution: str, measure: Measure) -> None:
        best, score = self.best(level, measure), lurd.score(solution, measure)
        if best is not None and lurd.score(best, measure) <= score:
            return
        at = self._notes[essence(level)][0]
        lines, new = split_keeping_ends(self._parts[at]), self._text(["Solution", solution])
        known = wins(level, lines)
        if not known:
            self._parts[at] += self._gap_before(at + 1) + new + self._end
            return
        moves, old = min(known, key=lambda win: lurd.score(lurd.write(win[0]), measure))
        has_notes = "".join(lines[old.lines.stop : old.lines.stop + 1]).strip()
        # One that is better by the other measure stays, and so does one that credits somebody.
        stays = has_notes or lurd.score(lurd.write(moves), measure)[1] < score[1]
        rest = [self._end, *lines[old.lines.start :]] if stays else lines[old.lines.stop :]
        self._parts[at] = "".join([*lines[: old.lines.start], new, *rest])

    def _lines(self, at: int) -> list[str]:
        return split_keeping_ends(self._parts[at])

    def _text(self, lines: Sequence[str]) -> str:
        return "".join(line + self._end for line in lines)

    def _gap_before(self, at: int) -> str:
        """What it takes for the part at this place to follow an empty line."""
        tail = "".join(self._parts[max(0, at - 3) : at]).removeprefix("\N{BYTE ORDER MARK}")
        ends = len(re.findall(r"\r*\n|\r", tail[len(tail.rstrip()) :]))
        return self._end * max(0, 2 - ends) if tail else ""

    def _write(self) -> None:
        data = encode_exactly("".join(self._parts), self._codec)
        if len(data) > MAX_FILE_BYTES:
            raise FileError(f"{self._path} would grow past the limit of {MAX_FILE_BYTES:,} bytes")
        with whole_file(self._path) as draft:
            draft.write_bytes(data)
        self._stamp = self._current_stamp()
        if not self._stamp:
            self._load()  # a pipe holds nothing, and must not get the same levels again

    def _current_stamp(self) -> tuple[int, int, int] | None:
        found = self._path.stat() if self._path.is_file() else None
        return found and (found.st_ino, found.st_mtime_ns, found.st_size)


def _key(unread: Unread) -> object:
    try:
        return essence(unread.build())
    except LevelError:
        return unread.passage and _as_written(unread.passage.rows)


def _as_written(rows: Sequence[str]) -> str:
    return "\n".join(rows)
