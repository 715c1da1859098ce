"""On Windows, the Job Object that holds a worker and all that it starts.

The worker has the only handle, so when it ends, however it ends, Windows kills the rest.
"""

import ctypes
import os
import sys
from contextlib import suppress
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p
from functools import cache

assert sys.platform == "win32"

_PROCESS_ID_LIST, _EXTENDED_LIMITS = 3, 9
_LIMIT_PROCESS_MEMORY, _KILL_ON_CLOSE = 0x100, 0x2000
_THIS_PROCESS = c_void_p(-1)

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = c_void_p


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_uint64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("input_and_output", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    )


class _Members(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * 256))


class _Memory(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS."""

    _fields_ = (
        ("size_and_faults", c_uint32 * 2),
        ("working_set_and_pools", c_size_t * 6),
        ("committed", c_size_t),
        ("most_committed", c_size_t),
    )


@cache
def _job() -> c_void_p:
    return c_void_p(_checked(_kernel.CreateJobObjectW(None, None)))


def enter() -> None:
    limit_memory(None)
    _checked(_kernel.AssignProcessToJobObject(_job(), _THIS_PROCESS))


def limit_memory(growth: int | None) -> None:
    """One limit holds for each member, so it is what this process has now, and `growth` more."""
    limits = _Limits(flags=_KILL_ON_CLOSE)
    if growth:
        memory = _Memory()
        _checked(_kernel.K32GetProcessMemoryInfo(_THIS_PROCESS, *_buffer(memory)))
        limits.flags |= _LIMIT_PROCESS_MEMORY
        limits.process_memory = memory.committed + growth
    _checked(_kernel.SetInformationJobObject(_job(), _EXTENDED_LIMITS, *_buffer(limits)))


def kill_others() -> None:
    members = _Members()
    _kernel.QueryInformationJobObject(_job(), _PROCESS_ID_LIST, *_buffer(members), None)
    for member in set(members.ids[: members.listed]) - {os.getpid()}:
        with suppress(OSError):
            os.kill(member, 9)  # any number but those of Ctrl-C terminates


def _buffer(structure: ctypes.Structure) -> tuple[object, int]:
    return ctypes.byref(structure), ctypes.sizeof(structure)


def _checked(result: int) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
