"""Starts the search program, even from a folder in which nothing may be run."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from .process_limits import TrackedPopen


def launch(command: list[str], options: list[str]) -> TrackedPopen:
    """Start the program, whose file is the command's last word, with a pipe to its input."""
    copy = _runnable_copy(command[-1])
    if copy is None:
        return TrackedPopen(command + options, stdin=subprocess.PIPE)
    words = [command[-1], *options]
    try:
        # Popen wants a path, and a descriptor has one only where /proc is mounted.
        return TrackedPopen(
            words, stdin=subprocess.PIPE, preexec_fn=lambda: os.execve(copy, words, os.environ)
        )
    except subprocess.SubprocessError:
        raise PermissionError(_cannot_run_message(command[-1])) from None


@cache
def _runnable_copy(program: str) -> int | None:
    """If the program is on a `noexec` mount, return the descriptor of a nameless copy of it."""
    if sys.platform == "linux" and os.statvfs(program).f_flag & os.ST_NOEXEC:
        image = Path(program).read_bytes()
        with suppress(OSError, AttributeError):
            descriptor = os.memfd_create("downward")
            os.fchmod(descriptor, 0o700)  # fails where the kernel forbids running from memory
            with os.fdopen(descriptor, "wb", closefd=False) as file:
                file.write(image)
            return descriptor
        import tempfile

        with suppress(OSError), tempfile.NamedTemporaryFile() as named:
            Path(named.name).write_bytes(image)
            Path(named.name).chmod(0o700)
            return os.open(named.name, os.O_RDONLY)
        raise PermissionError(_cannot_run_message(program))
    return None


def _cannot_run_message(program: str) -> str:
    return (
        f"{program} is on a noexec mount, and a copy can be run neither from memory nor from the "
        "temporary folder"
    )
