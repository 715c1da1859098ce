"""Keeps a worker and its children in one process group, and within a memory limit.

On Windows, a Job Object takes the place of the process group.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar

if sys.platform == "win32":
    from . import job_object
elif sys.platform == "linux":
    import resource


class TrackedPopen(subprocess.Popen[bytes]):
    """Starts a child that stays in the worker's process group, and under its memory limit."""

    started: ClassVar[list["TrackedPopen"]] = []
    memory_bytes: ClassVar[int | None] = None

    def __init__(self, args: list[str], **options: Any) -> None:
        options.pop("start_new_session", None)  # in a session of its own, it would outlive us
        super().__init__(args, **options)
        self.started.append(self)
        if sys.platform == "linux" and self.memory_bytes:
            with suppress(ProcessLookupError):
                _limit_memory(self.pid, self.memory_bytes)


def start_process_group() -> None:
    """On Windows, join a Job Object. On POSIX, the worker already leads its process group."""
    if sys.platform == "win32":
        job_object.enter()


@contextmanager
def limited_processes(memory_mb: int | None) -> Iterator[None]:
    """Limit the memory of this process and of each child, and kill the children afterwards."""
    TrackedPopen.started.clear()
    TrackedPopen.memory_bytes = memory_mb << 20 if memory_mb else None
    with _own_growth_limited(TrackedPopen.memory_bytes):
        try:
            yield
        finally:
            for child in TrackedPopen.started:
                if child.poll() is None:
                    child.kill()
                    child.wait()


def release_files() -> None:
    """On Windows, free the working folder, which cannot be removed while a process uses it."""
    if sys.platform == "win32":
        job_object.kill_others()
        os.chdir(Path(__file__).anchor)


def kill_group(leader: int) -> None:
    """Kill a worker's process group. On Windows, the worker's own death kills its children."""
    if sys.platform != "win32":
        # macOS answers with a PermissionError when only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def interrupt_group(leader: int) -> bool:
    """End a worker's children and its request, but leave it warm. Return False if that fails."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGTERM)
            return True
    return False


@contextmanager
def _own_growth_limited(memory_bytes: int | None) -> Iterator[None]:
    if sys.platform == "win32":
        job_object.limit_memory(memory_bytes)
    if sys.platform == "linux" and memory_bytes:
        before = resource.getrlimit(resource.RLIMIT_AS)
        # The limit is on address space, of which imported libraries have reserved much already.
        # Without /proc that is not known, and only the children are limited.
        with suppress(OSError):
            pages = int(Path("/proc/self/statm").read_bytes().split()[0])
            _limit_memory(0, pages * resource.getpagesize() + memory_bytes)
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_AS, before)
    else:
        yield


def _limit_memory(pid: int, limit: int) -> None:
    if sys.platform == "linux":
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        soft = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        if pid:
            resource.prlimit(pid, resource.RLIMIT_AS, (soft, hard))
        else:
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
