"""Keeps a worker and its children in one process group, so that they can be stopped together.

On Windows, a Job Object takes the place of the process group, and also limits their memory.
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
    """Starts a child that stays in the worker's process group."""

    started: ClassVar[list["TrackedPopen"]] = []
    memory_bytes: ClassVar[int | None] = None

    def __init__(self, args: list[str], **options: Any) -> None:
        options.pop("start_new_session", None)  # in a session of its own, it would outlive us
        super().__init__(args, **options)
        self.started.append(self)

    def limit_address_space(self) -> None:
        """Make the child's allocations fail at the request's memory limit.

        Only Fast Downward's search program bears this. Java reserves gigabytes that it never uses,
        and Python crawls on without failing. So the caller watches what those really use.
        """
        if sys.platform == "linux" and self.memory_bytes:
            _, hard = resource.getrlimit(resource.RLIMIT_AS)
            is_capped = hard != resource.RLIM_INFINITY and hard < self.memory_bytes
            limits = hard if is_capped else self.memory_bytes, hard
            with suppress(ProcessLookupError):
                resource.prlimit(self.pid, resource.RLIMIT_AS, limits)


def start_process_group() -> None:
    """On Windows, join a Job Object. On POSIX, the worker already leads its process group."""
    if sys.platform == "win32":
        job_object.enter()


@contextmanager
def limited_processes(memory_mb: int | None) -> Iterator[None]:
    """Set the memory limit for one request, and kill the request's children afterwards."""
    TrackedPopen.started.clear()
    TrackedPopen.memory_bytes = memory_mb << 20 if memory_mb else None
    if sys.platform == "win32":
        job_object.limit_memory(TrackedPopen.memory_bytes)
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
