"""Reads every file of a folder or a zip file, and tells by its content what it is."""

import io
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from ...config.domains import MOST_EXAMPLE_BYTES
from ...errors import FileError
from ...formats.levels import folders
from ...formats.levels.files import DEEPEST_ZIP
from ...formulations.domain import Text
from ...support.disk import MAX_SMALL_FILE_BYTES, read_input
from ...support.text import decode, one_line, with_plain_spacing

# Reports, pictures and programs may quote PDDL, and are never it.
_NOT_READ = re.compile(
    r"(?i)\.(pdf|docx?|odt|pptx?|xlsx?|png|jpe?g|gif|mp4|mov|html?|md|tex|py|ipynb|java|cpp|js|sh)$"
)
_LEFT_BY_A_TOOL = re.compile(r"\.[^.]|__MACOSX|__pycache__")


class File(NamedTuple):
    """One file of a download. A folder is listed too, since a student's may be empty."""

    parts: tuple[str, ...]
    """Its path inside the download, in which a zip file is a folder. A folder's last is empty."""
    source: str
    kind: str = ""
    """One of `domain`, `problem`, `template` and `text`, or nothing for a file that is not read."""
    text: str = ""
    fault: str = ""

    def read(self) -> Text:
        """Return the content. Raises `FileError` if it could not be read."""
        if self.fault:
            raise FileError(self.fault)
        return Text(self.text, self.source)


def of_kind(files: Iterable[File], *kinds: str) -> list[File]:
    """Return the files that are of some kinds."""
    return [file for file in files if file.kind in kinds]


def files_of(path: Path, skipped: Path | None = None) -> list[File]:
    """Return all that is in a folder or a zip file, apart from one folder. Raises `FileError`."""
    if not path.is_dir():
        try:
            return list(_Zips().members((), str(path), path))
        except FileError as error:
            raise FileError(f"{path}: {error}") from None
    found: list[File] = []
    for directory, inner, names in os.walk(path):
        here, out = Path(directory), skipped and skipped.resolve()
        inner[:] = [n for n in inner if _counts([n]) and (here / n).resolve() != out]
        found += (File((*(here / n).relative_to(path).parts, ""), str(here / n)) for n in inner)
        for file in (here / name for name in names if _counts([name])):
            parts = file.relative_to(path).parts
            found += _Zips().files(parts, str(file), partial(_start_of, file), file)
    return sorted(found)


class _Zips:
    """Reads one zip file, and those inside it, under one limit on what they unpack to."""

    def __init__(self) -> None:
        self._room = folders.MAX_UNPACKED_BYTES

    def members(
        self, parts: tuple[str, ...], source: str, file: Path | io.BytesIO
    ) -> Iterator[File]:
        with folders.open_zip(file) as archive:
            named = ((each.filename.replace("\\", "/"), each) for each in archive.infolist())
            kept = [(name, each) for name, each in named if _counts(name.split("/"))]
            to_read = [each for name, each in kept if not _NOT_READ.search(name)]
            self._room -= folders.size_within(to_read, self._room)
            for name, each in sorted(kept, key=lambda pair: pair[0]):
                inner, read = f"{source}/{one_line(name)}", partial(folders.unpacked, archive, each)
                yield from self.files((*parts, *name.removeprefix("./").split("/")), inner, read)

    def files(
        self,
        parts: tuple[str, ...],
        source: str,
        read: Callable[[], bytes],
        path: Path | None = None,
    ) -> list[File]:
        try:
            if not parts[-1] or _NOT_READ.search(parts[-1]):
                return [File(parts, source)]
            if not parts[-1].lower().endswith(".zip"):
                return [_text_file(parts, source, read())]
            if sum(name.lower().endswith(".zip") for name in parts) > DEEPEST_ZIP:
                raise FileError(f"zip files are opened only {DEEPEST_ZIP} deep")
            members = self.members(parts, source, path or io.BytesIO(read()))
            return [File((*parts, ""), source), *members]
        except (FileError, OSError) as error:
            return [File(parts, source, fault=f"{source}: {getattr(error, 'strerror', error)}")]


def _start_of(file: Path) -> bytes:
    if not file.is_file():
        raise FileError("it is no plain file")
    with file.open("rb") as opened:
        return read_input(opened, MOST_EXAMPLE_BYTES + 1)


def _counts(names: Collection[str]) -> bool:
    return not any(map(_LEFT_BY_A_TOOL.match, names))


def _text_file(parts: tuple[str, ...], source: str, data: bytes) -> File:
    text = with_plain_spacing(decode(data[:MOST_EXAMPLE_BYTES]))
    kind = _kind(PurePath(parts[-1].lower()), re.sub(r";.*|\{#.*", "", text.lower()))
    limit = MAX_SMALL_FILE_BYTES if kind in ("domain", "template") else MOST_EXAMPLE_BYTES
    fault = f"{source}: larger than the limit of {limit:,} bytes" if len(data) > limit else ""
    return File(parts, source, kind, "" if fault else text, fault)


def _kind(name: PurePath, code: str) -> str:
    """Tell a domain, a problem and a template apart by their content, or else by their name."""
    if name.suffix in (".jinja", ".j2", ".jinja2"):
        return "template"
    if found := re.match(r"\W*define\W*(domain|problem)", code):
        return "template" if re.search(r"\{[{%]", code) else found[1]
    if name.suffix != ".pddl" or (code.strip() and not re.search(r"define|\(\s*:", code)):
        return "text"
    return "domain" if "domain" in name.name or ":action" in code else "problem"
