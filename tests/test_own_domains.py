"""Any domain: renamed actions, costs, templates, and formulations of the user's own."""

from dataclasses import replace
from pathlib import Path

import pytest

from translator.config import dump as writing
from translator.config.load import load_preset
from translator.errors import ConfigError
from translator.experiments.api import compare
from translator.game.rules import Action
from translator.planner.installation import can_run_bundled_program
from translator.solving.api import solve
from translator.solving.export import to_pddl
from translator.user_pddl.formulation import Formulation

from .boards import CORNER, CORRIDOR, JAMMED, PAIR
from .helpers import (
    BOTH_WAYS,
    CLEAN,
    DOMAINS,
    ENCODINGS,
    EXAMPLE,
    ROOT,
    assert_refused,
    config,
    edited,
    python,
    write,
)

TEMPLATE = Path(f"{EXAMPLE}.jinja")
OWN = "--domain", EXAMPLE, "--problem-template", TEMPLATE


def test_renamed_actions_with_further_arguments():
    assert solve(CORNER, domain=DOMAINS / "renamed.pddl").moves == 21
    longer = edited(
        ROOT / "pddl/step.pddl", "(:types cell)", "(:types cell way) (:constants a - way)"
    )
    longer = edited(
        longer, ":parameters (?from ?to - cell)", ":parameters (?w - way ?from ?to - cell)"
    )
    assert solve(CORNER, domain=longer).moves == 21


@BOTH_WAYS
def test_costs_count_and_the_limit_stays_on_moves(engine):
    level, costs = PAIR, DOMAINS / "costs.pddl"
    result = solve(level, search="astar(blind())", engine=engine, domain=costs, max_moves=10)
    assert (result.moves, result.cost, result.optimal) == (10, 6 + 4 * 10, False)
    assert solve(level, domain=costs, max_moves=9).status == "gave-up"
    assert "(:metric minimize (total-cost))" in to_pddl(level, costs).problem


def test_a_template_without_a_metric_gets_one():
    bare = edited(edited(TEMPLATE, "(:metric minimize (total-cost))", ""), "(= (total-cost) 0)", "")
    result = solve(CORNER, domain=EXAMPLE, problem_template=bare, engine="fast-downward-opt")
    assert result.cost == result.pushes == 6


def test_a_template_works_in_every_command(cli):
    level = CLEAN, "--level", 2
    assert cli("solve", *level, *OWN, "--json", "--keep", "run").records[0]["cost"] == 4
    assert cli("export", *level, *OWN, "--out", "out").status == 0
    kept = Path("run/level-2/custom")
    assert Path("out/problem.pddl").read_text() == (kept / "problem.pddl").read_text()
    assert "Valid" in cli("validate", *level, *OWN, "--plan", kept / "plan").out
    assert cli("replay", *level, *OWN, "--plan", kept / "plan", "--out", "a.html").status == 0
    assert "(leads " in Path("a.html").read_text("utf-8")
    assert "2 correct tasks" in cli("evaluate", "--levels", CLEAN, *OWN).out


def test_a_template_travels_with_its_domain():
    mine = load_preset(
        config(domain=str(EXAMPLE), problem_template=str(TEMPLATE), search="astar(ff())")
    )
    assert writing.from_json(writing.to_json(mine), None) == mine
    other = {"domain": EXAMPLE, "problem_template": edited(TEMPLATE, "problem level", "problem p")}
    other = replace(load_preset(other | {"search": "astar(ff())", "description": ""}), name="mine")
    assert next(other.stages()).domain != next(mine.stages()).domain
    assert "problem p" in writing.to_json(other)


@pytest.mark.skipif(not can_run_bundled_program(), reason="needs Linux on x86-64")
@pytest.mark.parametrize(
    "files",
    [
        {"domain": EXAMPLE, "problem_template": TEMPLATE},
        {"domain": ENCODINGS / "xy/domain.pddl", "example": ENCODINGS / "xy/problem.pddl"},
    ],
    ids=["template", "example"],
)
@pytest.mark.slow
def test_and_into_a_self_contained_bundle(cli, files):
    file = config(search="astar(blind())", **{key: str(path) for key, path in files.items()})
    assert cli("bundle", "--out", "agent", "--config", file, "--self-contained").status == 0
    script = "import sys; sys.path[:0] = ['.']\nfrom agent.agent import Agent\n"
    script += "print(Agent().act([[3, 2, 4]]))"
    assert python("-I", "-S", "-c", script).out == "(3, None)\n"
    assert "jinja2" in Path("agent/vendor/NOTICE.md").read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{{ player }}", "{{ playr }}", "line 9: 'playr' is undefined; a template has cells"),
        ("{%- endfor %})", ")", "line 16: Unexpected end of template"),
        ("{{ player }}", "{{ player.__class__.__mro__ }}", "line 9: access to attribute"),
        ("{{ player }}", "{% include 'x' %}", "line 9: no loader"),
        ("{{ player }}", "{{ 'x' * 30000000 }}", "past the limit"),
        ("(leads {{", "(leeds {{", "line 14: .*Got: leeds"),
        ("- cell", "- cel", "line 5: Undefined type. Got: cel"),
        ("{{ player }})", "{{ player }}", "in the problem that it writes, line .*missing"),
        ("sokoban-directions", "other", "does not match"),
    ],
)
def test_a_templates_error_names_its_line(old, new, message):
    with pytest.raises(ConfigError, match=rf"edited\.jinja.*{message}"):
        solve(PAIR, domain=EXAMPLE, problem_template=edited(TEMPLATE, old, new))


def test_a_runaway_template_stops_at_the_deadline():
    endless = write(
        "endless", "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
    )
    result = solve(PAIR, domain=EXAMPLE, problem_template=endless, time_limit=0.5)
    assert (result.status, result.seconds < 2) == ("timeout", True)


@pytest.mark.parametrize("command", ["solve", "export", "check-domain", "unified"])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "(clear ?to))\n",
            "(claer ?to))\n",
            "line 28: there is no predicate claer. Did you mean clear?",
        ),
        (
            "(player-at ?box)\n",
            "(player-at ?bx)\n",
            "line 35: there is no variable ?bx. Did you mean ?box?",
        ),
        ("(clear ?to))\n", "(clear ?to)\n", "line 29: a ')' is missing before :effect"),
        ("(clear ?to))\n", "(clear ?to)))\n", "line 29: there is a ')' too many"),
        ("(box-at ?to))))", "(box-at ?to)))", "line 10: the (define here has no closing"),
    ],
)
def test_a_syntax_error_names_the_file_and_the_place(cli, command, old, new, message):
    file = edited(ROOT / "pddl/step.pddl", old, new)
    words = {
        "solve": ("solve", CLEAN, "--domain", file),
        "unified": ("solve", CLEAN, "--domain", file, "--engine", "fast-downward"),
        "export": ("export", CLEAN, "--domain", file, "--out", "out"),
        "check-domain": ("check-domain", file),
    }
    finished = cli(*words[command])
    assert_refused(finished, f"edited.pddl, {message}")
    assert "astar" not in finished.err


def test_a_domain_of_other_predicates_asks_for_a_template(cli):
    assert_refused(cli("solve", CLEAN, "--domain", EXAMPLE), "--problem-template")


class Sliding(Formulation):
    """For one box in a corridor: a single action takes it home."""

    domain_text = """(define (domain sliding) (:predicates (done))
      (:action slide :parameters (?far) :precondition () :effect (done)))"""

    def problem(self, level):
        (target,) = level.targets
        far = f"n{target[1] - level.player[1] - 1}"
        return f"(define (problem p) (:domain sliding) (:objects {far}) (:init) (:goal (done)))"

    def actions(self, level, plan):
        return [Action.RIGHT] * sum(int(action.strip("(slide n)")) for action in plan)


def test_a_formulation_of_the_users_own_plugs_in():
    result = solve(CORRIDOR, domain=Sliding(), max_moves=3)
    assert (result.solution, result.cost, result.optimal) == ("rRR", 1, False)
    found = compare(
        [CORRIDOR], {"mine": {"domain": Sliding(), "search": "astar(blind())"}, "ours": "blind"}
    )
    assert [(record["config"], record["cost"]) for record in found.records] == [
        ("mine", 1),
        ("ours", 3),
    ]


def test_a_configuration_as_a_dict():
    assert solve(PAIR, {"extends": "blind", "max_moves": 9}).status == "no-plan-within-bound"
    whole = {"version": 1, "presets": {"a": {"search": "astar(lmcut())"}}}
    assert solve(PAIR, whole).stage == "a"
    with pytest.raises(ConfigError, match="did you mean 'search'"):
        solve(PAIR, {"serch": "astar(blind())"})


def test_a_level_a_result_and_a_comparison_show_themselves(open_page):
    shown = PAIR, solve(PAIR), solve(JAMMED), compare([PAIR, str(CORNER)], {"<b>x</b>": "blind"})
    page = open_page(write("notebook.html", "".join(each._repr_html_() for each in shown)))
    assert (page.locator("svg").count(), page.locator("table").count()) == (3, 2)
    for text in ("10 moves (proved fewest)", "unsolvable", "<b>x</b>"):
        assert text in page.inner_text("body")
