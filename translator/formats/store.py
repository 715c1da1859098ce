"""Saves solutions into the user's .sok file, in which levels are matched by their boards.

Lines are only added, except that a shorter solution replaces a bare one that it beats.
"""

import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..errors import FileError
from ..game.level import Level
from ..game.rules import Measure
from ..support.disk import is_input, refuse_if_input, whole_file
from ..support.locks import locked
from ..support.stopping import uninterrupted
from ..support.text import decode_exactly, encode_exactly
from .levels import xsb
from .levels.entry import Entry, LazyLevel
from .levels.files import MAX_FILE_BYTES, read_text
from .levels.symbols import Symbols
from .lines import split_keeping_ends
from .solutions import lurd
from .solutions.snapshots import best_solution, is_bare, winning_snapshots
from .store_lines import as_comment, header_of, lines_of
from .store_sections import Section, board_key, updated

_SECONDS_TO_WAIT_FOR_LOCK = 30
_UNKNOWN = (-1, -1, -1)
_TEXT_SUFFIXES = (".sok", ".xsb", ".txt")


class Store:
    """A .sok file of levels with their solutions."""

    def __init__(self, path: Path, symbols: str | None = None) -> None:
        """Open the file. `symbols` apply to it only if it is also the command's input."""
        self._path = path
        self._symbols = Symbols.parse(symbols) if symbols and is_input(path) else None
        self._sections: list[Section] = []
        self._in_use = threading.Lock()
        self._added: set[tuple[str, str]] = set()
        """The boards and solutions that this run has added, which a better one may supersede."""
        self._load()

    @property
    def level_count(self) -> int:
        """The number of different boards in the file."""
        return len(self._places)

    def best(self, level: Level, measure: Measure = "moves") -> str | None:
        """Return the best solution that is stored for the level."""
        places = self._places.get(board_key(level), [])
        return best_solution(level, map(self._lines, places), measure)

    def put(
        self,
        entry: Entry,
        level: Level | None,
        solution: str | None,
        measure: Measure = "moves",
        earlier: Iterable[Entry] = (),
    ) -> None:
        """Add the level if it is new, and the solution if it is the best. Ctrl-C waits for this.

        The `earlier` levels are added first, so that the file has its collection's order.
        """
        folder = self._path.resolve().parent
        with uninterrupted(), self._in_use:
            folder.mkdir(parents=True, exist_ok=True)
            with locked(folder, self._path, _SECONDS_TO_WAIT_FOR_LOCK):
                if self._stamp != self._current_stamp():
                    self._load()  # another run, or an editor, has changed it
                before = list(self._sections)
                for each in earlier:
                    self._add_level(each, each.level_if_valid())
                self._add_level(entry, level)
                if level and solution:
                    self._add_solution(level, solution, measure)
                if self._sections != before:
                    self._write()

    def _load(self) -> None:
        self._stamp = self._current_stamp()
        if self._stamp and self._stamp[-1] > MAX_FILE_BYTES:
            raise FileError(f"{self._path}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
        data = self._path.read_bytes() if self._stamp else b""
        text, self._codec = decode_exactly(data)
        self._end = next(iter(re.findall(r"\r*\n|\r", text[:10_000])), "\n")
        read = partial(self._levels, is_exact=encode_exactly(text, self._codec) == data)
        self._sections = updated(self._sections, text, read)
        self._places: dict[str, list[int]] = {}
        """For each board, the indexes of its sections."""
        for index, section in enumerate(self._sections):
            if section.key:
                self._places.setdefault(section.key, []).append(index)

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

    def _add_level(self, entry: Entry, level: Level | None) -> None:
        key = board_key(level, entry.source_span)
        if not key or key in self._places:
            return
        above, rows, notes = lines_of(entry, level, is_first=not self._places)
        # Boards in comments count only in a file that has no other, so the new one joins them.
        if is_commented := self._sections[0].is_commented:
            rows = [f"; {row}" for row in (xsb.rows_of(level) if level else rows)]
        head = self._text([*self._header(entry), *above, *rows])
        self._end_paragraph(-1)
        self._places[key] = [len(self._sections)]
        self._sections.append(Section(key, head, self._text(notes), is_commented))
        self._end_paragraph(-1)

    def _header(self, entry: Entry) -> Sequence[str]:
        """Return the notes at the top of a level's file, unless the store has them already."""
        lines = header_of(entry)
        if not self._places:
            return lines
        written = [line for line in lines if line.strip()]
        whole = self._whole_text() if written else ""
        is_known = all(line.strip(": ") in whole for line in written)
        return [] if is_known else [*map(as_comment, written), ""]

    def _add_solution(self, level: Level, solution: str, measure: Measure) -> None:
        """Give each copy of the board the best solution, unless it has one that is as good."""
        best = lurd.shortest(filter(None, (self.best(level, measure), solution)), measure) or ""
        new, score = self._text(["Solution", best]), lurd.score(best, measure)
        for at in self._places[key := board_key(level)]:
            lines = self._lines(at)
            known = [
                (lurd.score(moves, measure), s) for moves, s in winning_snapshots(level, lines)
            ]
            if any(old_score <= score for old_score, _ in known):
                continue
            # An old solution stays if it is better by the other measure, or has any words with it.
            bare = [(old_score, s) for old_score, s in known if is_bare(s, lines)]
            own = [s for _, s in bare if (key, s.moves) in self._added]
            beaten = own or [s for old_score, s in bare if old_score[1] >= score[1]]
            if own or not beaten:
                self._added.add((key, best))
            if old := next(iter(beaten), None):
                lines[old.lines.start : old.lines.stop] = [new]
            else:
                self._end_paragraph(at)
                lines = [*self._lines(at), new, self._end]
            self._sections[at] = replace(self._sections[at], notes="".join(lines))

    def _lines(self, at: int) -> list[str]:
        return split_keeping_ends(self._sections[at].notes)

    def _text(self, lines: Sequence[str]) -> str:
        return "".join(line + self._end for line in lines)

    def _whole_text(self) -> str:
        return "".join([section.head + section.notes for section in self._sections])

    def _end_paragraph(self, at: int) -> None:
        """Make the section at this index end with an empty line, unless it has no text."""
        section = self._sections[at]
        if text := (section.head + section.notes).removeprefix("\N{BYTE ORDER MARK}"):
            ends = len(re.findall(r"\r*\n|\r", text[len(text.rstrip()) :]))
            self._sections[at] = replace(section, notes=section.notes + self._end * (2 - ends))

    def _write(self) -> None:
        self._stamp = _UNKNOWN  # if this fails, the next save starts again from the file
        data = encode_exactly(self._whole_text(), self._codec)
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
