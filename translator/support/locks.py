"""Keeps two runs from writing to one place at once."""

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
def locked(path: Path, name: object, seconds_to_wait: float = 0.0) -> Iterator[None]:
    """Lock an existing file or folder, which messages call `name`.

    The lock ends with its process, and leaves no file behind.
    """
    deadline = time.monotonic() + seconds_to_wait
    while (descriptor := _try_to_lock(path)) is None:
        if time.monotonic() >= deadline:
            raise FileError(f"another run is writing to {name}; wait until it has ended")
        time.sleep(0.02)
    try:
        yield
    finally:
        os.close(descriptor)


def _try_to_lock(path: Path) -> int | None:
    if sys.platform == "win32":
        lock = path / ".lock" if path.is_dir() else path.with_name(f"{path.name}.lock")
        with suppress(FileExistsError, PermissionError):  # the lock is held, or being deleted
            return os.open(lock, os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY)
        return None
    else:  # noqa: RET505 - mypy needs the else to tell the platforms apart
        descriptor = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        except OSError:
            pass  # some network file systems have no locks
        return descriptor
