"""Calls the course's harness. This file is copied next to the harness, and run as a script."""

import json
import os
import shutil
import sys
import threading
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class _CoursePackageFinder:
    """Finds the course's packages, for an interpreter that sees no installed ones."""

    def __init__(self, folders: dict[str, str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folders[name]]) if name in self._folders else None


def _end_with_caller(pipe: int, folder: Path) -> None:
    """Wait for the caller's pipe to close, as it does when the caller ends, and clean up."""
    os.read(pipe, 1)
    os.chdir(folder.anchor)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def main() -> None:
    """Run the course's evaluation, as the JSON in the first argument asks."""
    request, folder = json.loads(sys.argv[1]), Path.cwd()
    # On Windows, loading a library waits for as long as a thread reads descriptor 0.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_caller, args=(pipe, folder), daemon=True).start()
    sys.path.insert(0, str(folder))
    sys.meta_path.append(_CoursePackageFinder(request.get("packages", {})))
    harness = import_module("utils.eval_utils")
    harness.evaluate_agent_competition(max_task_num=request["count"], seed=request["seed"])


if __name__ == "__main__":
    main()
