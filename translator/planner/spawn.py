"""Starts a worker's process."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import PlannerMissingError
from ..support.vendor import VENDOR_FOLDER
from . import locate
from .worker.protocol import FAST_PATH

# `multiprocessing` would run the caller's script again, and daemonic processes may not use it.
_BOOTSTRAP = """\
import sys
sys.path[:] = [sys.argv[2], *filter(None, sys.path), *sys.argv[3:]]
from worker.serve import main
del sys.path[0]
main()"""
# A fixed hash seed makes every run alike, and BLAS threads would only reserve memory.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"}
# The caller hears Ctrl-C, and stops its workers itself.
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


def spawn(way: str) -> "subprocess.Popen[bytes]":
    flags = ["-B"] if sys.dont_write_bytecode or VENDOR_FOLDER.is_dir() else []
    environment = os.environ | _ENVIRONMENT
    if way == FAST_PATH:
        # This starts sooner, and keeps out any other `fast_downward` that the machine has.
        flags.append("-S")
        environment.pop("PYTHONPATH", None)
        paths = [str(root := locate.translator_root())]
        # For problem templates. A self-contained bundle has them where it needs them.
        folders = () if root == VENDOR_FOLDER else map(locate.package_folder, locate.TEMPLATING)
        paths += [str(folder.parent) for folder in folders if folder]
    elif folder := locate.package_folder("unified_planning"):
        paths = [str(folder.parent)]
    else:
        raise PlannerMissingError(
            "unified-planning is not installed. Run: pip install unified-planning"
        )
    here = Path(__file__).resolve().parent
    try:
        with _standard_streams_taken():
            return subprocess.Popen(
                [sys.executable, *flags, "-c", _BOOTSTRAP, way, str(here), *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                cwd=here.anchor,
                env=environment,
                start_new_session=True,
                creationflags=_OWN_GROUP,
            )
    except OSError as error:
        raise PlannerMissingError(f"the planner's process cannot start: {error}") from None


@contextmanager
def _standard_streams_taken() -> Iterator[None]:
    """A pipe would get the number of one that is closed, and then receive what others print."""
    taken = [os.open(os.devnull, os.O_RDWR) for _ in range(3)]
    try:
        yield
    finally:
        for descriptor in taken:
            os.close(descriptor)
