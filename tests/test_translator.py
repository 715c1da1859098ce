"""The warm translator's memos must change nothing."""

from pathlib import Path

import pytest

from translator import solve

from .boards import CORNER, CORRIDOR, JAMMED, PAIR
from .helpers import preset, python


@pytest.mark.parametrize("domain", ["step", "push", "pull"])
def test_its_output_is_that_of_the_translator_run_afresh(domain):
    blind = preset(domain=domain, search="astar(blind())")
    for number, level in enumerate([CORRIDOR, CORNER, JAMMED, PAIR]):
        solve(level, blind, keep=str(number))
        kept = Path(str(number), "level", "mine")
        files = kept / "domain.pddl", kept / "problem.pddl"
        afresh = python("-m", "fast_downward.translate", *files, env={"PYTHONHASHSEED": "0"})
        assert afresh.status == 0
        assert Path("output.sas").read_text() == (kept / "output.sas").read_text()
