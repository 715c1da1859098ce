"""Budgets, kills and crashes, with real processes, on both ways to the planner."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from translator.formats.levels.files import read_levels
from translator.formats.store import Store
from translator.solving.api import solve
from translator.solving.preflight import warm_up
from translator.solving.result import Status

from .boards import CORNER, HARD, JAMMED, PAIR, open_room
from .helpers import (
    BOTH_WAYS,
    CLEAN,
    ON_LINUX,
    config,
    edited_step_domain,
    eventually,
    is_alive,
    preset,
    python,
    searches,
    start,
    write,
)

# A talkative planner would die on its closed pipe, and hide a leak.
SILENT = "astar(blind(), verbosity=silent)"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """An empty folder for temporary files, here and in new processes."""
    folder = tmp_path / "tëmp files"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


@BOTH_WAYS
@pytest.mark.parametrize(
    ("level", "search", "seconds"),
    [
        pytest.param(open_room(128), SILENT, 0.01, id="writing"),
        pytest.param(open_room(90), SILENT, 1, id="translating"),
        pytest.param(HARD, "astar(hm(3))", 2, id="heuristic"),
        pytest.param(HARD, SILENT, 2, id="searching"),
    ],
)
@pytest.mark.slow
def test_the_budget_holds_wherever_the_time_goes(temporary, engine, level, search, seconds):
    slow = preset(engine=engine, search=search, memory_limit=4000)
    warm_up(slow)
    started = time.monotonic()
    result = solve(level, slow, time_limit=seconds)
    assert seconds <= time.monotonic() - started < seconds + 0.5
    assert result.status is Status.TIMEOUT
    eventually(lambda: not searches(os.getpid()), 2)
    assert not any(temporary.iterdir())
    assert solve(PAIR, preset(engine=engine, search=SILENT)).moves == 10


@BOTH_WAYS
@pytest.mark.slow
def test_a_plan_that_an_iterated_search_found_in_time_is_kept(engine):
    # The first search takes milliseconds and the second minutes, so no machine's speed matters.
    iterated = preset(engine=engine, search="iterated([eager_greedy([goalcount()]), astar(hm(3))])")
    warm_up(iterated)
    heard = []
    result = solve(open_room(7, boxes=2), iterated, time_limit=6, on_plan=heard.append)
    assert (result.status, result.optimal) == (Status.SOLVED, False)
    assert heard[-1].solution == result.solution
    assert heard[0].seconds < 6 <= result.seconds


@BOTH_WAYS
@pytest.mark.parametrize(
    "name", ["SIGTERM", *(pytest.param(name, marks=ON_LINUX) for name in ("SIGINT", "SIGKILL"))]
)
@pytest.mark.slow
def test_no_planner_outlives_its_caller(temporary, engine, name):
    script = "import sys, translator; translator.solve(sys.argv[1], sys.argv[2])"
    with start("-c", script, HARD, config(engine=engine, search=SILENT)) as caller:
        eventually(lambda: searches(caller.pid, busy_for=0.1))
        family = psutil.Process(caller.pid).children(recursive=True)
        caller.send_signal(getattr(signal, name))
        caller.communicate(timeout=10)
    eventually(lambda: not any(map(is_alive, family)), 5)
    assert not any(temporary.iterdir())


@ON_LINUX
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_ctrl_c_loses_no_result(temporary, jobs):
    # The last level has a plan at once, and the search for a shorter one takes minutes.
    levels = write("levels.xsb", f"{PAIR}\n\n{CORNER}\n\n{HARD}")
    chosen = config(stages=[{"preset": "first"}], shorten=[{"search": SILENT}])
    options = "--config", chosen, "--jobs", jobs, "--brief", "--save", "saved.sok"
    with start("-m", "translator", "solve", levels, *options) as caller:
        lines = [caller.stdout.readline(), caller.stdout.readline()]
        running = eventually(lambda: searches(caller.pid, busy_for=1))
        caller.send_signal(signal.SIGINT)
        lines += caller.stdout.readlines()
        _, err = caller.communicate(timeout=10)
    assert ["solved" in line for line in lines] == [True] * 3
    assert (caller.returncode, err.strip()) == (130, "sokoban-pddl: interrupted")
    assert Path("saved.sok").read_text().count("Solution") == 3
    eventually(lambda: not any(map(is_alive, running)), 5)
    assert not any(temporary.iterdir())


@ON_LINUX
@pytest.mark.slow
def test_a_kill_loses_no_plan_even_of_a_level_that_waits_for_its_turn():
    levels = write("levels.xsb", f"First\n{HARD}\n\nSecond\n{PAIR}")
    options = "--search", SILENT, "--jobs", 2, "--save", "saved.sok"
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two cores")
    with start("-m", "translator", "solve", levels, *options) as caller:
        eventually(Path("saved.sok").exists)
        caller.kill()
    assert [entry.title for entry in read_levels("saved.sok")] == ["First", "Second"]
    assert len(Store(Path("saved.sok")).best(PAIR)) == 10


@pytest.mark.skipif(sys.platform == "darwin" or "WINEPREFIX" in os.environ, reason="not enforced")
@BOTH_WAYS
def test_the_memory_limit(engine):
    greedy = preset(engine=engine, search="astar(pdb(greedy(200000000)))", memory_limit=100)
    result = solve(HARD, greedy)
    assert (result.status, result.message) == (
        Status.OUT_OF_MEMORY,
        "the planner reached its limit of 100 MB",
    )
    assert solve(PAIR, greedy).moves == 10


@ON_LINUX
@pytest.mark.parametrize("megabytes", [32, 40, 80])
@pytest.mark.slow
def test_the_memory_limit_covers_translation(megabytes):
    small = preset(search=SILENT, memory_limit=megabytes)
    assert solve(open_room(100), small).status is Status.OUT_OF_MEMORY
    assert solve(PAIR, small).moves == 10


@ON_LINUX
@BOTH_WAYS
@pytest.mark.parametrize("fault", ["killed", "crashes", "loses its parent"])
@pytest.mark.slow
def test_a_planner_that_dies_is_an_error(engine, fault):
    blind = preset(engine=engine, search="astar(blind())")
    with ThreadPoolExecutor() as threads:
        future = threads.submit(solve, HARD, blind, time_limit=30)
        (search,) = eventually(lambda: searches(os.getpid(), busy_for=0.1))
        victim = search.parent() if fault == "loses its parent" else search
        victim.send_signal(signal.SIGSEGV if fault == "crashes" else signal.SIGKILL)
        result = future.result(timeout=10)
    assert result.status is Status.ERROR
    assert "killed" in result.message or "its log ends:" in result.message
    eventually(lambda: not is_alive(search), 5)
    assert solve(PAIR, blind).moves == 10


@ON_LINUX
def test_a_worker_that_dies_while_idle_costs_no_level():
    solve(PAIR, "optimal")
    for child in psutil.Process().children():
        if "fast-path" in child.cmdline():
            child.kill()
    assert solve(PAIR, "optimal").moves == 10


@BOTH_WAYS
def test_a_plan_that_only_the_domain_allows_is_no_solution(engine):
    ghost = edited_step_domain("(adjacent ?from ?to) (clear ?to)", "(adjacent ?from ?to)")
    result = solve(CORNER, preset(engine=engine, search="astar(blind())", domain=ghost))
    assert (result.status, result.solution) == (Status.PLANNED, None)
    assert "not shown to win Sokoban: step" in result.message
    assert result.cost == len(result.plan) > 0


@ON_LINUX
@BOTH_WAYS
@pytest.mark.parametrize("half", ["move r1c1 r1c2 (1)\n", "move r1c1 r1c2 (1)\npush r1c"])
def test_half_a_plan_is_an_error(engine, half):
    # The real planner cannot be stopped in the middle of writing.
    fake = write(
        "fake",
        f"#!{sys.executable}\nimport sys\nif '--search' in sys.argv[:2]: sys.stdin.read()\n"
        "after = [n for n, word in enumerate(sys.argv) if word.endswith('plan-file')][0]\n"
        f"open(sys.argv[after + 1], 'w').write({half!r})\nprint({half!r}, 'famous last words')\n",
    )
    fake.chmod(0o755)
    write(
        "site/sitecustomize.py",
        "import sys\nif 'unified-planning' in sys.orig_argv:\n"
        "    from up_fast_downward.fast_downward import FastDownwardMixin as Engine\n"
        f"    Engine._base_cmd = lambda _, plan: [{str(fake)!r}, '--plan-file', plan]\n",
    )
    file = config({"fast_downward": str(fake)}, engine=engine, search=SILENT)
    script = "import sys, translator as t; r = t.solve(*sys.argv[1:]); print(r.status, r.message)"
    paths = os.pathsep.join([str(Path("site").absolute()), str(CLEAN.parents[2])])
    finished = python("-c", script, PAIR, file, env={"PYTHONPATH": paths})
    assert finished.out.startswith("error "), finished
    assert "move r1c1 r1c2" in finished.out


@BOTH_WAYS
@pytest.mark.slow
def test_eight_at_once_from_threads_in_a_read_only_folder(engine):
    blind, levels = preset(engine=engine, search=SILENT), [CORNER, PAIR, JAMMED, CORNER] * 2
    expected = {level: solve(level, blind).solution for level in set(levels)}
    folder = write("read only/output.sas", "mine").parent
    folder.chmod(0o555)
    os.chdir(folder)
    changed = folder.stat().st_mtime_ns
    with ThreadPoolExecutor(8) as threads:
        # Under Wine, eight imports of unified-planning on two cores take over a minute.
        results = list(threads.map(lambda level: solve(level, blind, time_limit=300), levels))
    assert [result.solution for result in results] == [expected[level] for level in levels]
    assert results[2].status is Status.UNSOLVABLE
    assert (folder.stat().st_mtime_ns, Path("output.sas").read_text()) == (changed, "mine")


@ON_LINUX
@BOTH_WAYS
@pytest.mark.slow
def test_eight_at_once_from_forked_processes(engine):
    script = """\
import multiprocessing, sys, translator
def work(_):
    return translator.solve(*sys.argv[1:]).solution
first = work(0)
with multiprocessing.get_context("fork").Pool(8) as pool:
    print(first, *pool.map(work, range(8), 1), work(0))"""
    solutions = python("-c", script, CORNER, config(engine=engine, search=SILENT)).out.split()
    assert solutions == [solutions[0]] * 10
    assert len(solutions[0]) == 21


@BOTH_WAYS
@pytest.mark.slow
def test_awkward_paths_and_hash_seeds_change_nothing(temporary, engine):
    levels = write("mes niveaux é/szép pálya.xsb", CLEAN.read_text())
    file = config(file="mes niveaux é/ő s.yaml", engine=engine, search="eager_greedy([ff()])")
    words = "-m", "translator", "solve", levels, "--config", file, "--json"
    runs = [python(*words, env={"PYTHONHASHSEED": seed}) for seed in "12"]
    assert [run.status for run in runs] == [0, 0]
    first, second = ([record["solution"] for record in run.records] for run in runs)
    assert first == second


def test_problems_are_the_same_bytes_for_any_hash_seed():
    script = (
        "import sys, translator as t\n"
        "for d in 'step', 'push', 'pull': print(t.to_pddl(t.parse_level(sys.argv[1]), d))"
    )
    outputs = {python("-c", script, CORNER, env={"PYTHONHASHSEED": seed}).out for seed in "123"}
    assert len(outputs) == 1
    assert "(define (problem" in outputs.pop()
