"""Starts a worker's process."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ...errors import PlannerMissingError
from ...support.vendor import VENDOR_FOLDER

WORKER_FOLDER = Path(__file__).absolute().with_name("worker")
# `multiprocessing` would run the caller's script again, and daemonic processes may not use it.
_BOOTSTRAP = """\
import sys
sys.path[:] = [sys.argv[3], *filter(None, sys.path), sys.argv[4]]
from worker.main import main
del sys.path[0]
main(sys.argv[2])"""
# A fixed hash seed makes every run alike, and BLAS threads would only reserve memory.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"}
# Ctrl-C then reaches only the caller, which stops its workers itself.
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class WorkerKind(NamedTuple):
    """What it takes to start the workers of one kind of engine."""

    name: str
    module: str
    """The module in worker/ that is imported at the start. It has `engines` and `solve`."""
    find_planner: Callable[[], Path]
    """Returns the folder from which the planner's package is imported."""
    is_isolated: bool = False
    """Whether to hide all other installed packages, which also makes Python start sooner."""
    is_single_use: bool = False
    """Whether a worker is killed after one request, with every process that it has started."""


def spawn(kind: WorkerKind) -> "subprocess.Popen[bytes]":
    """Start a worker as the leader of a new process group."""
    flags = ["-B"] if sys.dont_write_bytecode or VENDOR_FOLDER.is_dir() else []
    environment = os.environ | _ENVIRONMENT
    if kind.is_isolated:
        flags.append("-S")
        environment.pop("PYTHONPATH", None)
    arguments = kind.name, kind.module, str(WORKER_FOLDER.parent), str(kind.find_planner())
    try:
        with _standard_descriptors_taken():
            return subprocess.Popen(
                [sys.executable, *flags, "-c", _BOOTSTRAP, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                cwd=WORKER_FOLDER.anchor,
                env=environment,
                start_new_session=True,
                creationflags=_OWN_GROUP,
            )
    except OSError as error:
        raise PlannerMissingError(f"the planner's process cannot start: {error}") from None


@contextmanager
def _standard_descriptors_taken() -> Iterator[None]:
    """Keep a new pipe from getting the number of a closed standard stream, and so its output."""
    taken = [os.open(os.devnull, os.O_RDWR) for _ in range(3)]
    try:
        yield
    finally:
        for descriptor in taken:
            os.close(descriptor)
