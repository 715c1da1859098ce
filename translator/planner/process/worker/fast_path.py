"""The worker's side of the fast path: translate here, and start the search program directly."""

import io
import os
import time
from contextlib import redirect_stdout
from functools import lru_cache
from pathlib import Path

from .launch import launch
from .protocol import PLAN_FILE, SAS_FILE, Reply
from .translate import translate


def engines() -> list[str]:
    """Return the names of the engines that this worker can run."""
    return ["fast-path"]


def solve(
    domain: str,
    problem: str,
    program: list[str],
    search: str,
    options: list[str],
    use_patches: bool,
    keep: bool,
) -> Reply:
    """Translate the task, and pipe it into the search program, whose output is the log."""
    # The log has the plan too, so no file is needed. But an iterated search numbers its plan files.
    plan_file = PLAN_FILE if keep or "iterated" in search.lower() else os.devnull
    # The program is started first, so that it loads while we translate.
    process = launch(program, ["--search", search, "--internal-plan-file", plan_file])
    process.limit_address_space()
    started = time.perf_counter()
    task, log = _translated(domain, problem, tuple(options), use_patches)
    print(log, end="")
    print(f"Translator time: {time.perf_counter() - started:.6f}s", flush=True)
    if keep:
        Path(f".{SAS_FILE}").write_bytes(task)
        Path(f".{SAS_FILE}").replace(SAS_FILE)  # so that the file is whole or absent
    process.communicate(task)
    return {"exit": process.returncode}


@lru_cache(maxsize=1)  # for several searches of one problem
def _translated(
    domain: str, problem: str, options: tuple[str, ...], use_patches: bool
) -> tuple[bytes, str]:
    """Return the translated task, and the translator's log."""
    # The translator flushes each line of its log, which would wake the caller dozens of times.
    with redirect_stdout(io.StringIO()) as log:
        return translate(domain, problem, options, use_patches), log.getvalue()
