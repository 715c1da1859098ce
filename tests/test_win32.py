"""What differs on Windows. `.ci/wine` runs these under Wine, and most hold everywhere."""

import subprocess
import sys
from pathlib import Path

import pytest

from .boards import PAIR
from .helpers import CLEAN, python, write

ON_WINDOWS = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
TITLE = "Árvíztűrő tükörfúrógép"


def test_a_title_goes_through_a_pipe_whole():
    file = write("level.xsb", f"{PAIR}\nTitle: {TITLE}")
    narrow = {"PYTHONIOENCODING": "cp1252"}
    assert TITLE in python("-m", "translator", "solve", file, "--brief", env=narrow).out


@pytest.mark.parametrize("script", ["repeat.py", pytest.param("repeat.cmd", marks=ON_WINDOWS)])
def test_a_kept_stage_is_repeated_without_a_unix_shell(cli, script):
    search = 'astar(blind(description="100% & more"))'
    cli("solve", CLEAN, "--level", 2, "--search", search, "--keep", "ő kept")
    folder = Path("ő kept/level-2/custom").absolute()
    runner = [sys.executable] if script.endswith("py") else ["cmd", "/c"]
    subprocess.run([*runner, folder / script], check=True, input=b"", capture_output=True)
    assert (folder / "repeated.plan").read_text() == (folder / "plan").read_text()
