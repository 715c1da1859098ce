"""Runs the course's own harness in a child process, on a temporary copy of it."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path

from ..config.model import AgentSettings
from ..errors import FileError, UsageError
from ..planner.installation import can_run_bundled_program
from ..solving.preflight import check_preset
from ..support.text import decode
from .bundle.contents import write_agent, write_configuration
from .bundle.vendoring import WHEEL

_HARNESS = ("sokoban_gym", "utils")
_HARNESS_NEEDS = ("gymnasium", "tqdm")
_SMALLEST_RUN = 40


def run_harness(checkout: Path, settings: AgentSettings, seed: int, count: int) -> None:
    """Run the agent in the harness, which prints its own progress and result."""
    with _harness_copy(checkout, count) as folder:
        check_preset(settings.preset)
        write_agent(folder / "agent", settings)
        write_configuration(folder / "agent", settings, for_this_machine=True)
        _run(checkout, folder, [], {"count": count, "seed": seed})


def run_bundle(checkout: Path, bundle: Path, seed: int, count: int) -> None:
    """Run a bundle as the server would: with no execute bits, and only the course's packages."""
    if not (bundle / "agent.py").is_file():
        raise FileError(f"{bundle} is not a bundle: it has no agent.py")
    with _harness_copy(checkout, count) as folder:
        shutil.copytree(bundle, folder / "agent", copy_function=shutil.copyfile)
        request = {"count": count, "seed": seed, "packages": _course_packages(checkout)}
        _run(checkout, folder, ["-I", "-S"], request)


@contextmanager
def _harness_copy(checkout: Path, count: int) -> Iterator[Path]:
    for needed in ("utils/eval_utils.py", "sokoban_gym"):
        if not (checkout / needed).exists():
            raise FileError(f"{checkout} is not a checkout of sokoban_gym_szte: it has no {needed}")
    if count % _SMALLEST_RUN:
        raise UsageError(f"the course's harness plays a multiple of {_SMALLEST_RUN} levels")
    with tempfile.TemporaryDirectory(prefix="sokoban-pddl-", ignore_cleanup_errors=True) as folder:
        for name in _HARNESS:
            shutil.copytree(checkout / name, Path(folder, name), copy_function=shutil.copyfile)
        yield Path(folder)


def _run(checkout: Path, folder: Path, flags: list[str], request: object) -> None:
    script = shutil.copyfile(Path(__file__).with_name("harness_main.py"), folder / "evaluate.py")
    command = [sys.executable, "-B", *flags, str(script), json.dumps(request)]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE) as harness:
        status = harness.wait()
    if status:
        raise FileError(f"the harness in {checkout} failed with exit status {status}; see above")


def _course_packages(checkout: Path) -> dict[str, str]:
    """Return the folder of each installed module that the course's requirements bring in."""
    listed = checkout / "requirements.txt"
    wanted = [*_HARNESS_NEEDS, *(decode(listed.read_bytes()).split() if listed.exists() else ())]
    if not can_run_bundled_program():
        wanted.append(WHEEL)  # the bundle's own program is for Linux
    folders, seen = dict[str, str](), set()
    for requirement in wanted:
        name = re.split(r"[^\w.-]", requirement)[0]
        if name and name not in seen and "extra ==" not in requirement:
            seen.add(name)
            with suppress(metadata.PackageNotFoundError):
                found = metadata.distribution(name)
                wanted += (found.requires or []) if name != WHEEL else []
                modules = {file.parts[0].partition(".")[0] for file in found.files or []}
                folders |= dict.fromkeys(modules, str(found.locate_file("")))
    return folders
