"""Runs the course's own harness, in a child process, on a staged copy."""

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
from ..planner.locate import can_run_bundled_program
from ..solving.check import check
from ..support.text import decode
from .bundle.contents import write_agent, write_configuration
from .bundle.program import WHEEL

_HARNESS = ("sokoban_gym", "utils")
_HARNESS_NEEDS = ("gymnasium", "tqdm")
_SMALLEST_RUN = 40


def run_harness(checkout: Path, settings: AgentSettings, seed: int, count: int) -> None:
    """The harness prints its own progress and result."""
    with _staged(checkout, count) as stage:
        check(settings.preset)
        write_agent(stage / "agent", settings)
        write_configuration(stage / "agent", settings, for_this_machine=True)
        _run(checkout, stage, [], {"count": count, "seed": seed})


def run_bundle(checkout: Path, bundle: Path, seed: int, count: int) -> None:
    """As the server would: without run bits, and with no package but the course's."""
    if not (bundle / "agent.py").is_file():
        raise FileError(f"{bundle} is not a bundle: it has no agent.py")
    with _staged(checkout, count) as stage:
        shutil.copytree(bundle, stage / "agent", copy_function=shutil.copyfile)
        task = {"count": count, "seed": seed, "packages": _course_packages(checkout)}
        _run(checkout, stage, ["-I", "-S"], task)


@contextmanager
def _staged(checkout: Path, count: int) -> Iterator[Path]:
    for needed in ("utils/eval_utils.py", "sokoban_gym"):
        if not (checkout / needed).exists():
            raise FileError(f"{checkout} is not a checkout of sokoban_gym_szte: it has no {needed}")
    if count % _SMALLEST_RUN:
        raise UsageError(f"the course's harness plays a multiple of {_SMALLEST_RUN} levels")
    with tempfile.TemporaryDirectory(prefix="sokoban-pddl-", ignore_cleanup_errors=True) as stage:
        for name in _HARNESS:
            shutil.copytree(checkout / name, Path(stage, name), copy_function=shutil.copyfile)
        yield Path(stage)


def _run(checkout: Path, stage: Path, flags: list[str], task: object) -> None:
    script = shutil.copyfile(Path(__file__).with_name("stage_script.py"), stage / "evaluate.py")
    command = [sys.executable, "-B", *flags, str(script), json.dumps(task)]
    with subprocess.Popen(command, cwd=stage, stdin=subprocess.PIPE) as harness:
        status = harness.wait()
    if status:
        raise FileError(f"the harness in {checkout} failed with exit status {status}; see above")


def _course_packages(checkout: Path) -> dict[str, str]:
    """Where each module is, of what the course requires and this machine has installed."""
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
