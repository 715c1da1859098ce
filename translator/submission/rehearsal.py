"""Runs the course's own harness, in a child process, on a staged copy."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ..config.model import AgentSettings
from ..errors import FileError, UsageError
from ..solving.check import check
from .bundle.contents import write_agent, write_configuration

_HARNESS = ("sokoban_gym", "utils")
_SMALLEST_RUN = 40
# Its standard input closes when we end, however we end.
_SCRIPT = """\
import os, sys, threading
threading.Thread(target=lambda: (os.read(0, 1), os._exit(1)), daemon=True).start()
sys.path.insert(0, os.getcwd())
from utils.eval_utils import evaluate_agent_competition
evaluate_agent_competition(max_task_num=int(sys.argv[1]), seed=int(sys.argv[2]))"""


def run_harness(checkout: Path, settings: AgentSettings, seed: int, count: int) -> None:
    """The harness prints its own progress and result."""
    for needed in ("utils/eval_utils.py", "sokoban_gym"):
        if not (checkout / needed).exists():
            raise FileError(f"{checkout} is not a checkout of sokoban_gym_szte: it has no {needed}")
    if count % _SMALLEST_RUN:
        raise UsageError(f"the course's harness plays a multiple of {_SMALLEST_RUN} levels")
    check(settings.preset)
    with tempfile.TemporaryDirectory(prefix="sokoban-pddl-") as stage:
        for name in _HARNESS:
            shutil.copytree(checkout / name, Path(stage, name), copy_function=shutil.copyfile)
        write_agent(Path(stage, "agent"), settings)
        write_configuration(Path(stage, "agent"), settings, for_this_machine=True)
        command = [sys.executable, "-B", "-c", _SCRIPT, str(count), str(seed)]
        with subprocess.Popen(command, cwd=stage, stdin=subprocess.PIPE) as harness:
            status = harness.wait()
    if status:
        raise FileError(f"the harness in {checkout} failed with exit status {status}; see above")
