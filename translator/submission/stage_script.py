"""Calls the course's harness. It is copied beside that, and run as a script."""

import json
import os
import shutil
import sys
import threading
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class _OnlyThese:
    """Finds the course's packages, for an interpreter that sees no installed ones."""

    def __init__(self, folders: dict[str, str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folders[name]]) if name in self._folders else None


def _end_with_caller(pipe: int, stage: Path) -> None:
    """The pipe closes however the caller ends."""
    os.read(pipe, 1)
    os.chdir(stage.anchor)
    shutil.rmtree(stage, ignore_errors=True)
    os._exit(1)


def main() -> None:
    task, stage = json.loads(sys.argv[1]), Path.cwd()
    # On Windows, loading a library waits for as long as a thread reads descriptor 0.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_caller, args=(pipe, stage), daemon=True).start()
    sys.path.insert(0, str(stage))
    sys.meta_path.append(_OnlyThese(task.get("packages", {})))
    harness = import_module("utils.eval_utils")
    harness.evaluate_agent_competition(max_task_num=task["count"], seed=task["seed"])


if __name__ == "__main__":
    main()
