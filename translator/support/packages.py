"""Finds out which packages are installed, and imports optional ones when they are needed."""

import importlib
from types import ModuleType

from ..errors import MissingExtraError

EXTRAS = {
    "gif": "pillow",
    "video": "moviepy",
    "report": "matplotlib",
    "tune": "optuna",
    "dask": "distributed",
    "demos": "minari",
    "symk": "up-symk",
    "pyperplan": "up-pyperplan",
    "serve": "flask",
    "upload": "huggingface_hub",
}
"""Each extra of pyproject.toml, with the main distribution that it installs."""


def install_command(extra: str) -> str:
    """Return the command that installs an extra."""
    return f'pip install ".[{extra}]"'


def require(module: str, extra: str) -> ModuleType:
    """Import an optional module, or raise `MissingExtraError` with the command to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs the '{extra}' extra ({error}). In a checkout of sokoban-pddl, run: "
            f"{install_command(extra)}"
        ) from None


def installed_version(distribution: str) -> str | None:
    """Return the version of a distribution, or None if it is not installed."""
    from importlib import metadata  # slow to import

    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None
