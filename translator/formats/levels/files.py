"""Opens a level file, a folder, a zip file or standard input, whatever its format."""

import os
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePath

from ...errors import FileError, LevelError, PddlError
from ...game.level import Level
from ...pddl.parser import is_pddl
from ...support.by_name import find
from ...support.disk import read_input
from ...support.text import decode_exactly, one_line, with_plain_spacing
from . import arrays, literals, slc, xsb
from .entry import Entry, LazyLevel, ProblemDomain, foreign_errors_as, invalid_level
from .symbols import Symbols
from .unknown_formats import why_no_level

MAX_FILE_BYTES, MAX_LINES = 10_000_000, 1_250_000
STANDARD_INPUT = "-"

_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*", re.MULTILINE)
DEEPEST_ZIP = 3

_Found = list[tuple[str, LazyLevel]]
"""Each board that was found, with the name of its file."""


def read_levels(path: str | os.PathLike[str], *, symbols: str | None = None) -> list[Entry]:
    """Return the entries of a file, a folder or a zip file, in order. `-` is standard input.

    An invalid level keeps its place, and raises only when it is asked for. A file that cannot be
    read, or that holds no level, raises `FileError`. `symbols` is what --symbols takes.
    """
    return read_entries(path, symbols, None)


def read_entries(
    path: str | os.PathLike[str], symbols: str | None, domain: ProblemDomain | None
) -> list[Entry]:
    """Do what `read_levels` does, and take any PDDL problems as tasks in the given domain."""
    if path == STANDARD_INPUT or not Path(path).is_dir():
        return levels_in(source_name(path), read_bytes(path), symbols, domain)
    from .folders import files_in

    reader = _Reader(symbols, domain)
    members = (reader.member(str(f), partial(read_bytes, f)) for f in files_in(Path(path)))
    if not (found := [pair for member in members for pair in member]):
        raise FileError(f"{source_name(path)}: no level found in any file of this folder")
    return _entries(found)


def levels_in(
    source: str, data: bytes, symbols: str | None = None, domain: ProblemDomain | None = None
) -> list[Entry]:
    """Return the entries of a file that is already in memory. Messages call it `source`."""
    try:
        found = _Reader(symbols, domain).file(source, data)
    except FileError as error:
        raise error.with_prefix(f"{source}: ") from None
    if not found:
        raise why_no_level(data).with_prefix(f"{source}: ")
    return _entries(found)


def parse_level(text: str, *, symbols: str | None = None) -> Level:
    """Return the one level in a piece of text. Raises `LevelError`."""
    found = read_text(text, Symbols.parse(symbols) if symbols else None)
    if len(found) != 1:
        raise LevelError(f"the text must hold one level, and holds {len(found)}")
    return found[0].build()


def source_name(path: str | os.PathLike[str]) -> str:
    """Return what messages call a file, or standard input."""
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_bytes(path: str | os.PathLike[str], most_bytes: int = MAX_FILE_BYTES) -> bytes:
    """Return the content of a file or of standard input, unless it is past the size limit."""
    try:
        if path == STANDARD_INPUT:
            data = read_input(sys.stdin.buffer, most_bytes + 1)
        else:
            with Path(path).open("rb") as file:
                data = read_input(file, most_bytes + 1)
    except OSError as error:
        raise FileError(f"{source_name(path)}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise FileError(f"{source_name(path)}: larger than the limit of {most_bytes:,} bytes")
    return data


def read_text(
    text: str,
    symbols: Symbols | None,
    source: str = "the problem",
    domain: ProblemDomain | None = None,
) -> list[LazyLevel]:
    """Tell the format of a text, and return the boards in it."""
    if "\0" in text:
        raise FileError("not a text file")
    if text.count("\n") + text.count("\r") - text.count("\r\n") > MAX_LINES:
        raise FileError(f"it has more than the limit of {MAX_LINES:,} lines")
    bare = text.removeprefix("\N{BYTE ORDER MARK}")
    bare = _FENCE.sub("", bare) if "```" in bare or "~~~" in bare else bare
    if bare.lstrip().startswith("<") and re.search(r"(?i)<\?xml|<level\b|<!doctype", text):
        return slc.read(bare, symbols)
    if is_pddl(bare) or (domain and source.lower().endswith(".pddl")):
        return [find("user_pddl.problem_file:read")(with_plain_spacing(bare), source, domain)]
    if symbols and symbols.are_numbers and arrays.holds_array(bare):
        return arrays.read_text(bare, symbols)
    levels = [
        LazyLevel(one_line(title) or lazy_level.title, lazy_level.build)
        for title, board in literals.boards(bare)
        for lazy_level in xsb.read(board, symbols)
    ] or xsb.read(text, symbols)
    return arrays.read_text(text, symbols) if not levels and arrays.holds_array(text) else levels


def _entries(found: _Found) -> list[Entry]:
    return [Entry(name, number, *lazy_level) for number, (name, lazy_level) in enumerate(found, 1)]


class _Reader:
    def __init__(self, symbols: str | None, domain: ProblemDomain | None) -> None:
        self._domain = domain
        self._symbols = Symbols.parse(symbols) if symbols else None
        self._unpacked = 0

    def file(self, source: str, data: bytes, depth: int = 0) -> _Found:
        """Read one file. Whatever a library raises for it becomes a `FileError`."""
        with foreign_errors_as(FileError):
            return self._file(source, data, depth)

    def _file(self, source: str, data: bytes, depth: int) -> _Found:
        if len(data) > MAX_FILE_BYTES:
            raise FileError(f"larger than the limit of {MAX_FILE_BYTES:,} bytes")
        if data.startswith(b"PK\x03\x04") and depth < DEEPEST_ZIP:
            return self._archive(source, data, depth + 1)
        if data.startswith(arrays.NPY_MAGIC):
            return [(source, lazy_level) for lazy_level in arrays.read_npy(data, self._symbols)]
        found = read_text(decode_exactly(data)[0], self._symbols, source, self._domain)
        return [(source, lazy_level) for lazy_level in found]

    def member(self, source: str, read: Callable[[], bytes], depth: int = 0) -> _Found:
        """Read one file of a folder. If it is unreadable, it becomes one invalid entry."""
        from .folders import LEVEL_SUFFIXES

        name = PurePath(source)
        try:
            with foreign_errors_as(FileError):
                data = read()
            if name.suffix.lower() == ".pddl" and not self._is_wanted(data):
                return []
            found = self.file(source, data, depth)
            if not found and name.suffix.lower() in LEVEL_SUFFIXES:
                raise why_no_level(data)
        except (FileError, PddlError) as error:
            cause = (error.place + error.cause).removeprefix(f"{source}: ")
            found = [(source, invalid_level("", LevelError(cause, advice=error.advice)))]
        return [
            (file, each._replace(title=each.title or one_line(name.stem))) for file, each in found
        ]

    def _is_wanted(self, pddl: bytes) -> bool:
        """Return whether a folder's file is a problem of the given domain, or a competition's."""
        wants_tasks = self._domain and not self._domain.writes_problems
        return bool(
            re.search(rb"(?is)\(\s*problem\s" + (b"" if wants_tasks else b".*move-dir"), pddl)
        )

    def _archive(self, source: str, data: bytes, depth: int) -> _Found:
        from .folders import MAX_UNPACKED_BYTES, members_of  # zipfile is slow to import

        members, size = members_of(data, MAX_UNPACKED_BYTES - self._unpacked)
        self._unpacked += size
        named = ((f"{source}/{one_line(str(name))}", read) for name, read in members.items())
        return [pair for name, read in named for pair in self.member(name, read, depth)]
