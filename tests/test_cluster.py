"""A real Dask scheduler and two worker processes on loopback."""

import json
import socket
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest

from translator.experiments import records

from .helpers import EXAMPLE, ON_LINUX, assert_refused, eventually, start
from .helpers import config as config_file

COMPARE = "-m", "translator", "compare"
pytestmark = [
    ON_LINUX,
    pytest.mark.slow,
    pytest.mark.skipif(not find_spec("sokoban_pddl"), reason="workers need the project installed"),
]


def results(folder):
    keys = ("config", "level", "title", "board", "status", "solution", "optimal")
    return sorted([record[key] for key in keys] for record in records.read(Path(folder)))


@pytest.fixture
def cluster(tmp_path):
    """The address, and the processes. They see neither the checkout nor the caller's folder."""
    home = tmp_path / "elsewhere"
    home.mkdir()
    with ExitStack() as stack:

        def dask(*words):
            options = "--host", "127.0.0.1", "--no-dashboard"
            process = start("-m", "dask", *words, *options, cwd=home, env={"PYTHONPATH": ""})
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        file = home / "scheduler.json"
        local_web = "--dashboard-address", "127.0.0.1:0"
        scheduler = dask("scheduler", "--port", 0, "--scheduler-file", file, *local_web)
        eventually(lambda: file.exists() and file.read_text().strip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        workers = [dask("worker", address, "--nthreads", 1, "--no-nanny", *local_web) for _ in "12"]
        for worker in workers:
            next(line for line in worker.stderr if "Registered to" in line)
        yield address, scheduler, workers


def test_the_records_match_a_local_run_although_a_worker_is_killed(cli, cluster):
    address, _, workers = cluster
    mine = config_file(
        search="eager_greedy([goalcount()])",
        domain=str(EXAMPLE),
        problem_template=f"{EXAMPLE}.jinja",
    )
    words = "--count", 40, "--config", "optimal", "--config", mine
    file = Path("remote/runs.jsonl")
    with start(*COMPARE, *words, "--out", "remote", "--scheduler", address) as run:
        eventually(lambda: file.exists() and file.read_text().count("\n") > 10)
        workers[0].kill()
        assert file.read_text().count("\n") < 80
        _, err = run.communicate(timeout=120)
    assert run.returncode == 0, err
    cli("compare", *words, "--out", "local")
    assert len(results("remote")) == 80
    assert results("remote") == results("local")


def test_a_scheduler_that_goes_away_loses_no_record(cluster):
    address, scheduler, _ = cluster
    file = Path("out/runs.jsonl")
    with start(*COMPARE, "--config", "course", "--out", "out", "--scheduler", address) as run:
        eventually(lambda: file.exists() and file.read_text().count("\n") > 3)
        scheduler.kill()
        _, err = run.communicate(timeout=60)
    assert (run.returncode, "Traceback" in err, "records are kept" in err) == (2, False, True), err
    assert len(results("out")) > 3


def test_an_unreachable_scheduler(cli):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        finished = cli("compare", "--config", "ff", "--count", 2, "--scheduler", address)
    assert_refused(finished, f"cannot reach a Dask scheduler at {address}")
