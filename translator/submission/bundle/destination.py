"""Puts a bundle in its folder. A marker lists what was written, so nothing else is ever lost."""

import hashlib
import json
import shutil
from pathlib import Path

from ...errors import FileError
from ...support.disk import whole_folder
from ...support.version import __version__
from ..harness import BUNDLE_MARKER

FORMAT_VERSION = 1

_LITTER = {"__pycache__", ".DS_Store", "Thumbs.db", BUNDLE_MARKER}


def mark(folder: Path) -> None:
    marker = {"version": FORMAT_VERSION, "made_by": __version__, "files": _digests(folder)}
    (folder / BUNDLE_MARKER).write_text(json.dumps(marker, indent=1) + "\n", encoding="utf-8")


def require_replaceable(out: Path) -> None:
    """It must be missing, empty, or a bundle just as it was written."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    try:
        written = dict(json.loads((out / BUNDLE_MARKER).read_bytes())["files"])
    except (OSError, ValueError, TypeError, KeyError):
        raise FileError(f"{out} exists and is not a bundle; choose a new folder") from None
    for name, digest in _digests(out).items():
        if written.get(name) != digest:
            what = "has been changed" if name in written else "is not part of the bundle"
            raise FileError(
                f"{out / name} {what}, and would be lost; remove it, or choose a new folder"
            )


def replace(out: Path, bundle: Path) -> None:
    require_replaceable(out)
    with whole_folder(out) as draft:
        shutil.copytree(bundle, draft, dirs_exist_ok=True)


def _digests(folder: Path) -> dict[str, str]:
    names = (file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.is_file())
    return {
        name.as_posix(): hashlib.sha256((folder / name).read_bytes()).hexdigest()
        for name in names
        if _LITTER.isdisjoint(name.parts)
    }
