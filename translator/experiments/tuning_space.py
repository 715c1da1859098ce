"""The stages among which `tune` searches. Each is a variant of a stage of the starting preset."""

from dataclasses import asdict, replace
from typing import Any, get_args, get_type_hints

from ..config.model import Preset, Round, Stage
from ..config.stage_kind import plain_kind
from ..formulations import BUILTIN_DOMAINS
from ..pack.domain import options_of
from ..pack.features import PackOptions
from ..pack.waypoint_stage import ViaWaypoint

OptunaTrial = Any
"""An Optuna trial, which suggests a value for each choice as it comes up."""
Choices = dict[str, Any]

_EXPLORING = "let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))"
_PARETO_AND_GREEDY = "pareto([h, g()]), tiebreaking([h, g()])"
_PACK_SEARCHES = {
    "as it is": None,
    "eager": f"let(h, goalcount(), eager(alt([{_PARETO_AND_GREEDY}, type_based([h, g()])])))",
    "lazy": (
        f"let(h, goalcount(), lazy(randomize_successors=true, open=alt([{_PARETO_AND_GREEDY}])))"
    ),
}
_LARGEST_WEIGHTS = {"packed": 8, "regions": 2, "pockets": 3, "stuck": 3, "blocking": 2}
_LARGEST_WEIGHTS |= {"doors": 1, "distance": 1, "misplaced": 1}
_SWITCHES = "backwards", "order", "ranking", "parking", "postponing", "splitting", "patterns"
_WAYPOINT = "waypoint_"
_MERGE_AND_SHRINK = (
    "merge_and_shrink(shrink_strategy=shrink_bisimulation(greedy=false), "
    "merge_strategy=merge_precomputed(linear()), "
    "label_reduction=exact(before_shrinking=true, before_merging=false), max_states={})"
)


def choices_of_the_start(start: Preset) -> list[Choices]:
    """Return, for each stage of the starting preset, the choices that leave it as it is."""
    found = []
    for number, stage in enumerate(_stages(start)):
        choices: Choices = {"stage": number, "as_it_is": True}
        if stage.domain.name == "pack":
            choices = {"stage": number, "search": "as it is", "waypoint": False}
            choices |= _choices_of(options_of(stage.domain))
        if isinstance(stage.kind, ViaWaypoint):
            choices |= {"waypoint": True} | _choices_of(stage.kind.scouting, _WAYPOINT)
        found.append(choices)
    return found


def suggest_stage(trial: OptunaTrial, start: Preset) -> Stage:
    """Return the stage that an Optuna trial chooses. It proves whatever the preset proves."""
    stages = _stages(start)
    stage: Stage = stages[trial.suggest_int("stage", 0, len(stages) - 1)]
    if stage.domain.name == "pack":
        return _with_other_guidance(trial, stage)
    if trial.suggest_categorical("as_it_is", [True, False]):
        return stage
    domains = {"moves": ["step"], "pushes": ["pull", "push"], None: ["step", "pull", "push"]}
    domain = trial.suggest_categorical("domain", domains[start.promise])
    if domain == "step":
        search = _optimal_search(trial) if start.promise else _any_search(trial)
    else:
        search = "astar(blind())" if start.promise else _EXPLORING
    return Stage(domain, BUILTIN_DOMAINS[domain], search=search)


def racing(start: Preset, stages: list[Stage]) -> Preset:
    """Return the starting preset with a race of these stages in place of its own."""
    if all(stage.min_boxes or stage.max_boxes for stage in stages):  # every level needs a stage
        stages = [replace(stages[0], min_boxes=None, max_boxes=None), *stages[1:]]
    rounds = [Round(tuple(stages), share=100, restart=True)]
    if len(stages) == 1:
        rounds = [Round((replace(stages[0].uncapped(), share=1),), share=100)]
    # Only a search over steps is sure to find a plan that keeps to a limit on moves.
    if start.max_moves is not None and not start.promise:
        rounds.append(Round((Stage("thorough", search="eager_wastar([goalcount()], w=10)"),)))
    return replace(start, rounds=tuple(rounds))


def _stages(start: Preset) -> list[Stage]:
    return [stage for round_ in start.rounds for stage in round_.stages]


def _choices_of(options: PackOptions, prefix: str = "") -> Choices:
    return {prefix + key: getattr(options, key) for key in (*_SWITCHES, *_LARGEST_WEIGHTS)}


def _with_other_guidance(trial: OptunaTrial, stage: Stage) -> Stage:
    options, kind = _options(trial, options_of(stage.domain)), plain_kind()
    search = _PACK_SEARCHES[trial.suggest_categorical("search", list(_PACK_SEARCHES))]
    can_stop = "stopped" in stage.domain.info.predicates
    if can_stop and not options.backwards and trial.suggest_categorical("waypoint", [False, True]):
        usual = stage.kind.scouting if isinstance(stage.kind, ViaWaypoint) else PackOptions()
        kind = ViaWaypoint(_options(trial, usual, _WAYPOINT))
    domain = stage.domain.with_guidance(asdict(options))
    return replace(stage, domain=domain, search=search or stage.search, kind=kind)


def _options(trial: OptunaTrial, usual: PackOptions, prefix: str = "") -> PackOptions:
    chosen, hints = {}, get_type_hints(PackOptions)
    for key in _SWITCHES:
        chosen[key] = trial.suggest_categorical(prefix + key, get_args(hints[key]) or (False, True))
    for key, largest in _LARGEST_WEIGHTS.items():
        own = getattr(usual, key)
        least = min(own, 1) if key == "packed" else 0
        chosen[key] = trial.suggest_int(prefix + key, least, max(largest, own))
    return replace(usual, **chosen)


def _optimal_search(trial: OptunaTrial) -> str:
    return f"astar({_heuristic(trial, ['pdb', 'blind', 'cpdbs', 'merge_and_shrink', 'lmcut'])})"


def _any_search(trial: OptunaTrial) -> str:
    heuristic = _heuristic(trial, ["goalcount", "pdb", "add", "ff"])
    return f"eager_wastar([{heuristic}], w={trial.suggest_int('weight', 1, 100, log=True)})"


def _heuristic(trial: OptunaTrial, kinds: list[str]) -> str:
    kind = trial.suggest_categorical("heuristic", kinds)
    if kind == "cpdbs":
        return f"cpdbs(systematic({trial.suggest_int('pattern_size', 1, 2)}))"
    if kind in ("pdb", "merge_and_shrink"):
        states = int(float(f"{trial.suggest_int('states', 100, 500_000, log=True):.1g}"))
        return f"pdb(greedy({states}))" if kind == "pdb" else _MERGE_AND_SHRINK.format(states)
    return f"{kind}()"
