"""Tells whether stored results came from the planner that is installed now."""

import hashlib
from pathlib import Path

from ..errors import FileError
from ..formulations.builtin import DOMAIN_FOLDER
from ..support import __version__


def planner_digest() -> str:
    """Return a hash of the project's version and of the domains in pddl/."""
    domains = [file.read_text("utf-8") for file in sorted(DOMAIN_FOLDER.glob("*.pddl"))]
    return hashlib.sha256("\0".join([__version__, *domains]).encode()).hexdigest()[:16]


def require_same_planner(stored_digest: object, folder: Path) -> None:
    """Raise `FileError` if new results could not be compared with those in the folder."""
    if stored_digest != planner_digest():
        raise FileError(
            f"{folder} was made with another version of sokoban-pddl or of the files in pddl/, so "
            "new results cannot be added to it. Its results are kept, and "
            f"`sokoban-pddl report {folder}` shows them. To run again, choose another --out"
        )
