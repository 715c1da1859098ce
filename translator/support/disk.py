"""Reading and writing the user's files, so that nothing of theirs is lost.

An output appears whole or not at all, and a command never writes over a file that it has read.
"""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO

from ..errors import FileError

_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)


@contextmanager
def guarding_inputs() -> Iterator[None]:
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def read_input(file: IO[bytes], most: int) -> bytes:
    """Up to `most` bytes. The file is remembered by its identity, which links and pipes keep."""
    if (inputs := _inputs.get()) is not None:
        found = os.fstat(file.fileno())
        if stat.S_ISREG(found.st_mode):
            inputs.add((found.st_dev, found.st_ino))
    return file.read(most)


def is_input(path: Path) -> bool:
    return path.exists() and (path.stat().st_dev, path.stat().st_ino) in (_inputs.get() or ())


def refuse_if_input(path: Path) -> None:
    if is_input(path):
        raise FileError(f"that would overwrite {path}, which this command reads")


def write_whole(path: Path, content: str | bytes) -> None:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if not is_input(path) or path.read_bytes() != data:
        refuse_if_input(path)
        with whole_file(path) as draft:
            draft.write_bytes(data)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A draft to write, which then takes the file's place."""
    with _told_as(path):
        if path.exists() and not path.is_file():
            yield path  # a device or a pipe
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.urandom(6).hex()}.draft")
        try:
            if target.exists():
                target.open("ab").close()  # renaming would pass over a lock against writing
            yield draft
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """An empty draft to fill, which then takes the folder's place."""
    with _told_as(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        is_fixed = target == Path.cwd() or os.path.ismount(target)
        is_fixed |= target.exists() and not os.access(target.parent, os.W_OK)
        beside = target if is_fixed else target.parent
        with tempfile.TemporaryDirectory(".draft", ".", beside) as scratch:
            (draft := Path(scratch, "new")).mkdir()
            yield draft
            if is_fixed:  # it cannot be renamed, so its contents are
                for old in set(target.iterdir()) - {Path(scratch)}:
                    old.rename(Path(scratch, f"old-{old.name}"))
                for new in list(draft.iterdir()):
                    new.rename(target / new.name)
                return
            if target.exists():
                target.rename(Path(scratch, "old"))
            draft.rename(target)


@contextmanager
def _told_as(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # copytree reports a list of failures, which has no `strerror`.
        cause = error.strerror or (error.args[0][0][2] if type(error) is shutil.Error else error)
        raise FileError(f"cannot write {path}: {cause}") from None
