"""Any planner that is a program can be an engine. Scripts stand in for the faults."""

import json
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from translator.planner.installation import package_folder

from .helpers import CLEAN, LAMA_FIRST, ON_LINUX, assert_refused, config, eventually, write

PYPERPLAN = "--command", "pyperplan {domain} {problem}", "--plan-file", "{problem}.soln"
SHORT = "(move r1c1 r1c2)\n(push r1c2 r1c3 r1c4)\n"
LONG = "(move r1c1 r1c2)\n(move r1c2 r1c1)\n" + SHORT


def answer(finished):
    return json.loads(finished.out)


@pytest.fixture
def run_script(cli):
    def run(code, *options):
        write("planner.py", f"import os, subprocess, sys, time\nfrom pathlib import Path\n{code}")
        command = shlex.join([sys.executable, "planner.py", "{domain}", "{problem}", "{plan}"])
        level = write("level.xsb", "######\n#@ $.#\n######\n")
        return answer(cli("solve", level, "--command", command, "--json", *options))

    return run


def test_fast_downwards_own_driver_solves_and_its_run_can_be_repeated(cli):
    options = "--command", shlex.join(LAMA_FIRST), "--keep", "run", "--json"
    found = answer(cli("solve", CLEAN, "--level", "2", *options))
    assert (found["status"], found["optimal"]) == ("solved", False)
    assert found["statistics"]["expansions"] > 0
    (plan,) = Path("run").glob("*/*/plan")
    plan.unlink()
    subprocess.run([sys.executable, plan.with_name("repeat.py")], check=True)
    assert len(plan.read_text().splitlines()) == found["moves"] + 1


def test_the_best_numbered_plan_of_an_anytime_planner_counts(cli):
    command = shlex.join(word.replace("lama-first", "lama") for word in LAMA_FIRST)
    assert (
        answer(cli("solve", CLEAN, "--level", "1", "--command", command, "--json"))["moves"] == 21
    )


def test_a_program_proves_nothing(cli):
    level = write("level.xsb", "######\n#@ $ #\n#.   #\n######\n")
    found = answer(cli("solve", level, "--command", shlex.join(LAMA_FIRST), "--json"))
    assert (found["status"], "its log ends" in found["message"]) == ("gave-up", True)


@pytest.mark.skipif(not find_spec("pyperplan"), reason="needs pyperplan")
def test_pyperplan_names_its_own_plan_file(cli):
    assert answer(cli("solve", CLEAN, "--level", "2", *PYPERPLAN, "--json"))["moves"] == 10


@pytest.mark.skipif(not find_spec("up_lpg"), reason="needs up-lpg")
def test_lpg_numbers_its_plans_in_its_own_way(cli):
    program = shlex.quote(str(package_folder("up_lpg") / "lpg"))
    command = program + " -o {domain} -f {problem} -n 1 -seed 1 -out {plan}"
    found = answer(cli("solve", CLEAN, "--level", "2", "--command", command, "--json"))
    assert found["status"] == "solved"


def test_a_program_races_in_a_portfolio_and_plays_as_the_agent_but_is_not_bundled(cli):
    program = {"name": "lama", "engine": "command", "command": LAMA_FIRST}
    hopeless = {"search": "astar(blind(), bound=1)"}
    file = config(stages=[{"race": [program, hopeless]}], time_limit=30)
    assert (
        answer(cli("solve", CLEAN, "--level", "2", "--config", file, "--json"))["stage"] == "lama"
    )
    assert "2 correct tasks out of 2" in cli("evaluate", "--config", file, "--count", "2").out
    assert_refused(cli("bundle", "--config", file, "--out", "agent"), "cannot carry")


@pytest.mark.slow
def test_at_the_deadline_the_best_whole_plan_counts(run_script):
    files = {"plan.1": LONG, "plan.2": SHORT, "plan.10": SHORT[:25]}
    code = f"for name, text in {files!r}.items(): Path(name).write_text(text)\ntime.sleep(99)"
    assert run_script(code, "--time-limit", "2")["moves"] == 2


@pytest.mark.parametrize(
    ("code", "status", "message"),
    [
        ("print('oh dear'); sys.exit(7)", "error", "exit code 7; its log ends:\noh dear"),
        ("print('no luck')", "gave-up", "without a plan in the file plan; its log ends:\nno luck"),
        ("Path('plan').write_text('(move r1c2 r1c1)')", "error", "the planner's plan is wrong"),
        ("Path('plan').write_text('404')", "error", "no action found"),
        ("Path('plan').write_text('(move r1c1 r1c2)'); time.sleep(99)", "timeout", "time limit"),
        ("while True: print('y' * 9999)", "error", "printed more than the limit"),
        ("raise MemoryError", "out-of-memory", "reached"),
    ],
)
@pytest.mark.slow
def test_each_failure_has_its_own_message(run_script, code, status, message):
    found = run_script(code, "--time-limit", "2" if status == "timeout" else "30")
    assert (found["status"], message in found["message"]) == (status, True), found


@ON_LINUX
def test_no_process_is_left_behind(run_script):
    stubborn = ["sh", "-c", "trap '' TERM; exec sleep 99"]
    note = (
        f"Path({str(Path('pid').absolute())!r}).write_text(str(subprocess.Popen({stubborn}).pid))"
    )
    assert run_script(f"{note}\nPath('plan').write_text({SHORT!r})")["moves"] == 2
    pid = int(Path("pid").read_text())
    eventually(lambda: not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--command", "no-such-planner {domain} {problem} {plan}"], "is not found"),
        (["--command", "planner {problem} {plan}"], "{domain} and {problem}"),
        (["--command", "planner {domain} {problem}"], "--plan-file"),
        (["--command", "planner '{domain}"], "closing quotation"),
        (["--command", ""], "is empty"),
        (["--plan-file", "plan"], "goes with a command"),
        ([*PYPERPLAN, "--search", "astar(blind())"], "takes no search"),
        ([*PYPERPLAN, "--engine", "pyperplan"], "for the engine command"),
        ([*PYPERPLAN[:3], "../plan"], "inside the folder"),
    ],
)
def test_a_bad_command_is_refused(cli, options, message):
    assert_refused(cli("solve", CLEAN, *options), message)
