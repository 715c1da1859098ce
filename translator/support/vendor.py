"""Imports the copies of packages that a self-contained bundle brings along."""

from importlib import import_module
from typing import Any

from . import ROOT

VENDOR_FOLDER = ROOT / "vendor"
IMPORTED_BY_THE_AGENT = ("yaml", "voluptuous")
JINJA_PACKAGES = ("jinja2", "markupsafe")

# This makes the bundle's copies our own submodules, so the server's imports never meet them.
__path__ = [str(VENDOR_FOLDER)]


def library(name: str) -> Any:
    """Import the bundle's copy of a package if there is one, or else the installed package."""
    return import_module(f"{__name__}.{name}" if (VENDOR_FOLDER / name).is_dir() else name)
