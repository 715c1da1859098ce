"""On Windows, the Job Object that holds a worker and all the processes that it starts.

The worker has the only handle, so Windows kills the other processes whenever the worker ends.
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
    """The Windows structure JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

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
    """The Windows structure JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * 256))


class _Memory(ctypes.Structure):
    """The Windows structure PROCESS_MEMORY_COUNTERS."""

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
    """Put this process into the Job Object."""
    limit_memory(None)
    _checked(_kernel.AssignProcessToJobObject(_job(), _THIS_PROCESS))


def limit_memory(growth: int | None) -> None:
    """Limit each member to what this process uses now plus `growth` bytes, or lift the limit."""
    limits = _Limits(flags=_KILL_ON_CLOSE)
    if growth:
        memory = _Memory()
        _checked(_kernel.K32GetProcessMemoryInfo(_THIS_PROCESS, *_buffer(memory)))
        limits.flags |= _LIMIT_PROCESS_MEMORY
        limits.process_memory = memory.committed + growth
    _checked(_kernel.SetInformationJobObject(_job(), _EXTENDED_LIMITS, *_buffer(limits)))


def kill_others() -> None:
    """Kill every member of the Job Object but this process."""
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
