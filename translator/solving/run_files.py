"""Writes the folder in which `--keep` saves everything about one level's run."""

import json
from itertools import count
from pathlib import Path

from ..errors import FileError
from ..game.level import Level
from ..support.disk import write_whole
from .result import Result


def new_folder(parent: Path, name: str) -> Path:
    """Create and return a new folder. A name that is taken gets a number, so nothing is lost."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            folder = parent / (name if number == 1 else f"{name}.{number}")
            try:
                folder.mkdir()
            except FileExistsError:
                continue
            break
    except OSError as error:
        raise FileError(f"cannot keep the run in {parent}: {error.strerror}") from None
    return folder


def write_summary(folder: Path, level: Level, result: Result) -> None:
    """Write the level, the result and the action IDs into the folder."""
    files = {"level.xsb": str(level), "result.json": json.dumps(result.as_dict())}
    if result.solved:
        files["actions.txt"] = " ".join(str(int(action)) for action in result.actions)
    for name, text in files.items():
        write_whole(folder / name, text + "\n")
