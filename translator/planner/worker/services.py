"""What a worker does beside planning. Here, a runaway template or grounding can be stopped."""

import traceback
from collections.abc import Iterable
from typing import Any

from fast_downward.translate import axiom_rules, instantiate, main, pddl

from .protocol import Exit, RefusedError, Request
from .translate import lifted_task

_LONGEST_PROBLEM = 20_000_000


def answer(request: Request) -> Any:
    settings = request["settings"]
    if settings["errand"] == "render":
        return _render(request["problem"], settings["variables"])
    with lifted_task(request["domain"], request["problem"], settings["options"]) as task:
        work = {"parse": lambda _: None, "ground": _ground, "translate": _translate}
        return work[settings["errand"]](task)


def _render(template: str, variables: dict[str, Any]) -> str:
    from jinja2 import StrictUndefined, TemplateSyntaxError, UndefinedError
    from jinja2.sandbox import SandboxedEnvironment

    sandbox = SandboxedEnvironment(undefined=StrictUndefined, keep_trailing_newline=True)
    sandbox.globals.pop("lipsum")
    parts, length = [], 0
    try:
        steps = [tuple(step) for step in variables["steps"]]  # JSON has made lists of them
        for part in sandbox.from_string(template).generate(variables | {"steps": steps}):
            parts.append(part)
            if (length := length + len(part)) > _LONGEST_PROBLEM:
                raise ValueError(
                    f"the problem is past the limit of {_LONGEST_PROBLEM:,} characters"
                )
    except TemplateSyntaxError as error:
        raise RefusedError(Exit.BAD_PDDL, f"line {error.lineno}: {error.message}") from None
    except Exception as error:  # noqa: BLE001 - a template can raise anything
        frames = traceback.extract_tb(error.__traceback__)
        line = [1, *(frame.lineno for frame in frames if frame.filename == "<template>")][-1]
        cause = str(error) or type(error).__name__
        if isinstance(error, UndefinedError):
            cause += f"; a template has {', '.join(variables)}"
        raise RefusedError(Exit.BAD_PDDL, f"line {line}: {cause}") from None
    return "".join(parts)


def _ground(task: Any) -> dict[str, Any]:
    _, fluents, actions, goal, axioms, _ = instantiate.explore(task)
    axioms, layers = axiom_rules.handle_axioms(actions, axioms, goal or [], "min")
    init = {fact for fact in task.init if isinstance(fact, pddl.Atom) and fact.predicate != "="}
    return {
        "objects": len(task.objects),
        "fluents": len(fluents),
        "fixed": _names(init - fluents),
        "init": _names(init & fluents),
        "goal": None if goal is None else _condition(goal),
        "rules": [[layers[a.effect], *_names([a.effect]), _condition(a.condition)] for a in axioms],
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


def _translate(task: Any) -> dict[str, Any]:
    sas = main.pddl_to_sas(task)
    variables = zip(sas.variables.value_names, sas.variables.axiom_layers, strict=True)
    return {
        "variables": [values for values, layer in variables if layer < 0],
        "derived": sum(layer >= 0 for layer in sas.variables.axiom_layers),
        "operators": len(sas.operators),
        "rules": len(sas.axioms),
    }


def _names(atoms: Iterable[Any]) -> list[str]:
    return [f"({' '.join([atom.predicate, *atom.args])})" for atom in atoms]


def _condition(literals: list[Any]) -> list[list[str]]:
    return [_names(each for each in literals if each.negated == sign) for sign in (False, True)]
