"""Keeps two runs from writing to one place. A lock ends with its process, and leaves no file."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import FileError

if sys.platform != "win32":
    import fcntl


@contextmanager
def locked(path: Path, name: object, patience: float = 0.0) -> Iterator[None]:
    """`path` is a file or a folder that exists, and `name` is how the user knows the place."""
    deadline = time.monotonic() + patience
    while (descriptor := _take(path)) is None:
        if time.monotonic() >= deadline:
            raise FileError(f"another run is writing to {name}; wait until it has ended")
        time.sleep(0.02)
    try:
        yield
    finally:
        os.close(descriptor)


def _take(path: Path) -> int | None:
    if sys.platform == "win32":
        lock = path / ".lock" if path.is_dir() else path.with_name(f"{path.name}.lock")
        with suppress(FileExistsError, PermissionError):  # the second, while it is being deleted
            return os.open(lock, os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY)
        return None
    else:  # noqa: RET505 - mypy reads the two systems apart
        descriptor = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        except OSError:
            pass  # some network file systems have no locks
        return descriptor
