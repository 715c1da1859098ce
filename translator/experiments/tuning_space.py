"""The presets among which `tune` searches. Each proves whatever the starting preset proves."""

from dataclasses import asdict, replace
from typing import Any, get_args, get_type_hints

from ..config.model import Preset, Round, Stage
from ..formulations import BUILTIN_DOMAINS
from ..pack.domain import options_of
from ..pack.features import PackOptions

OptunaTrial = Any
"""An Optuna trial, which suggests a value for each choice as it comes up."""

_EXPLORING = "let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))"
_WITH_TYPE_BUCKETS = "let(h, goalcount(), lazy(alt([{}, type_based([h, g()])])))"
_ORDERS = get_args(get_type_hints(PackOptions)["order"])
# Stored studies hold these names. They have nothing to do with the names of stages.
_PACK_SEARCHES = {
    "as it is": None,
    "trading": _WITH_TYPE_BUCKETS.format("pareto([h, g()])"),
    "pressing on": _WITH_TYPE_BUCKETS.format("pareto([h, g()]), tiebreaking([h, g()])"),
    "exploring": _WITH_TYPE_BUCKETS.format("single(h)"),
}
_WEIGHTS = {
    "packed": (1, 12),
    "regions": (0, 3),
    "pockets": (0, 3),
    "stuck": (0, 2),
    "blocking": (0, 3),
    "doors": (0, 2),
    "distance": (0, 3),
}
_GUIDANCE = ("backwards", "order", *_WEIGHTS)
_MERGE_AND_SHRINK = (
    "merge_and_shrink(shrink_strategy=shrink_bisimulation(greedy=false), "
    "merge_strategy=merge_precomputed(linear()), "
    "label_reduction=exact(before_shrinking=true, before_merging=false), max_states={})"
)


def suggest_preset(trial: OptunaTrial, start: Preset) -> Preset:
    """Return the variant of the starting preset that an Optuna trial chooses."""
    if first := _first_pack_stage(start):
        return _with_other_guidance(trial, start, *first)
    return _with_other_stages(trial, start)


def first_guesses(start: Preset) -> list[dict[str, Any]]:
    """Return the trials to begin with: the starting guidance, each with one thing changed."""
    if not (first := _first_pack_stage(start)):
        return []
    usual = {key: getattr(first[1], key) for key in _GUIDANCE}
    usual |= {key: min(max(usual[key], low), high) for key, (low, high) in _WEIGHTS.items()}
    changes: list[tuple[str, Any]] = [
        *(("search", name) for name in list(_PACK_SEARCHES)[1:]),
        *(("order", order) for order in _ORDERS),
        *((key, usual[key] + by) for key in _WEIGHTS for by in (1, -1)),
    ]
    return [
        usual | {"search": "as it is", key: value}
        for key, value in changes
        if value != usual.get(key)
        and (key not in _WEIGHTS or _WEIGHTS[key][0] <= value <= _WEIGHTS[key][1])
    ]


def _first_pack_stage(start: Preset) -> tuple[Stage, PackOptions] | None:
    for stage in start.stages():
        if stage.domain.name == "pack":
            return stage, options_of(stage.domain)
    return None


def _with_other_guidance(
    trial: OptunaTrial, start: Preset, first: Stage, options: PackOptions
) -> Preset:
    """Vary the guidance and the search of the preset's first stage in the pack domain."""
    options = replace(
        options,
        backwards=trial.suggest_categorical("backwards", [False, True]),
        order=trial.suggest_categorical("order", _ORDERS),
        **{key: trial.suggest_int(key, *bounds) for key, bounds in _WEIGHTS.items()},
    )
    search = _PACK_SEARCHES[trial.suggest_categorical("search", list(_PACK_SEARCHES))]
    domain = first.domain.with_guidance(asdict(options))
    other = replace(first, domain=domain, search=search or first.search)
    return start.with_stages_changed(lambda stage: other if stage is first else stage)


def _with_other_stages(trial: OptunaTrial, start: Preset) -> Preset:
    def stage(name: str, domain: str, search: str, share: float = 1.0) -> Stage:
        return Stage(name, BUILTIN_DOMAINS[domain], search=search, share=share)

    def by_pushes(search: str) -> Round:
        domains = trial.suggest_categorical("domains", ["pull push", "pull", "push"]).split()
        share = trial.suggest_int("pull_share", 1, 4) if len(domains) > 1 else 1
        return Round(tuple(stage(d, d, search, share if d == "pull" else 1) for d in domains))

    if start.promise == "pushes":
        return replace(start, rounds=(by_pushes("astar(blind())"),))

    search_for = _optimal_search if start.promise == "moves" else _any_search
    rounds = []
    if trial.suggest_categorical("quick_stage", [True, False]):
        seconds = float(f"{trial.suggest_float('quick_seconds', 0.03, 2, log=True):.2g}")
        quick = stage("quick", "step", search_for(trial, "quick"))
        rounds.append(Round((quick,), max_seconds=seconds))
    by_steps = start.promise == "moves" or trial.suggest_categorical("by_steps", [True, False])
    if not by_steps:
        searches = {"greedy": "eager_greedy([goalcount()])", "exploring": _EXPLORING}
        race = by_pushes(searches[trial.suggest_categorical("push_search", list(searches))])
        rounds.append(replace(race, share=trial.suggest_int("push_share", 1, 8)))
    # Only a search over steps is sure to find a plan that keeps to a limit on moves.
    if by_steps or start.max_moves is not None:
        rounds.append(Round((stage("steps", "step", search_for(trial, "steps")),)))
    return replace(start, rounds=tuple(rounds))


def _optimal_search(trial: OptunaTrial, prefix: str) -> str:
    kinds = ["pdb", "blind", "cpdbs", "merge_and_shrink", "lmcut"]
    return f"astar({_heuristic(trial, prefix, kinds)})"


def _any_search(trial: OptunaTrial, prefix: str) -> str:
    heuristic = _heuristic(trial, prefix, ["goalcount", "pdb", "add", "ff"])
    # A greedy search can miss a plan under a bound, so it is only ever a first try.
    if prefix == "quick" and trial.suggest_categorical("quick_greedy", [True, False]):
        return f"eager_greedy([{heuristic}])"
    return (
        f"eager_wastar([{heuristic}], w={trial.suggest_int(f'{prefix}_weight', 1, 30, log=True)})"
    )


def _heuristic(trial: OptunaTrial, prefix: str, kinds: list[str]) -> str:
    kind = trial.suggest_categorical(f"{prefix}_heuristic", kinds)
    if kind == "cpdbs":
        return f"cpdbs(systematic({trial.suggest_int(f'{prefix}_pattern_size', 1, 2)}))"
    if kind in ("pdb", "merge_and_shrink"):
        states = int(float(f"{trial.suggest_int(f'{prefix}_states', 100, 500_000, log=True):.1g}"))
        return f"pdb(greedy({states}))" if kind == "pdb" else _MERGE_AND_SHRINK.format(states)
    return f"{kind}()"
