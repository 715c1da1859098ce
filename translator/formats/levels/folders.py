"""Lists the level files in a folder or a zip file, in the order of a file manager."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import TypeVar

from ...errors import FileError

LEVEL_SUFFIXES = {".xsb", ".sok", ".slc", ".npy", ".zip"}
MAX_UNPACKED_BYTES, MAX_MEMBERS = 50_000_000, 20_000

_SUFFIXES = LEVEL_SUFFIXES | {".txt", ".md", ".json", ".jsonl", ".xml", ".pddl", ""}
_Name = TypeVar("_Name", bound=PurePath)


def files_in(folder: Path) -> list[Path]:
    """Return the files under a folder that may hold levels."""
    try:
        names = [file.relative_to(folder) for file in _walk(folder)]
    except OSError as error:
        raise FileError(f"{error.filename}: {error.strerror}") from None
    return [folder / name for name in _chosen(names)]


def members_of(data: bytes, room: int) -> tuple[dict[PurePath, Callable[[], bytes]], int]:
    """Return a function to read each level file of a zip file, and their total size."""
    archive = open_zip(io.BytesIO(data))
    listed = {
        PurePosixPath(each.filename): each for each in archive.infolist() if not each.is_dir()
    }
    names = _chosen(listed)
    size = size_within([listed[name] for name in names], room)
    return {name: partial(unpacked, archive, listed[name]) for name in names}, size


def open_zip(file: Path | io.BytesIO) -> zipfile.ZipFile:
    """Open a zip file. Raises `FileError` if it is none."""
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise FileError(f"not a readable zip file: {error}") from None


def size_within(members: list[zipfile.ZipInfo], room: int) -> int:
    """Return what some members unpack to. Raises `FileError` if there is no room for them."""
    if (size := sum(each.file_size for each in members)) > room or len(members) > MAX_MEMBERS:
        raise FileError(
            f"it unpacks past the limit of {MAX_UNPACKED_BYTES:,} bytes in {MAX_MEMBERS:,} files"
        )
    return size


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Return a member's content. Raises `FileError`."""
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        cause = "it has a password" if member.flag_bits & 1 else error
        raise FileError(f"it cannot be unpacked: {cause}") from None


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not _is_hidden(path.name):
            yield from _walk(path)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__"))  # __MACOSX has a file of metadata for each real file


def _chosen(names: Iterable[_Name]) -> list[_Name]:
    """Keep the level files, with level2 before level10, and a folder's files before its folders."""

    def natural(part: str) -> tuple[str, str]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), part.lower()), part

    wanted = (
        name
        for name in names
        if name.suffix.lower() in _SUFFIXES
        and not (name.name.startswith(".") or any(map(_is_hidden, name.parent.parts)))
    )
    return sorted(wanted, key=lambda n: ([*map(natural, n.parent.parts)], natural(n.name)))
