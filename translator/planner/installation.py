"""Finds the installed planners, without the cost of importing unified-planning."""

import os
import sys
from contextvars import ContextVar
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from ..errors import PlannerMissingError
from ..support.vendor import VENDOR_FOLDER

PROGRAM_IN_WHEEL = "downward/builds/release/bin/downward"
BUNDLED_PROGRAM = VENDOR_FOLDER / "downward"
BUILD_IN_USE: ContextVar[Path | None] = ContextVar("build_in_use", default=None)
"""The user's own build, for a domain that calls the planner to write a problem."""
_LOADER = "/lib64/ld-linux-x86-64.so.2"
_SUFFIX = ".exe" if sys.platform == "win32" else ""


def package_folder(name: str) -> Path | None:
    """Return the folder of an installed package, without importing it."""
    spec = find_spec(name)
    folders = list(spec.submodule_search_locations or []) if spec else []
    return Path(folders[0]).absolute() if folders else None


def import_root(package: str, distribution: str = "") -> Path:
    """Return the folder from which a worker imports a package. A bundle's own copy comes first."""
    if (VENDOR_FOLDER / package).is_dir():
        return VENDOR_FOLDER
    if folder := package_folder(package):
        return folder.parent
    name = distribution or package.replace("_", "-")
    raise PlannerMissingError(f"{name} is not installed. Run: pip install {name}")


def translator_root() -> Path:
    """Return the folder from which Fast Downward's translator is imported."""
    return import_root("fast_downward", "fast-downward.translate")


def can_run_bundled_program() -> bool:
    """Return whether this machine runs the search program that is built for Linux on x86-64."""
    return sys.platform == "linux" and os.uname().machine == "x86_64" and Path(_LOADER).exists()


@lru_cache(maxsize=8)
def search_command(own_build: Path | None) -> tuple[str, ...]:
    """Return the command that starts the search program.

    `own_build` is the user's own search program, or a checkout of Fast Downward that was built.
    """
    if own_build:
        places = [own_build, own_build / f"builds/release/bin/downward{_SUFFIX}"]
        program = next((place for place in places if place.is_file()), None)
        if not program or not os.access(program, os.X_OK):
            raise PlannerMissingError(
                f"fast_downward in the configuration is {own_build}, but there is no search "
                "program to run there. Point it at a checkout in which ./build.py has run"
            )
        return (str(program),)
    if BUNDLED_PROGRAM.is_file() and can_run_bundled_program():
        # A download drops the run bit, which the loader does not ask for.
        return _LOADER, str(BUNDLED_PROGRAM)
    folder = package_folder("up_fast_downward")
    if folder and (program := folder / f"{PROGRAM_IN_WHEEL}{_SUFFIX}").is_file():
        return (str(program),)
    raise PlannerMissingError(
        "Fast Downward's search program is not installed. Run: pip install up-fast-downward. "
        "On Linux on Arm, build Fast Downward and set fast_downward in planner_config.yaml"
    )
