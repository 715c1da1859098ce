"""Puts a bundle in its folder. A marker file lists what was written, so nothing else is lost."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...errors import FileError
from ...support import __version__
from ...support.disk import reporting_errors
from ..agent_log import BUNDLE_MARKER

FORMAT_VERSION = 1

_IGNORED_NAMES = {"__pycache__", ".DS_Store", "Thumbs.db", BUNDLE_MARKER}


def write_marker(folder: Path) -> None:
    """Record the digest of each of the bundle's files in its marker file."""
    marker = {"version": FORMAT_VERSION, "made_by": __version__, "files": _digests(folder)}
    (folder / BUNDLE_MARKER).write_text(json.dumps(marker, indent=1) + "\n", encoding="utf-8")


def require_replaceable(out: Path) -> None:
    """Raise `FileError` unless the folder is missing, empty, or an unchanged bundle."""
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
    """Replace the folder `out` with a copy of the bundle."""
    require_replaceable(out)
    with whole_folder(out) as draft:
        shutil.copytree(bundle, draft, dirs_exist_ok=True)


def _digests(folder: Path) -> dict[str, str]:
    names = (file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.is_file())
    return {
        name.as_posix(): hashlib.sha256((folder / name).read_bytes()).hexdigest()
        for name in names
        if _IGNORED_NAMES.isdisjoint(name.parts)
    }


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """Yield an empty draft folder, which replaces the folder once it is filled."""
    with reporting_errors(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        is_unmovable = target == Path.cwd() or os.path.ismount(target)
        is_unmovable |= target.exists() and not os.access(target.parent, os.W_OK)
        beside = target if is_unmovable else target.parent
        with tempfile.TemporaryDirectory(".draft", ".", beside) as scratch:
            (draft := Path(scratch, "new")).mkdir()
            yield draft
            if is_unmovable:  # so its contents are replaced instead
                for old in set(target.iterdir()) - {Path(scratch)}:
                    old.rename(Path(scratch, f"old-{old.name}"))
                for new in list(draft.iterdir()):
                    new.rename(target / new.name)
                return
            if target.exists():
                target.rename(Path(scratch, "old"))
            draft.rename(target)
