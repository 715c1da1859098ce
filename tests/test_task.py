"""Our interpreter of PDDL agrees with Fast Downward's translator."""

import random

import pytest

from translator import read_levels
from translator.config.domains import load_domain
from translator.planner import translator_calls
from translator.user_pddl.interpreter import Task
from translator.user_pddl.problem_info import ProblemInfo, atom_text

from .ground_tasks import ground_successors
from .helpers import CLEAN, ENCODINGS

OWN = [(each / "domain.pddl", each / "problem.pddl") for each in sorted(ENCODINGS.iterdir())]


@pytest.mark.parametrize(
    ("file", "example"), [*OWN, ("step", None), ("push", None), ("pull", None), ("pack", None)]
)
def test_the_same_actions_apply_and_have_the_same_effects_on_a_random_walk(file, example):
    domain, rng = load_domain(file, example=example), random.Random(0)
    problem = domain.problem(read_levels(CLEAN)[1].level(), frozenset())
    ours = Task(domain.info, ProblemInfo.of(problem))
    theirs = translator_calls.ground(domain.info.standard_text, problem)
    state, their_state = ours.init, theirs.init
    for _ in range(40):
        successors = {atom_text(each.name): each.applied(state) for each in ours.applicable(state)}
        expected = ground_successors(theirs, their_state)
        changes = {name: set(map(atom_text, after ^ state)) for name, after in successors.items()}
        assert {name: changed for name, changed in changes.items() if changed} == {
            name: after ^ their_state for name, after in expected.items() if after != their_state
        }
        if not expected:
            break
        name = rng.choice(sorted(expected))
        state, their_state = successors[name], expected[name]
