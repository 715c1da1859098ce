"""Any planner that is a program can be an engine. Scripts stand in for the faults."""

import json
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from translator.planner.installation import package_folder

from .boards import HARD
from .helpers import CLEAN, DRIVER, LAMA_FIRST, ON_LINUX, assert_refused, config, eventually, write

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
    # It exits with 1 on the first of these, and writes "no solution" as its plan for the second.
    lost = write("lost.xsb", "6#|#@ $ #|#.   #|6#\n\n9#|#@$ $ ..#|9#")
    results = cli("solve", lost, "--command", command, "--json").records
    assert [result["status"] for result in results] == ["gave-up"] * 2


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
        ("sys.exit(13)", "gave-up", "without a plan"),
        ("sys.exit(21)", "timeout", "of its own"),
        ("sys.exit(23)", "timeout", "of its own"),
        ("raise MemoryError", "out-of-memory", "reached"),
    ],
)
@pytest.mark.slow
def test_each_failure_has_its_own_message(run_script, code, status, message):
    found = run_script(code, "--time-limit", "2" if "sleep" in code else "30")
    assert (found["status"], message in found["message"]) == (status, True), found


@ON_LINUX
@pytest.mark.parametrize("before", ["", "timeout 99", "setsid"])
def test_no_process_is_left_behind(run_script, before):
    note = shlex.quote(str(Path("pid").absolute()))
    stubborn = shlex.quote(f"trap '' TERM; echo $$ >pid; mv pid {note}; exec sleep 99")
    code = f"os.system({f'{before} sh -c {stubborn} &'!r})\n"
    code += f"while not os.path.exists({str(Path('pid').absolute())!r}): time.sleep(0.01)\n"
    assert run_script(f"{code}Path('plan').write_text({SHORT!r})")["moves"] == 2
    pid = int(Path("pid").read_text())
    eventually(lambda: not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie")


def test_the_leftovers_of_a_run_by_hand_are_neither_overwritten_nor_read(cli):
    leftovers = [write(name, "mine") for name in ("result", "task.sas")]
    words = [*DRIVER, "--sas-file", "task.sas", "--plan-file", "result", "--alias", "lama-first"]
    write("planner.py", f"import sys; open(sys.argv[1], 'w').write({SHORT!r})")
    level = write("level.xsb", "######\n#@ $.#\n######\n")
    for program in (words, [sys.executable, "planner.py", "result"]):
        command = shlex.join([*program, "{domain}", "{problem}"])
        assert cli("solve", level, "--command", command, "--plan-file", "result").status == 0
    assert [file.read_text() for file in leftovers] == ["mine", "mine"]


def test_the_first_of_twelve_plans_counts_with_its_own_cost(run_script):
    # As in SymK, the best plan comes first, and the log ends with the cost of the worst.
    code = """
import re
text = Path(sys.argv[2]).read_text()
player, box = (re.search(rf"(\\S+) - {kind}", text)[1] for kind in ("player", "stone"))
def move(a, b): return f"(move {player} r1c{a} r1c{b} dir-{'right' if b > a else 'left'})\\n"
win = move(1, 2) + f"(push-to-goal {player} {box} r1c2 r1c3 r1c4 dir-right)\\n"
for n in range(12): Path(f"plan.{n + 1}").write_text((move(1, 2) + move(2, 1)) * n + win)
print("[t=1s] Plan cost: 77")"""
    found = run_script(code, "--domain", "ipc")
    assert (found["moves"], found["cost"]) == (2, 1), found


@pytest.mark.slow
def test_checking_a_huge_plan_ends_at_the_deadline(run_script):
    code = f"Path('plan').write_text({LONG[:34]!r} * 500_000 + {SHORT!r})"
    found = run_script(code, "--time-limit", "1.5")
    assert (found["status"], "too long to check" in found["message"]) == ("timeout", True)


@pytest.mark.skipif(not (find_spec("up_enhsp") and shutil.which("java")), reason="needs ENHSP")
@pytest.mark.slow
def test_a_java_planner_starts_and_is_still_limited(cli):
    jar = package_folder("up_enhsp") / "ENHSP/enhsp.jar"
    command = shlex.join(["java", "-jar", str(jar)]) + " -o {domain} -f {problem} -sp {plan}"
    for options in (("--engine", "enhsp"), ("--command", command)):
        assert cli("solve", CLEAN, "--level", 2, *options).status == 0
    small = config(engine="enhsp", memory_limit=100)
    found = answer(cli("solve", write("hard.xsb", str(HARD)), "--config", small, "--json"))
    assert found["status"] == "out-of-memory"


@ON_LINUX
@pytest.mark.parametrize(("touched", "status"), [(0, "solved"), (150, "out-of-memory")])
def test_the_limit_is_on_the_memory_that_is_used_and_not_reserved(cli, touched, status):
    code = f"import mmap, time; m = mmap.mmap(-1, 1 << 30); b = b'x' * ({touched} << 20)\n"
    code += f"time.sleep({touched + 0.3}); open('plan', 'w').write({SHORT!r})"
    command = ["timeout", "99", sys.executable, "-c", code, "{domain}", "{problem}", "{plan}"]
    small = config(engine="command", command=command, memory_limit=100)
    level = write("level.xsb", "######\n#@ $.#\n######\n")
    assert answer(cli("solve", level, "--config", small, "--json"))["status"] == status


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
