"""Our interpreter of PDDL agrees with Fast Downward's translator."""

import os
import random

import pytest

from translator import read_levels
from translator.config.domains import load_domain
from translator.pddl.domain_info import DomainInfo
from translator.planner import translator_calls
from translator.user_pddl.interpreter import Task
from translator.user_pddl.problem_info import ProblemInfo, atom_text

from .ground_tasks import ground_steps, is_ground_goal
from .helpers import CLEAN, ENCODINGS

OWN = [(each / "domain.pddl", each / "problem.pddl") for each in sorted(ENCODINGS.iterdir())]


@pytest.mark.parametrize(
    ("file", "example"), [*OWN, ("step", None), ("push", None), ("pull", None), ("pack", None)]
)
def test_the_same_actions_apply_and_have_the_same_effects_on_a_random_walk(file, example):
    domain = load_domain(file, example=example)
    problem = domain.problem(read_levels(CLEAN)[1].level(), frozenset())
    assert_alike_on_a_walk(domain.info, problem, random.Random(0))


def assert_alike_on_a_walk(domain, problem, rng):
    """Returns the number of steps for which the walk went on."""
    ours = Task(domain, ProblemInfo.of(problem))
    theirs = translator_calls.ground(domain.standard_text, problem)
    state, their_state = ours.init, theirs.init
    for steps in range(40):
        assert ours.is_goal(state) == is_ground_goal(theirs, their_state)
        afters = ((each.name, each.applied(state)) for each in ours.applicable(state))
        found = {
            (atom_text(n), frozenset(map(atom_text, a ^ state))): a for n, a in afters if a != state
        }
        expected = {
            (operator.name, frozenset(after ^ their_state)): after
            for operator, after in ground_steps(theirs, their_state)
            if after != their_state
        }
        assert found.keys() == expected.keys()
        if not expected:
            return steps
        step = rng.choice(sorted(expected, key=lambda each: (each[0], sorted(each[1]))))
        state, their_state = found[step], expected[step]
    return steps


def random_task(rng):
    """Names of actions repeat, a type has two parents, and some costs have no value."""
    kinds, objects = ["left", "right", "both", "object"], ["l", "r", "b", "c"]
    arities = {"on": 0, "p": 1, "q": 1, "link": 2, "fixed": 2, "mark": 1}

    def atom(terms, predicates):
        name = rng.choice(predicates)
        return f"({' '.join([name, *rng.choices(terms, k=arities.get(name, 2))])})"

    def condition(terms, depth, predicates=(*arities, "=", "reach")):
        form = rng.choice(
            ["atom", "not", *["and", "or", "imply", "exists", "forall"] * bool(depth)]
        )
        if form in ("atom", "not"):
            return {"atom": "{}", "not": "(not {})"}[form].format(atom(terms, predicates))
        if form in ("exists", "forall"):
            inner = condition([*terms, f"?v{depth}"], depth - 1, predicates)
            return f"({form} (?v{depth} - {rng.choice(kinds)}) {inner})"
        return f"({form} {' '.join(condition(terms, depth - 1, predicates) for _ in 'ab')})"

    def effect(terms):
        literal = rng.choice(["{}", "(not {})"]).format(atom(terms, ["on", "p", "q", "link"]))
        return rng.choice([literal, literal, f"(when {condition(terms, 1)} {literal})"])

    def action():
        terms = ["?x", "?y", "c"]
        effects = [effect(terms) for _ in range(3)]
        effects += [f"(forall (?z - {rng.choice(kinds)}) {effect([*terms, '?z'])})"]
        effects += [f"(increase (total-cost) {rng.choice(['2', '(effort ?x)'])})"]
        return (
            f"(:action {rng.choice('ab')} :parameters (?x - {rng.choice(kinds)} ?y)\n"
            f" :precondition {condition(terms, 2)}\n :effect (and {' '.join(effects)}))"
        )

    domain = f"""(define (domain d) (:requirements :adl :action-costs :derived-predicates)
      (:types left right - object both - left both - right) (:constants c - both)
      (:predicates (on) (p ?a) (q ?a) (link ?a ?b) (fixed ?a ?b) (mark ?a) (reach ?a ?b))
      (:functions (total-cost) (effort ?a))
      (:derived (reach ?a ?b) (or (link ?a ?b) (exists (?m) (and (fixed ?a ?m) (reach ?m ?b)))))
      {" ".join(action() for _ in range(4))})"""
    facts = sorted({atom(objects, list(arities)) for _ in range(14)})
    facts += (f"(= (effort {name}) 3)" for name in rng.sample(objects, 3))
    problem = f"""(define (problem p) (:domain d) (:objects l - left r - right b - both)
      (:init {" ".join(facts)}) (:goal (and {atom(objects, ["p"])} {condition(objects, 2)}))
      (:metric minimize (total-cost)))"""
    return domain, problem


def test_it_agrees_on_random_tasks():
    steps = 0
    for rng in map(random.Random, range(2 * int(os.environ.get("EXAMPLES", 10)))):
        domain, problem = random_task(rng)
        steps += assert_alike_on_a_walk(DomainInfo.of(domain), problem, rng)
    assert steps > 100
