"""Copies the planner and the packages that a self-contained bundle needs, with their licences."""

import re
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path
from typing import IO

from ...errors import PlannerMissingError
from ...planner.installation import (
    BUNDLED_PROGRAM,
    PROGRAM_IN_WHEEL,
    can_run_bundled_program,
    package_folder,
)
from ...support import ROOT
from ...support.packages import installed_version
from ...support.vendor import IMPORTED_BY_THE_AGENT, JINJA_PACKAGES
from . import vendoring

WHEEL = "up-fast-downward"
_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_X86_64 = 62
_SERVER = (
    "--only-binary=:all:",
    "--python-version=3.11",
    "--platform=manylinux_2_28_x86_64",
    "--platform=manylinux2014_x86_64",
)
_TRANSLATOR = "fast-downward.translate"
_DISTRIBUTIONS = {"fast_downward": _TRANSLATOR, "yaml": "PyYAML", "voluptuous": "voluptuous"}

_NOTICE = """\
# Other people's work in this folder

| What | From | Licence |
| --- | --- | --- |
| `downward` | Fast Downward {translator}'s search program, as built for the {wheel} wheel, with its debugging data cut off | GPL-3.0-only |
| `fast_downward/` | Fast Downward {translator}'s translator, unchanged | GPL-3.0-only |
| `yaml/` | PyYAML {yaml}, without its optional C part | MIT |
| `voluptuous/` | voluptuous {voluptuous}, with its imports of itself made relative | BSD-3-Clause |
{templating}
The licences' texts are in `licenses/`.

## What the GPL asks of you

Uploading this folder publishes Fast Downward, and an agent that imports its translator. So:

- Publish the whole under the GPL, version 3, and keep `LICENSE`, this notice and `licenses/`.
- Say so, with the date, in any file that you change. Your changes come under the GPL too.
- Keep the search program's source available for as long as you publish the program. It is at
  <https://github.com/aibasel/downward>, and the scripts that built it are at
  <https://github.com/aiplan4eu/up-fast-downward>. The Python files here are their own source.

There is no warranty. This is a summary, and the licence itself is what counts.
"""  # noqa: E501


def add_dependencies(vendor: Path, *, with_jinja: bool) -> None:
    """Fill the bundle's vendor/ folder with the planner and the Python packages."""
    (vendor / "licenses").mkdir(parents=True)
    (vendor / BUNDLED_PROGRAM.name).write_bytes(vendoring.search_program())
    shutil.copyfile(ROOT / "LICENSE", vendor / "licenses" / "fast-downward.txt")
    versions = {name: _copy(name, vendor) for name in _DISTRIBUTIONS}
    rows = (
        f"| `{name}/` | {name} {_copy(name, vendor)} | BSD-3-Clause |\n" for name in JINJA_PACKAGES
    )
    versions["templating"] = "".join(rows) if with_jinja else ""
    notice = _NOTICE.format(translator=versions["fast_downward"], wheel=vendoring.WHEEL, **versions)
    (vendor / "NOTICE.md").write_text(notice, encoding="utf-8")


def _copy(package: str, vendor: Path) -> str:
    """Copy the Python files, which run on any system, and return the version."""
    name, source = _DISTRIBUTIONS.get(package, package), package_folder(package)
    if not source:
        raise PlannerMissingError(f"{name} is not installed. Run: pip install {name}")
    is_renamed = package in IMPORTED_BY_THE_AGENT
    for file in source.rglob("*.py"):
        target = vendor / package / file.relative_to(source)
        if "tests" not in target.relative_to(vendor).parts and file.name != "cyaml.py":
            target.parent.mkdir(parents=True, exist_ok=True)
            code = file.read_bytes()
            target.write_bytes(_relative(code, package) if is_renamed else code)
    distribution = metadata.distribution(name)
    for listed in distribution.files or []:
        if listed.name.upper().startswith(("LICENSE", "COPYING")):
            (vendor / "licenses" / f"{name}.txt").write_bytes(listed.read_binary())
    return distribution.version


def _relative(code: bytes, package: str) -> bytes:
    """Make a package's imports of itself relative, since the agent gives it another name."""
    return re.sub(rf"(?m)^( *from ){package}\b\.?".encode(), rb"\1.", code)


def search_program() -> bytes:
    """Return Fast Downward's search program for the server, which runs Linux on x86-64."""
    folder = package_folder("up_fast_downward")
    if not (folder and can_run_bundled_program()):
        return _downloaded_program()
    with (folder / PROGRAM_IN_WHEEL).open("rb") as file:
        return _without_debugging_data(file)


def _downloaded_program() -> bytes:
    """Return the search program from the Linux wheel, which pip can fetch on any system."""
    wanted = f"{WHEEL}=={installed_version(WHEEL) or '1.0.*'}"
    with tempfile.TemporaryDirectory(prefix="sokoban-pddl-") as folder:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", *_SERVER, "-d", folder]
        pip = subprocess.run([*command, wanted], capture_output=True, text=True, errors="replace")
        wheels = list(Path(folder).glob("*.whl"))
        if pip.returncode or not wheels:
            lines = [line for line in pip.stderr.splitlines() if line and "[notice]" not in line]
            cause = "".join(lines[-1:])
            raise PlannerMissingError(
                f"pip cannot download {wanted} for the server: {cause}. If the server has it, "
                "give --no-self-contained"
            )
        with (
            zipfile.ZipFile(wheels[0]) as wheel,
            wheel.open(f"up_fast_downward/{PROGRAM_IN_WHEEL}") as file,
        ):
            return _without_debugging_data(file)


def _without_debugging_data(file: IO[bytes]) -> bytes:
    """Return an ELF program up to the end of its last segment, which is all that is loaded."""
    image = bytearray(file.read(64))
    if not image.startswith(_ELF_64_LITTLE_ENDIAN) or image[18] != _X86_64:
        raise PlannerMissingError(f"the search program in {WHEEL} is not for Linux on x86-64")
    (table,) = struct.unpack_from("<Q", image, 32)
    entry_size, entries = struct.unpack_from("<HH", image, 54)
    image += file.read(table + entry_size * entries - len(image))
    segments = (
        struct.unpack_from("<8xQ16xQ", image, table + entry_size * n) for n in range(entries)
    )
    image += file.read(max(offset + size for offset, size in segments) - len(image))
    # The table of sections was in the part that is cut off.
    image[40:48], image[58:64] = bytes(8), bytes(6)
    return bytes(image)
