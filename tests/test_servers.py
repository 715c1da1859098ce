"""The self-contained bundle on awkward servers. Each test mounts in a namespace of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from translator.config.load import load_agent_settings
from translator.planner.installation import can_run_bundled_program
from translator.submission.bundle.build import build

from .helpers import assert_refused, write

pytestmark = [
    pytest.mark.skipif(not can_run_bundled_program(), reason="needs Linux on x86-64"),
    pytest.mark.slow,
]

PLAY = """\
import os, shutil, sys
{before}
known = dict(sys.modules)
sys.path.insert(0, "server")
from agent.agent import Agent
agent = Agent()
{between}
agent.act([[2, 4, 0, 3]])  # a level that gets a warning
actions = [agent.act(grid)[0] for grid in ([[3, 2, 4]], [[4, 2, 3]])]
for name in ("yaml", "voluptuous", "fast_downward"):
    assert sys.modules.get(name) is known.get(name), name
{after}
with open("actions", "w") as file:
    file.write(str(actions))
"""
NOEXEC = "mount --bind server server && mount -o remount,bind,ro,noexec server"
NO_PROC = "mount -t tmpfs none /proc"
NO_MEMORY_FILES = "import os\ndel os.memfd_create\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "agent"
    build(folder, load_agent_settings(), self_contained=True)
    return folder


@pytest.fixture(autouse=True)
def server(built, in_empty_folder):
    shutil.copytree(built, "server/agent")
    Path("tmp").mkdir()


def play(mounts="", redirect="", before="", between="", after=""):
    write("play.py", PLAY.format(before=before, between=between, after=after))
    apart = ["unshare", "--map-root-user", "--mount"] if mounts else []
    if apart and subprocess.run([*apart, "true"], capture_output=True).returncode:
        pytest.skip("this machine allows no mount namespace")
    line = f'{mounts or ":"} && TMPDIR=$PWD/tmp PYTHONPATH=$PWD/own exec "$0" -S -B play.py'
    command = [*apart, "sh", "-c", f"{line} {redirect}", sys.executable]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def assert_won(finished):
    assert finished.returncode == 0, finished.stderr
    assert Path("actions").read_text() == "[3, 4]"


@pytest.mark.parametrize(
    "mounts",
    [
        NOEXEC,
        "mount -t tmpfs -o noexec none tmp",
        f"{NOEXEC} && mount -t tmpfs -o noexec none tmp",
        f"{NOEXEC} && mount -t tmpfs -o size=16k none tmp && head -c 16384 /dev/zero >tmp/full",
        NO_PROC,
        f"{NOEXEC} && mount -t tmpfs -o noexec none tmp && {NO_PROC}",
    ],
    ids=["own", "temporary", "both", "full", "no proc", "all"],
)
def test_awkward_mounts(mounts):
    finished = play(mounts)
    assert_won(finished)
    assert "cannot win this level (unsolvable)" in finished.stderr


@pytest.mark.parametrize("when", ["before", "between"])
def test_without_a_temporary_folder(when):
    assert_won(play(**{when: "import tempfile; tempfile.gettempdir(); shutil.rmtree('tmp')"}))


@pytest.mark.parametrize(
    "how",
    [
        {"redirect": ">&-"},
        {"redirect": "2>&-"},
        {"redirect": "<&- >&- 2>&-"},
        {"before": "os.close(1); os.close(2); sys.stdout = None"},
        {"before": "sys.stdout.close(); sys.stderr.close()"},
    ],
    ids=["output", "error", "all three", "descriptors", "python streams"],
)
def test_with_standard_streams_closed(how):
    assert_won(play(**how))


@pytest.mark.parametrize("before", ["", "import yaml, voluptuous, fast_downward"])
def test_the_servers_own_packages_are_left_alone(before):
    for name in ("yaml", "voluptuous", "fast_downward"):
        write(f"own/{name}/__init__.py", "theirs = True")
    after = "import yaml, voluptuous; assert yaml.theirs and voluptuous.theirs"
    assert_won(play(before=before, after=after))


@pytest.mark.parametrize("temporary", ["exec", "noexec"])
def test_where_programs_cannot_run_from_memory(temporary):
    # The setting that bars them is the whole machine's, so the call is taken away instead.
    with Path("server/agent/vendor/fast_downward/translate/__init__.py").open("a") as imported:
        imported.write(NO_MEMORY_FILES)  # every worker imports the translator
    finished = play(f"{NOEXEC} && mount -t tmpfs -o {temporary} none tmp")
    if temporary == "exec":
        assert_won(finished)
    else:
        line = finished.stderr.splitlines()[0]
        assert "cannot run here" in line
        assert "noexec mount" in line


def test_a_bundle_is_rehearsed_with_only_the_courses_packages(cli):
    write("course/sokoban_gym/__init__.py", "")
    write("course/requirements.txt", "gymnasium==0.29.1\nnot-installed==1.0")
    write(
        "course/utils/eval_utils.py",
        "import gymnasium, numpy, tqdm\n"
        "from importlib.util import find_spec\n"
        "from agent.agent import Agent\n"
        "def evaluate_agent_competition(max_task_num, seed):\n"
        "    print(find_spec('yaml'), find_spec('up_fast_downward'), Agent().act([[3, 2, 4]]))\n",
    )
    finished = cli("evaluate", "--course", "course", "--bundle", "server/agent")
    assert (finished.status, finished.out) == (0, "None None (3, None)\n")
    shutil.rmtree("server/agent/vendor")
    finished = cli("evaluate", "--course", "course", "--bundle", "server/agent")
    assert (finished.status, "No module named" in finished.err) == (2, True)
    assert_refused(cli("evaluate", "--course", "course", "--bundle", "tmp"), "no agent.py")
    assert_refused(cli("evaluate", "--bundle", "server/agent"), "goes with --course")
