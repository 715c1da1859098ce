"""Finds Fast Downward's two halves without importing unified-planning."""

import os
import sys
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from ..errors import PlannerMissingError
from ..support.vendor import VENDOR_FOLDER

IN_WHEEL = "downward/builds/release/bin/downward"
TEMPLATING = ("jinja2", "markupsafe")
BUNDLED_PROGRAM = VENDOR_FOLDER / "downward"

_WELL_KNOWN = ("fast-downward", "symk", "pyperplan", "enhsp", "tamer")
_LOADER = "/lib64/ld-linux-x86-64.so.2"
_SUFFIX = ".exe" if sys.platform == "win32" else ""


def package_folder(name: str) -> Path | None:
    spec = find_spec(name)
    folders = list(spec.submodule_search_locations or []) if spec else []
    return Path(folders[0]).absolute() if folders else None


def missing_package(engine: str) -> str | None:
    """What to install for a well-known engine of unified-planning, unless it is there."""
    family = engine.removesuffix("-opt")
    if family in _WELL_KNOWN and not package_folder(f"up_{family.replace('-', '_')}"):
        return f"up-{family}"
    return None


def translator_root() -> Path:
    """The folder from which `fast_downward.translate` is imported."""
    if (VENDOR_FOLDER / "fast_downward").is_dir():
        return VENDOR_FOLDER
    if folder := package_folder("fast_downward"):
        return folder.parent
    raise PlannerMissingError(
        "Fast Downward's translator is not installed. Run: pip install up-fast-downward"
    )


def can_run_bundled_program() -> bool:
    return sys.platform == "linux" and os.uname().machine == "x86_64" and Path(_LOADER).exists()


@lru_cache(maxsize=8)
def search_command(own_build: Path | None) -> tuple[str, ...]:
    """`own_build` is the search program itself, or a Fast Downward checkout that was built."""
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
    if folder and (program := folder / f"{IN_WHEEL}{_SUFFIX}").is_file():
        return (str(program),)
    raise PlannerMissingError(
        "Fast Downward's search program is not installed. Run: pip install up-fast-downward. "
        "On Linux on Arm, build Fast Downward and set fast_downward in planner_config.yaml"
    )
