"""The fast path: translate in this process, and start the search program directly."""

import subprocess
import sys
import time
from pathlib import Path

from .confine import Child
from .protocol import DOMAIN_FILE, FAST_PATH, PLAN_FILE, PROBLEM_FILE, TASK_FILE, Request
from .translate import translate


def engines() -> list[str]:
    return [FAST_PATH]


def solve(request: Request) -> int:
    # Started first, the program loads while we translate.
    options = ["--search", request["search"] or "", "--internal-plan-file", PLAN_FILE]
    search = Child(
        request["program"] + options, stdin=subprocess.PIPE, stdout=sys.stdout, stderr=sys.stdout
    )
    started = time.perf_counter()
    domain, problem = (Path(name).read_text("utf-8") for name in (DOMAIN_FILE, PROBLEM_FILE))
    task = translate(domain, problem, tuple(request["translate_options"]))
    print(f"Translator time: {time.perf_counter() - started:.6f}s", flush=True)
    if request["keep_task"]:
        Path(TASK_FILE).write_bytes(task)
    search.communicate(task)
    return search.returncode
