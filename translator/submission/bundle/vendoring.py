"""Copies the packages that a self-contained bundle needs, with their licences."""

import re
import shutil
from importlib import metadata
from pathlib import Path

from ...errors import PlannerMissingError
from ...formulations.custom.template import JINJA_PACKAGES
from ...planner.installation import BUNDLED_PROGRAM, package_folder
from ...support import ROOT
from ...support.vendor import IMPORTED_BY_THE_AGENT
from . import search_program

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
    (vendor / BUNDLED_PROGRAM.name).write_bytes(search_program.for_server())
    shutil.copyfile(ROOT / "LICENSE", vendor / "licenses" / "fast-downward.txt")
    versions = {name: _copy(name, vendor) for name in _DISTRIBUTIONS}
    rows = (
        f"| `{name}/` | {name} {_copy(name, vendor)} | BSD-3-Clause |\n" for name in JINJA_PACKAGES
    )
    versions["templating"] = "".join(rows) if with_jinja else ""
    notice = _NOTICE.format(
        translator=versions["fast_downward"], wheel=search_program.WHEEL, **versions
    )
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
