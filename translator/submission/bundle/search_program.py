"""Gets Fast Downward's search program for the course's server, which runs Linux on x86-64."""

import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import IO

from ...errors import PlannerMissingError
from ...planner.installation import PROGRAM_IN_WHEEL, can_run_bundled_program, package_folder
from ...support.packages import installed_version

WHEEL = "up-fast-downward"

_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_X86_64 = 62
_SERVER = (
    "--only-binary=:all:",
    "--python-version=3.11",
    "--platform=manylinux_2_28_x86_64",
    "--platform=manylinux2014_x86_64",
)


def for_server() -> bytes:
    """Return the search program, from the installed package if that is the Linux one."""
    folder = package_folder("up_fast_downward")
    if not (folder and can_run_bundled_program()):
        return downloaded()
    with (folder / PROGRAM_IN_WHEEL).open("rb") as file:
        return without_debugging_data(file)


def downloaded() -> bytes:
    """Return the search program from the Linux wheel, which pip can fetch on any system."""
    wanted = f"{WHEEL}=={installed_version(WHEEL) or '1.0.*'}"
    with tempfile.TemporaryDirectory(prefix="sokoban-pddl-") as folder:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", *_SERVER, "-d", folder]
        pip = subprocess.run([*command, wanted], capture_output=True, text=True, errors="replace")
        wheels = list(Path(folder).glob("*.whl"))
        if pip.returncode or not wheels:
            lines = [line for line in pip.stderr.splitlines() if line and "[notice]" not in line]
            cause = "".join(lines[-1:])
            raise PlannerMissingError(f"pip cannot download {wanted} for the server: {cause}")
        with (
            zipfile.ZipFile(wheels[0]) as wheel,
            wheel.open(f"up_fast_downward/{PROGRAM_IN_WHEEL}") as file,
        ):
            return without_debugging_data(file)


def without_debugging_data(file: IO[bytes]) -> bytes:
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
