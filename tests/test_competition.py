"""The planning competitions' problems as levels. The samples are written here, in their style."""

import os
from pathlib import Path

import pytest
from hypothesis import assume, given
from unified_planning.engines import SequentialPlanValidator
from unified_planning.io import PDDLReader

from translator.errors import FileError, LevelError
from translator.formats.levels.files import levels_in, read_levels
from translator.game.canonical import canonical_form
from translator.game.level import connected
from translator.game.rules import Action

from .boards import CORNER, PAIR
from .helpers import ROOT, assert_refused, write
from .strategies import levels


def problem_of(level):
    """Its names say nothing of the grid, and its picture is of another level."""
    name = {cell: f"place{n}" for n, cell in enumerate(sorted(level.floor, key=hash))}
    stones = {f"stone-{n}": cell for n, cell in enumerate(sorted(level.boxes))}
    facts = [
        f"(at player-01 {name[level.player]})",
        *(f"(at {stone} {name[cell]})" for stone, cell in stones.items()),
        *(f"(at-goal {stone})" for stone, cell in stones.items() if cell in level.targets),
        *(f"(clear {name[cell]})" for cell in level.floor - level.boxes - {level.player}),
        *(f"(IS-{'' if c in level.targets else 'NON'}GOAL {name[c]})" for c in name),
        *(
            f"(MOVE-DIR {name[cell]} {name[way.ahead_of(cell)]} dir-{way.name.lower()})"
            for cell in name
            for way in Action
            if way.ahead_of(cell) in name
        ),
    ]
    return f"""\
;; #####
;; #@$.#
;; #####
(define (problem sample) (:domain sokoban-sequential)
 (:objects dir-up dir-down dir-left dir-right - direction player-01 - player
  {" ".join(name.values())} - location {" ".join(stones)} - stone)
 (:init {" ".join(facts)} (= (total-cost) 0))
 (:goal (and {" ".join(f"(at-goal {stone})" for stone in stones)}))
 (:metric minimize (total-cost)))"""


def test_a_problem_is_read_from_its_facts_and_gets_a_plan_in_its_own_terms(cli):
    file = write("sample.pddl", problem_of(CORNER))
    (entry,) = read_levels(file)
    assert (entry.title, canonical_form(entry.level())) == ("sample", canonical_form(CORNER))
    assert cli("solve", file, "--save-plan", "sample.plan").status == 0
    plan = Path("sample.plan").read_text()
    assert (plan.count("dir-"), "(push-to-goal player-01 stone-" in plan) == (21, True)
    assert "wins in 21 moves" in cli("validate", file, "--plan", "sample.plan").out


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_its_picture_is_not_read_whatever_the_line_ends(end):
    Path("sample.pddl").write_bytes(problem_of(PAIR).replace("\n", end).encode())
    assert canonical_form(read_levels("sample.pddl")[0].level()) == canonical_form(PAIR)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("minimize (total-cost)", "minimize (total-time)", "line 9: this metric is for temporal"),
        ("(and (at-goal stone-0)", "(and (at stone-0 place1)", r"the goal \(at stone-0 place1"),
        ("(and (at-goal stone-0)", "(and", "not a Sokoban level"),
        ("dir-up)", "dir-north)", "line 7: there is no object dir-north"),
        ("dir-up)", "dir-left)", "dir-left|no grid"),
        ("(clear ", "(is-goal ", r"lack of \(clear"),
        ("(= (total-cost) 0))", "(= (total-cost) 0)", "line 8: a '\\)' is missing before :goal"),
    ],
)
def test_a_problem_with_other_rules_is_no_level(old, new, cause):
    with pytest.raises((FileError, LevelError), match=cause):
        read_levels(write("sample.pddl", problem_of(PAIR).replace(old, new, 1)))[0].level()


@given(level=levels())
def test_any_connected_board_is_read_back_the_right_way_up(level):
    assume(connected([level.player], level.floor) == level.floor)
    (entry,) = levels_in("sample", problem_of(level).encode())
    assert not entry.is_task
    assert _from_the_player(entry.level()) == _from_the_player(level)


def _from_the_player(level):
    row, column = level.player
    parts = level.floor, level.boxes, level.targets
    return [{(r - row, c - column) for r, c in part} for part in parts]


def test_it_needs_no_domain_and_is_solved_in_the_domains_of_the_preset(cli):
    (record,) = cli(
        "solve", write("p.pddl", problem_of(CORNER)), "--config", "first", "--json"
    ).records
    assert (record["status"], record["domain"] == "custom") == ("solved", False)
    assert (len(record["plan"]), record["cost"]) == (record["moves"], record["pushes"])


def test_nor_is_a_domain_a_level(cli):
    assert_refused(cli("solve", ROOT / "pddl/step.pddl"), "it is a PDDL domain")


def test_a_plan_that_names_the_wrong_cells_is_invalid(cli):
    file = write("sample.pddl", problem_of(CORNER))
    cli("solve", file, "--save-plan", "plan")
    first, *rest = Path("plan").read_text().splitlines()
    name, player, here, there, way = first.split()
    write("plan", "\n".join([f"{name} {player} {there} {here} {way}", *rest]))
    finished = cli("validate", file, "--plan", "plan")
    assert (finished.status, f"needs (at player-01 {there})" in finished.out) == (1, True)


@pytest.mark.skipif("SOKOBAN_IPC" not in os.environ, reason="set SOKOBAN_IPC to a checkout")
def test_the_real_problems(cli):
    tracks = sorted(Path(os.environ["SOKOBAN_IPC"]).glob("ipc-20*/domains/sokoban-sequential*"))
    assert len([entry.level() for track in tracks for entry in read_levels(track)]) == 120
    domain, file = tracks[0] / "domain.pddl", tracks[0] / "instances/instance-1.pddl"
    assert cli("solve", file, "--save-plan", "plan").status == 0
    problem = PDDLReader().parse_problem(str(domain), str(file))
    plan = PDDLReader().parse_plan(problem, "plan")
    assert SequentialPlanValidator().validate(problem, plan).status.name == "VALID"
