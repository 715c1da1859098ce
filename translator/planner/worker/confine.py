"""Keeps a worker and its children together, and within a memory limit.

They are a process group, or on Windows a Job Object.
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


class Child(subprocess.Popen[bytes]):
    """Stands in for `subprocess.Popen` in a worker.

    unified-planning starts each planner in a session of its own, where it would outlive us.
    """

    started: ClassVar[list["Child"]] = []
    memory_bytes: ClassVar[int | None] = None
    driver_options: ClassVar[list[str]] = []

    def __init__(self, args: list[str], **options: Any) -> None:
        options.pop("start_new_session", None)
        self.is_driver = len(args) > 1 and str(args[1]).endswith("fast-downward.py")
        if self.is_driver:
            args = [*args[:2], *self.driver_options, *args[2:]]
        super().__init__(args, **options)
        self.started.append(self)
        if sys.platform == "linux" and self.memory_bytes:
            with suppress(ProcessLookupError):
                _limit_memory(self.pid, self.memory_bytes)


def lead_family() -> None:
    """A worker's first act. Elsewhere, it was started as the leader of a group."""
    if sys.platform == "win32":
        job_object.enter()


@contextmanager
def confined(memory_mb: int | None) -> Iterator[None]:
    """Limit the memory of this process and of each child, and leave no child behind."""
    Child.started.clear()
    Child.memory_bytes = memory_mb << 20 if memory_mb else None
    with _own_growth_limited(Child.memory_bytes):
        try:
            yield
        finally:
            for child in Child.started:
                if child.poll() is None:
                    child.kill()
                    child.wait()


def release_files() -> None:
    """Windows removes no file that is open, and no folder that a process works in."""
    if sys.platform == "win32":
        job_object.kill_others()
        os.chdir(Path(__file__).anchor)


def kill_group(leader: int) -> None:
    """On Windows, a worker's own death kills all that it started."""
    if sys.platform != "win32":
        # macOS answers with a PermissionError when only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def interrupt_group(leader: int) -> bool:
    """End what a worker started and unwind its request, but leave it warm. Not on Windows."""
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
