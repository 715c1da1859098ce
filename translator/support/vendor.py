"""The packages that a self-contained bundle brings along."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder

from . import ROOT

VENDOR_FOLDER = ROOT / "vendor"
IMPORTED_BY_THE_AGENT = ("yaml", "voluptuous")


class _Finder:
    @staticmethod
    def find_spec(name: str, _path: Sequence[str] | None, _: object = None, /) -> ModuleSpec | None:
        if name in IMPORTED_BY_THE_AGENT:
            return PathFinder.find_spec(name, [str(VENDOR_FOLDER)])
        return None


def make_importable() -> None:
    """Offer them after whatever is installed, and leave the caller's `sys.path` alone."""
    if VENDOR_FOLDER.is_dir() and _Finder not in sys.meta_path:
        sys.meta_path.append(_Finder)
