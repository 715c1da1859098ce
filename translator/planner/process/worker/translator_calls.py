"""The worker's side of the work other than planning: parsing, grounding and calling our code."""

import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from fast_downward.translate import axiom_rules, instantiate, main, pddl

from .protocol import ExitCode, Reply
from .translate import lifted_task, parsed_domain


def parse(domain: str, problem: str | None) -> Reply:
    """Parse a domain and any problem, and answer nothing if that works."""
    with lifted_task(domain, problem) if problem is not None else parsed_domain(domain):
        return {"exit": ExitCode.SOLVED, "answer": None}


def ground(domain: str, problem: str) -> Reply:
    """Answer with the ground task, in the form that `GroundTask` reads."""
    with lifted_task(domain, problem) as task:
        return {"exit": ExitCode.SOLVED, "answer": _ground(task)}


def translate(domain: str, problem: str, options: list[str]) -> Reply:
    """Answer with the SAS+ task, in the form that `SasTask` reads."""
    with lifted_task(domain, problem, options) as task:
        return {"exit": ExitCode.SOLVED, "answer": _sas(task)}


def call(folder: str, paths: list[str], name: str, arguments: list[Any]) -> Reply:
    """Answer with the result or the error of a function of the package that is in a folder."""
    sys.path += [path for path in dict.fromkeys(paths) if path not in sys.path]
    package = _loaded(folder)
    calls = import_module(".planner.translator_calls", package.__name__)
    calls.IS_WORKER.set()
    try:
        answer = {"result": calls.call(name, arguments, ())}
    except package.SokobanError as error:
        answer = {"error": error.place + error.cause, "advice": error.advice and error.advice.name}
    return {"exit": ExitCode.SOLVED, "answer": answer}


@cache
def _loaded(folder: str) -> Any:
    """Import the package from just this folder, whatever else on the path has its name."""
    spec: Any = spec_from_file_location("translator", Path(folder, "__init__.py"))
    package = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def _ground(task: Any) -> dict[str, Any]:
    _, fluents, actions, goal, axioms, _ = instantiate.explore(task)
    axioms, layers = axiom_rules.handle_axioms(actions, axioms, goal or [], "min")
    init = {fact for fact in task.init if isinstance(fact, pddl.Atom) and fact.predicate != "="}
    return {
        "objects": len(task.objects),
        "fluents": len(fluents),
        "static": _names(init - fluents),
        "init": _names(init & fluents),
        "goal": None if goal is None else _condition(goal),
        "axioms": [
            [layers[a.effect], *_names([a.effect]), _condition(a.condition)] for a in axioms
        ],
        "actions": [
            [
                action.name.replace(" )", ")"),
                _condition(action.precondition),
                *(
                    [[_condition(when), *_names([atom])] for when, atom in effects]
                    for effects in (action.add_effects, action.del_effects)
                ),
            ]
            for action in actions
        ],
    }


def _sas(task: Any) -> dict[str, Any]:
    sas = main.pddl_to_sas(task)
    variables = zip(sas.variables.value_names, sas.variables.axiom_layers, strict=True)
    return {
        "variables": [values for values, layer in variables if layer < 0],
        "derived": [at for at, layer in enumerate(sas.variables.axiom_layers) if layer >= 0],
        "sizes": sas.variables.ranges,
        "init": sas.init.values,
        "goal": sas.goal.pairs,
        "operators": [
            [each.name.replace(" )", ")"), each.cost, each.prevail, each.pre_post]
            for each in sas.operators
        ],
        "axioms": [[each.condition, each.effect] for each in sas.axioms],
    }


def _names(atoms: Iterable[Any]) -> list[str]:
    return [f"({' '.join([atom.predicate, *atom.args])})" for atom in atoms]


def _condition(literals: list[Any]) -> list[list[str]]:
    return [_names(each for each in literals if each.negated == sign) for sign in (False, True)]
