"""What differs on Windows. `.ci/windows` runs these under Wine, and most hold everywhere."""

import subprocess
import sys
from pathlib import Path

import pytest

from .boards import PAIR
from .helpers import CLEAN, ROOT, python, write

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


@ON_WINDOWS
def test_the_job_object_is_given_the_memory_limit():
    # Wine accepts the limit, but neither keeps nor enforces it. So the call is watched.
    script = f"""\
import sys
sys.path.insert(0, {str(ROOT / "translator" / "planner")!r})
from worker import confine, job_object
confine.lead_family()
real = job_object._kernel.SetInformationJobObject
def watched(job, kind, limits, size):
    print(size, limits._obj.flags, limits._obj.process_memory >> 20)
    return real(job, kind, limits, size)
job_object._kernel.SetInformationJobObject = watched
with confine.confined(500): pass"""
    size, flags, megabytes = map(int, python("-c", script).out.split())
    assert (size, flags) == (144, 0x2100)
    assert 500 <= megabytes < 700
