"""Finds all the processes that a worker has started, even those that left its process group.

It reads /proc, so off Linux it finds none.
"""

import os
import signal
import sys
from contextlib import suppress
from functools import cache
from mmap import PAGESIZE
from pathlib import Path
from typing import NamedTuple

_ADOPT_ORPHANS = 36  # PR_SET_CHILD_SUBREAPER
_MOST_ROUNDS = 20


class _Status(NamedTuple):
    is_running: bool = False
    parent: int = 0
    session: int = 0
    resident_bytes: int = 0


class ProcessTree:
    """A worker, the other members of its session, and all their descendants."""

    def __init__(self, worker: int) -> None:
        self._worker = worker
        # A machine may have thousands of other processes, and each is read only once.
        self._strangers: set[tuple[int, int]] = set()

    def own_memory(self) -> int:
        """Return the resident memory of the worker itself, in bytes."""
        return _status(self._worker).resident_bytes if _has_proc() else 0

    def descendants(self) -> dict[int, int]:
        """Return the resident memory of each running process but the worker, by its ID."""
        listed = _all_processes()
        others = {pid: _status(pid) for pid, _ in listed - self._strangers}
        members, parents = dict[int, _Status](), {self._worker}
        while joining := [
            pid for pid, s in others.items() if s.parent in parents or s.session == self._worker
        ]:
            members |= {pid: others.pop(pid) for pid in joining}
            parents.update(joining)
        self._strangers = {process for process in listed if process[0] not in members}
        members.pop(self._worker, None)
        return {pid: status.resident_bytes for pid, status in members.items() if status.is_running}

    def kill_descendants(self) -> None:
        """Kill every process but the worker, and any that one of them starts meanwhile."""
        killed: set[int] = set()
        for _ in range(_MOST_ROUNDS):
            if not (found := self.descendants().keys() - killed):
                return
            killed |= found
            for pid in found:
                with suppress(ProcessLookupError, PermissionError):
                    if sys.platform == "linux":
                        os.kill(pid, signal.SIGKILL)


def adopt_orphans() -> None:
    """Make this process the parent of any descendant that detaches itself, as a daemon does."""
    if sys.platform == "linux":
        with suppress(ImportError):
            import ctypes

            ctypes.CDLL(None).prctl(_ADOPT_ORPHANS, 1, 0, 0, 0)


@cache
def _has_proc() -> bool:
    """Return whether /proc is there, and has the IDs that this process knows processes by."""
    with suppress(OSError):
        return sys.platform == "linux" and Path("/proc/self").readlink().name == str(os.getpid())
    return False


def _all_processes() -> set[tuple[int, int]]:
    """Return each process's ID, with an inode that tells it from a later one of the same ID."""
    with suppress(OSError):
        entries = os.scandir("/proc") if _has_proc() else ()
        return {(int(each.name), each.inode()) for each in entries if each.name.isdigit()}
    return set()


def _status(pid: int) -> _Status:
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        return _Status(
            fields[0] != b"Z", int(fields[1]), int(fields[3]), int(fields[21]) * PAGESIZE
        )
    except (OSError, IndexError):  # it has just ended
        return _Status()
