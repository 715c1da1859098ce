import os
import re
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from translator.cli.main import COMMANDS
from translator.formats.levels.files import read_levels

from .boards import CORNER, ENDLESS, HARD, PAIR, PAIR_SOLUTION, STUCK
from .brute_force import wins
from .helpers import BOTH_WAYS, CLEAN, LEVEL_FILES, ON_LINUX, ROOT, assert_refused, python, write

CONTRACT = {"level", "title", "status", "solution", "moves", "pushes", "optimal", "seconds"}
BROKEN = (LEVEL_FILES / "refused" / "no-player.xsb").read_text()


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_examples(cli, command):
    finished = cli(command, "--help")
    assert finished.status == 0
    assert "examples:" in finished.out


@pytest.mark.parametrize("jobs", [1, 2])
def test_json_has_a_line_for_each_level_in_order(cli, jobs):
    file = write("set.xsb", "\n\n".join(map(str, [HARD, BROKEN, STUCK, PAIR])))
    finished = cli("solve", file, "--json", "--config", "blind", "--time-limit", 1, "--jobs", jobs)
    assert finished.status == 1
    assert [(record["level"], record["status"]) for record in finished.records] == [
        (1, "timeout"),
        (2, "invalid-level"),
        (3, "unsolvable"),
        (4, "solved"),
    ]
    assert all(record.keys() >= CONTRACT for record in finished.records)
    *misses, win = finished.records
    assert all(miss["message"] and miss["solution"] is None for miss in misses)
    assert wins(PAIR, win["solution"])
    assert (win["moves"], win["pushes"], win["optimal"]) == (10, 4, True)


def test_readable_output(cli):
    finished = cli("solve", CLEAN, "--level", 2)
    assert finished.status == 0
    for part in ("  # $$  #", "10 moves (proved fewest) and 4 pushes", "states expanded"):
        assert part in finished.out


def test_a_title_cannot_command_the_terminal(cli):
    assert "\x1b" not in cli("solve", write("x.xsb", f"Title: a\x1b[2Jb\n{PAIR}")).out


def test_limits_and_planners_from_the_command_line(cli):
    def record(*options):
        (only,) = cli("solve", CLEAN, "--level", 1, "--json", *options).records
        return only

    assert record("--max-moves", 20)["status"] == "no-plan-within-bound"
    assert record("--search", "astar( lmcut( ) )")["optimal"]
    assert record("--search", "astar( lmcut( ) )", "--engine", "fast-downward")["optimal"]
    assert record("--engine", "fast-downward-opt")["optimal"]
    assert record("--config", "fewest-pushes", "--search", "astar(blind())")["domain"] == "step"
    assert record("--domain", "pull")["domain"] == "pull"
    assert record("--config", "ff", "--shorten")["moves"] == 21


def test_the_anytime_preset_reports_each_better_plan(cli):
    finished = cli("solve", CLEAN, "--level", 1, "--config", "anytime", "--json")
    reported = [int(moves) for moves in re.findall(r"a plan of (\d+) moves", finished.err)]
    assert reported[0] > reported[-1] == finished.records[0]["moves"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (
            ("--search", "astar(lmcu())"),
            "no search or heuristic is called 'lmcu'; did you mean 'lmcut'?",
        ),
        (("--search", "astar(lmcut()"), "a closing ) or ] may be missing"),
        (("--search", "astar(lmcut)"), "needs brackets after its name"),
        (("--search", "astar(lmcut() bound=3)"), "a comma or a bracket"),
        (("--search", "lmcut()"), "it names no search"),
        (("--search", "eager_greedy(ff())"), "in square brackets"),
        (("--search", "astar(blind(), bond=3)"), "no option 'bond'; the choices are"),
        (
            ("--search", "astar(lmcu())", "--engine", "fast-downward"),
            "no search or heuristic is called",
        ),
        (("--search", "astar(blind()); touch x"), "refused"),
        (("--search", "astar(lmcut())", "--domain", "push"), "does not support axioms"),
        (("--search", "astar(operatorcounting([state_equation_constraints()]))"), "LP solver"),
        (("--engine", "fast-downward", "--domain", "push"), "derived predicates"),
        (("--engine", "fast-downwrad"), "Did you mean 'fast-downward'"),
        (("--engine", "tamer"), "pip install up-tamer"),
        (("--config", "optimall"), "did you mean 'optimal'"),
        (("--config", "missing.yaml"), "missing.yaml: No such file"),
        (("--search", "eager_greedy([ff(transform=adapt_costs(one))])"), "eval_modify_costs"),
        (("--search", "astar(lmcount(lm_rhw()))", "--engine", "fast-downward"), "landmark_sum"),
        (("--level", "3"), "there is no level 3"),
        (("--level", "0"), "there is no level 0"),
        (("--level", "1,3"), "there is no level 3"),
        (("--resume",), "--resume goes with --save"),
        (("--symbols", "#,#"), "seven different ones"),
    ],
)
def test_a_bad_call_gets_one_line(cli, options, reason):
    finished = cli("solve", CLEAN, *options)
    assert_refused(finished, reason)
    assert (finished.out, finished.err.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    "option", ["--time-limit=0", "--time-limit=nan", "--jobs=0", "--level=2-1"]
)
def test_a_bad_number_is_refused(cli, option):
    assert_refused(cli("solve", CLEAN, option), option.split("=")[0])


def test_the_hint_for_an_older_search_is_one_that_works(cli):
    search = "eager_greedy([eval_modify_costs(ff(), cost_type=one)])"
    assert cli("solve", CLEAN, "--search", search).status == 0


def test_a_missing_file(cli):
    assert_refused(cli("solve", "nowhere.xsb"), "nowhere.xsb: No such file")


def test_saved_solutions_load_again(cli):
    cli("solve", CLEAN, "--save", "solved.sok")
    assert [entry.level() for entry in read_levels("solved.sok")] == [CORNER, PAIR]
    solutions = re.findall(r"Solution\n(\w+)", Path("solved.sok").read_text())
    assert list(map(wins, [CORNER, PAIR], solutions)) == [True, True]


@ON_LINUX
@BOTH_WAYS
@pytest.mark.slow
def test_a_kept_run_can_be_repeated_by_hand(cli, engine):
    planner = "--engine", engine, "--search", "astar( blind() )"
    cli("solve", CLEAN, "--level", 2, *planner, "--keep", "it's kept")
    kept = Path("it's kept/level-2")
    assert {file.name for file in kept.rglob("*")} >= {
        *("domain.pddl", "problem.pddl", "output.sas", "planner.log", "plan", "actions.txt")
    }
    script = "import subprocess, sys; subprocess.run(sys.argv[1], check=True)"
    assert python("-c", script, kept / "custom/repeat.sh").status == 0
    checked = cli("validate", CLEAN, "--level", 2, "--plan", kept / "custom/repeated.plan")
    assert (kept / "actions.txt").read_text().strip() in checked.out


@pytest.mark.parametrize(
    ("solution", "status", "text"),
    [
        (PAIR_SOLUTION, 0, "wins in 10 moves and 4 pushes"),
        (PAIR_SOLUTION.lower(), 0, PAIR_SOLUTION),
        ("[4, 2, 3, 2, 4, 1, 4, 1, 4, 2]", 0, PAIR_SOLUTION),
        ("4232414142", 0, PAIR_SOLUTION),
        ("rDld2(Ru)rD", 0, PAIR_SOLUTION),
        ("rD", 1, "2 boxes off target"),
        ("ru", 1, "step 2 is illegal: moving up from r1c2 walks into a wall"),
        ("dR", 1, "step 2 is illegal: pushing the box at r2c2 right drives it into another box"),
        ("rDD", 1, "step 3 is illegal: pushing the box at r3c2 down drives it into a wall"),
        ("Rd", 1, "step 1 is illegal: 'R' is a push, but r1c2 has no box"),
        ("rx", 2, "step 2 of the solution is 'x'"),
        ("45", 2, "step 2 of the solution is '5'"),
        ("999999999r", 2, "past the limit"),
    ],
)
def test_validate_a_solution(cli, solution, status, text):
    finished = cli("validate", CLEAN, "--level", 2, "--solution", solution)
    assert finished.status == status
    assert text in finished.out + finished.err


@pytest.mark.parametrize(
    ("plan", "text"),
    [
        ("(move r1c1 r1c2)\n(push r1c2 r1c3 r1c4)\n; cost = 2 (unit cost)", "Valid"),
        ("0: (MOVE R1C1 R1C2) [1]\r\n1: (PUSH R1C2 R1C3 R1C4) [1]", "Valid"),
        ("ff: found legal plan\nstep 0: MOVE R1C1 R1C2\n  1: PUSH R1C2 R1C3 R1C4", "Valid"),
        ("SequentialPlan:\n    move(r1c1, r1c2)\n    push(r1c2, r1c3, r1c4)", "Valid"),
        ("(walk-and-push r1c2 r1c3 r1c4 row1 column3)", "Valid"),
        ("(walk-and-pull r1c4 r1c3 r1c2 row1 column2)", "Valid"),
        ("(move r1c2 r1c1)", "step 1 is illegal: (move r1c2 r1c1): the player is at r1c1"),
        ("(move r1c1 r1c3)", "not neighbours"),
        ("(move r1c1 r1c2)\n(jump r1c2 r1c3)", "step 2 is illegal"),
        ("(walk-and-push r1c4 r1c3 r1c2 row1 column3)", "cannot walk to r1c4"),
        ("(walk-and-pull r1c3 r1c2 r1c1 row1 column1)", "no box at r1c3"),
        ("Dear diary", "no action found"),
    ],
)
def test_validate_any_planners_plan(cli, plan, text):
    level = write("level.xsb", "######\n#@ $.#\n######")
    finished = cli("validate", level, "--plan", write("plan", plan))
    assert text in finished.out + finished.err
    assert (finished.status == 0) == (text == "Valid")


@pytest.mark.slow
def test_doctor_finds_all_well(cli):
    finished = cli("doctor", "--json")
    said = {check["name"]: check["message"] for check in finished.records}
    assert (finished.status, "fast-downward" in said["engines"]) == (0, True)
    assert all("solves a small level" in said[name] for name in said["engines"].split(", "))


def test_doctor_with_nothing_installed_names_the_cures():
    finished = python("-S", "-m", "translator", "doctor")
    assert (finished.status, finished.err) == (1, "")
    assert "Run: pip install unified-planning" in finished.out


def test_a_list_of_levels_and_the_summary_of_those_left(cli):
    file = write("set.xsb", "\n\n".join(map(str, [STUCK, PAIR, STUCK, STUCK, STUCK, PAIR])))
    finished = cli("solve", file, "--level", "6, 1,3-4,4", "--json")
    assert [record["level"] for record in finished.records] == [1, 3, 4, 6]
    assert "Left: --level 1,3-4" in finished.err


def test_the_last_of_two_configurations_counts(cli):
    finished = cli("solve", CLEAN, "--level", 2, "--config", "ff", "--config", "blind")
    assert ("stage blind" in finished.out, "the last one counts" in finished.err) == (True, True)


@ON_LINUX
@pytest.mark.slow
def test_a_terminal_shows_progress():
    import fcntl
    import pty
    import termios

    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    level = write("level.xsb", str(ENDLESS))
    words = "solve", level, "--search", "eager_greedy([goalcount()])", "--time-limit", "2.5"
    subprocess.run([sys.executable, "-m", "translator", *words], stderr=theirs, cwd=ROOT)
    os.close(theirs)
    assert re.search(r"2 s  Level 1: .*\d of 6 boxes packed", os.read(ours, 10**5).decode())
    os.close(ours)
