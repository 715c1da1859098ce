"""Saves solutions into the user's .sok file, in which levels are matched by their boards.

Lines are only added to the file, except that a shorter solution replaces the one that it beats.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import FileError, LevelError
from ..game.canonical import canonical_form
from ..game.level import Level
from ..game.rules import Measure
from ..support.disk import is_input, locked, refuse_if_input, whole_file
from ..support.text import decode_exactly, encode_exactly, one_line
from .levels import xsb
from .levels.entry import Entry, LazyLevel, SourceSpan
from .levels.files import MAX_FILE_BYTES, read_text
from .levels.symbols import Symbols
from .lines import IGNORED_LINE, split_keeping_ends
from .solutions import lurd
from .solutions.snapshots import best_solution, winning_snapshots

_SECONDS_TO_WAIT_FOR_LOCK = 30
_TEXT_SUFFIXES = (".sok", ".xsb", ".txt")


class Store:
    """A .sok file of levels with their solutions."""

    def __init__(self, path: Path, symbols: str | None = None) -> None:
        """Open the file. `symbols` apply to it only if it is also the command's input."""
        self._path = path
        self._symbols = Symbols.parse(symbols) if symbols and is_input(path) else None
        self._load()

    def best(self, level: Level, measure: Measure = "moves") -> str | None:
        """Return the best solution that is stored for the level."""
        places = self._notes.get(canonical_form(level), [])
        return best_solution(level, map(self._lines, places), measure)

    def put(
        self, entry: Entry, level: Level | None, solution: str | None, measure: Measure = "moves"
    ) -> None:
        """Add the level if it is new, and the solution if it is the best."""
        folder = self._path.resolve().parent
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder, self._path, _SECONDS_TO_WAIT_FOR_LOCK):
            if self._stamp != self._current_stamp():
                self._load()  # another run, or an editor, has changed it
            before = list(self._parts)
            key = (
                canonical_form(level)
                if level
                else entry.source_span and _as_written(entry.source_span.rows)
            )
            if key and key not in self._notes:
                self._add_level(key, entry, level)
            if level and solution:
                self._add_solution(level, solution, measure)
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
        """For each board, the indexes in `_parts` of the notes that follow it."""
        for lazy_level in self._levels(text, is_exact=encode_exactly(text, self._codec) == data):
            if source_span := lazy_level.source_span:
                board_end, end = source_span.board.stop, source_span.whole.stop
                self._parts += "".join(lines[done:board_end]), "".join(lines[board_end:end])
                self._notes.setdefault(_key(lazy_level), []).append(len(self._parts) - 1)
                done = end
        self._parts.append("".join(lines[done:]))

    def _levels(self, text: str, *, is_exact: bool) -> list[LazyLevel]:
        try:
            found = read_text(text, self._symbols) if is_exact else None
        except FileError:
            found = None
        if found == []:
            refuse_if_input(self._path)
        may_be_new = not text.strip() or self._path.suffix.lower() in _TEXT_SUFFIXES
        if found is None or not (all(each.source_span for each in found) and (found or may_be_new)):
            raise FileError(
                f"{self._path} is not a text collection, so saving would overwrite it; choose a "
                ".sok file"
            )
        return found

    def _add_level(self, key: object, entry: Entry, level: Level | None) -> None:
        title = f"Title: {one_line(entry.title) or entry.number}"
        head, notes = xsb.rows_of(level) if level else [], [title, *entry.credits]
        if source_span := entry.source_span:
            text, board = source_span.text, source_span.board
            rows = source_span.rows if level else text[board.start : board.stop]
            # Where a board could be read in two ways, its rows may be those of the wrong one.
            is_faithful = not level or [_key(u) for u in xsb.read("\n".join(rows))] == [key]
            above = text[source_span.whole.start : board.start]
            head = [*self._header(source_span), *above, *(rows if is_faithful else head)]
            own = (one_line(line, 10_000) for line in (*above, *source_span.notes))
            is_titled = entry.title and any(entry.title in line for line in own)
            notes = list(source_span.notes)
            if source_span.needs_title_key or not is_titled:
                notes.insert(0, title)
        self._parts += self._gap_before(len(self._parts)) + self._text(head), self._text(notes)
        self._parts[-1] += self._gap_before(len(self._parts))
        self._notes[key] = [len(self._parts) - 1]

    def _header(self, source_span: SourceSpan) -> Sequence[str]:
        """Return the notes at the top of a level's file, unless the store has them already."""
        lines = source_span.text[: source_span.header.stop]
        if not self._notes:
            return lines
        written = [line for line in lines if line.strip()]
        whole = "".join(self._parts) if written else ""
        return (
            []
            if all(line in whole for line in written)
            else [f"{IGNORED_LINE} {w}" for w in written] + [""]
        )

    def _add_solution(self, level: Level, solution: str, measure: Measure) -> None:
        best, score = self.best(level, measure), lurd.score(solution, measure)
        if best is not None and lurd.score(best, measure) <= score:
            return
        at = self._notes[canonical_form(level)][0]
        lines, new = split_keeping_ends(self._parts[at]), self._text(["Solution", solution])
        known = list(winning_snapshots(level, lines))
        if not known:
            self._parts[at] += self._gap_before(at + 1) + new + self._end
            return
        beaten, old = min(known, key=lambda win: lurd.score(win[0], measure))
        has_notes = "".join(lines[old.lines.stop : old.lines.stop + 1]).strip()
        # The old solution stays if it is better by the other measure, or has notes below it.
        stays = has_notes or lurd.score(beaten, measure)[1] < score[1]
        rest = [self._end, *lines[old.lines.start :]] if stays else lines[old.lines.stop :]
        self._parts[at] = "".join([*lines[: old.lines.start], new, *rest])

    def _lines(self, at: int) -> list[str]:
        return split_keeping_ends(self._parts[at])

    def _text(self, lines: Sequence[str]) -> str:
        return "".join(line + self._end for line in lines)

    def _gap_before(self, at: int) -> str:
        """Return the line ends that are needed for an empty line before the part at this index."""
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


def _key(lazy_level: LazyLevel) -> object:
    try:
        return canonical_form(lazy_level.build())
    except LevelError:
        return lazy_level.source_span and _as_written(lazy_level.source_span.rows)


def _as_written(rows: Sequence[str]) -> str:
    return "\n".join(rows)
