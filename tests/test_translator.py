"""The translated task. The warm translator's memos must change nothing in it."""

from pathlib import Path

import pytest

from translator import solve
from translator.formulations import FORMULATIONS

from .boards import CORNER, CORRIDOR, JAMMED, PAIR, open_room
from .helpers import preset, python


@pytest.mark.parametrize(
    ("domain", "options"),
    [
        *((name, []) for name in FORMULATIONS),
        ("step", ["--full-encoding"]),
        ("step", ["--add-implied-preconditions"]),
        ("lean", ["--invariant-generation-max-candidates", "100"]),
    ],
)
def test_its_output_is_that_of_the_translator_run_afresh(domain, options):
    blind = preset(domain=domain, search="astar(blind())", translate_options=options)
    for number, level in enumerate([CORRIDOR, CORNER, JAMMED, PAIR]):
        solve(level, blind, keep=str(number))
        kept = Path(str(number), "level", "mine")
        files = kept / "domain.pddl", kept / "problem.pddl"
        words = "-m", "fast_downward.translate", *files, *FORMULATIONS[domain].translate_options
        afresh = python(*words, *options, env={"PYTHONHASHSEED": "0"})
        assert afresh.status == 0
        assert Path("output.sas").read_text() == (kept / "output.sas").read_text()


@pytest.mark.parametrize("domain", ["push", "pull"])
def test_the_task_of_a_lone_box_grows_in_line_with_the_cells(domain):
    greedy = preset(domain=domain, search="eager_greedy([goalcount()])")
    rules = []
    for side in (8, 14):  # four times the floor
        assert solve(open_room(side), greedy, keep=str(side)).solved
        rules.append(Path(str(side), "level/mine/output.sas").read_text().count("begin_rule"))
    assert rules[1] < 8 * rules[0]
