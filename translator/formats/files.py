"""Opens a level file, a folder of them or standard input, whatever its format."""

import os
import re
import sys
from pathlib import Path

from ..errors import FileError, LevelError
from ..game.level import Level
from ..support.disk import read_input
from ..support.text import decode
from . import arrays, slc, xsb
from .entry import Entry, Unread, broken

MAX_FILE_BYTES = 10_000_000
STANDARD_INPUT = "-"

_LEVEL_SUFFIXES = {".xsb", ".sok", ".slc", ".npy"}
_GENERAL_SUFFIXES = {".txt", ".md", ".json", ".xml", ""}
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*", re.MULTILINE)


def read_levels(path: str | os.PathLike[str]) -> list[Entry]:
    """The levels of a file or a folder, in order. `-` is standard input.

    A broken level keeps its place, and raises when it is asked for. A file that cannot be
    read, or that holds no level, raises `FileError`.
    """
    source = source_name(path)
    if path != STANDARD_INPUT and Path(path).is_dir():
        found = [pair for file in _files_in(Path(path)) for pair in _read_member(file)]
    else:
        found = [(source, unread) for unread in _read(source, read_bytes(path))]
    if not found:
        raise FileError(f"{source}: no level found; a board is rows of # @ $ . * + and spaces")
    return [Entry(name, number, *unread) for number, (name, unread) in enumerate(found, 1)]


def parse_level(text: str) -> Level:
    """The one level in a piece of text."""
    found = _read_text(text)
    if len(found) != 1:
        raise LevelError(f"the text must hold one level, and holds {len(found)}")
    return found[0].build()


def source_name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = read_input(sys.stdin.buffer, MAX_FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = read_input(file, MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(f"{source_name(path)}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise FileError(f"{source_name(path)}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
    return data


def _read(source: str, data: bytes) -> list[Unread]:
    try:
        if data.startswith(arrays.NPY_MAGIC):
            return arrays.read_npy(data)
        text = decode(data)
        if "\0" in text:
            raise FileError("not a text file")
        return _read_text(text)
    except FileError as error:
        raise FileError(f"{source}: {error}") from None


def _read_text(text: str) -> list[Unread]:
    unfenced = _FENCE.sub("", text) if "```" in text or "~~~" in text else text
    if unfenced.lstrip().startswith("<") and re.search(r"(?i)<\?xml|<level\b|<!doctype", text):
        return slc.read(unfenced)
    levels = xsb.read(text)
    return arrays.read_text(text) if not levels and arrays.holds_array(text) else levels


def _files_in(folder: Path) -> list[Path]:
    """In the order of a file manager: level2 comes before level10, and case is ignored."""

    def order(file: Path) -> tuple[str, str]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.name.lower()), file.name

    suffixes = _LEVEL_SUFFIXES | _GENERAL_SUFFIXES
    try:
        files = [file for file in folder.iterdir() if file.is_file() and file.name[0] != "."]
    except OSError as error:
        raise FileError(f"{folder}: {error.strerror}") from None
    return sorted((file for file in files if file.suffix.lower() in suffixes), key=order)


def _read_member(file: Path) -> list[tuple[str, Unread]]:
    """A file that cannot be read takes one place, so the rest of the folder is still solved."""
    try:
        found = _read(str(file), read_bytes(file))
        if not found and file.suffix.lower() in _LEVEL_SUFFIXES:
            raise FileError("no level found")
    except FileError as error:
        found = [broken("", LevelError(str(error).removeprefix(f"{file}: ")))]
    return [(str(file), Unread(title or file.stem, build)) for title, build in found]
