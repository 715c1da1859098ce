"""The fast path: translate in this process, and start the search program directly."""

import os
import time
from pathlib import Path

from .launch import launch
from .protocol import FAST_PATH, PLAN_FILE, TASK_FILE, Request
from .translate import translate


def engines() -> list[str]:
    return [FAST_PATH]


def solve(request: Request) -> int:
    settings = request["settings"]
    plan_file = PLAN_FILE if request["folder"] else os.devnull  # the log has the plan too
    # Started first, the program loads while we translate.
    options = ["--search", settings["search"], "--internal-plan-file", plan_file]
    search = launch(settings["program"], options)
    started = time.perf_counter()
    task = translate(request["domain"], request["problem"], settings["options"], settings["patch"])
    print(f"Translator time: {time.perf_counter() - started:.6f}s", flush=True)
    if request["keep"]:
        Path(f".{TASK_FILE}").write_bytes(task)
        Path(f".{TASK_FILE}").replace(TASK_FILE)  # whole, or absent
    search.communicate(task)
    return search.returncode
