"""Reads and writes the user's files, so that nothing of theirs is lost.

An output appears whole or not at all, and a command never writes over a file that it has read.
"""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import IO

from ..errors import ConfigError, FileError
from .text import decode, with_plain_spacing

MAX_SMALL_FILE_BYTES = 200_000
_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Within this context, remember the files that are read, and refuse to overwrite them."""
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def read_input(file: IO[bytes], most_bytes: int) -> bytes:
    """Read up to `most_bytes`, and remember the file by its inode, which links share."""
    if (inputs := _inputs.get()) is not None:
        found = os.fstat(file.fileno())
        if stat.S_ISREG(found.st_mode):
            inputs.add((found.st_dev, found.st_ino))
    return file.read(most_bytes)


def is_input(path: Path) -> bool:
    """Return whether the running command has read this file."""
    return path.exists() and (path.stat().st_dev, path.stat().st_ino) in (_inputs.get() or ())


def refuse_if_input(path: Path) -> None:
    """Raise `FileError` if the running command has read this file."""
    if is_input(path):
        raise FileError(f"that would overwrite {path}, which this command reads")


def require_writable(path: Path) -> None:
    """Raise `FileError` now if the file could not be written at the end of some long work."""
    with reporting_errors(path):
        path.resolve().parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():
            path.open("ab").close()


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file atomically. An input may only be rewritten with the same content."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if not is_input(path) or path.read_bytes() != data:
        refuse_if_input(path)
        with whole_file(path) as draft:
            draft.write_bytes(data)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield the path of a draft, which replaces the file once it is written."""
    with reporting_errors(path):
        if path.exists() and not path.is_file():
            yield path  # a device or a pipe
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.urandom(6).hex()}.draft")
        try:
            if target.exists():
                target.open("ab").close()  # fail on a read-only file, which a rename would replace
            yield draft
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def reporting_errors(path: Path) -> Iterator[None]:
    """Within this context, a failure to write to the path raises `FileError`."""
    try:
        yield
    except OSError as error:
        # copytree reports a list of failures, which has no `strerror`.
        cause = error.strerror or (error.args[0][0][2] if type(error) is shutil.Error else error)
        raise FileError(f"cannot write {path}: {cause}") from None


def read_small_file(path: Path, most_bytes: int = MAX_SMALL_FILE_BYTES) -> str:
    """Return the text of a configuration, a domain or a template, with plain line ends."""
    try:
        with path.open("rb") as file:
            data = read_input(file, most_bytes + 1)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise ConfigError(f"{path}: larger than the limit of {most_bytes:,} bytes")
    return with_plain_spacing(decode(data))


def new_folder(parent: Path, name: str) -> Path:
    """Create and return a new folder. A name that is taken gets a number, so nothing is lost."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            folder = parent / (name if number == 1 else f"{name}.{number}")
            try:
                folder.mkdir()
            except FileExistsError:
                continue
            break
    except OSError as error:
        raise FileError(f"cannot keep the run in {parent}: {error.strerror}") from None
    return folder
