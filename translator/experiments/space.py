"""The configurations that `tune` searches among. Each keeps the promise of the starting one."""

from dataclasses import replace
from typing import Any

from ..analysis.guidance import ORDERS, Guidance
from ..config.model import Preset, Round, Stage
from ..formulations.domain import Domain
from ..planner.engines import engine_named

Trial = Any
"""An Optuna trial, which suggests a value for each choice as it comes up."""

_EXPLORING = "let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))"
_IN_TURN = "let(h, goalcount(), lazy(alt([{}, type_based([h, g()])])))"
_PACK_SEARCHES = {
    "as it is": None,
    "trading": _IN_TURN.format("pareto([h, g()])"),
    "pressing on": _IN_TURN.format("pareto([h, g()]), tiebreaking([h, g()])"),
    "exploring": _IN_TURN.format("single(h)"),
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


def suggest(trial: Trial, start: Preset) -> Preset:
    if first := _first_packing(start):
        return _with_other_guidance(trial, start, first)
    return _with_other_stages(trial, start)


def first_guesses(start: Preset) -> list[dict[str, Any]]:
    """The starting guidance with one thing changed. A random setting is seldom as good."""
    if not (first := _first_packing(start)):
        return []
    usual = {key: getattr(first.guidance or Guidance(), key) for key in _GUIDANCE}
    usual |= {key: min(max(usual[key], low), high) for key, (low, high) in _WEIGHTS.items()}
    changes: list[tuple[str, Any]] = [
        *(("search", name) for name in list(_PACK_SEARCHES)[1:]),
        *(("order", order) for order in ORDERS),
        *((key, usual[key] + by) for key in _WEIGHTS for by in (1, -1)),
    ]
    return [
        usual | {"search": "as it is", key: value}
        for key, value in changes
        if value != usual.get(key)
        and (key not in _WEIGHTS or _WEIGHTS[key][0] <= value <= _WEIGHTS[key][1])
    ]


def _first_packing(start: Preset) -> Stage | None:
    return next(
        (stage for stage in start.stages() if stage.domain.formulation.takes_guidance), None
    )


def _with_other_guidance(trial: Trial, start: Preset, first: Stage) -> Preset:
    """For the first stage in the pack domain, which has the most time."""
    guidance = Guidance(
        backwards=trial.suggest_categorical("backwards", [False, True]),
        order=trial.suggest_categorical("order", ORDERS),
        **{key: trial.suggest_int(key, *bounds) for key, bounds in _WEIGHTS.items()},
    )
    search = _PACK_SEARCHES[trial.suggest_categorical("search", list(_PACK_SEARCHES))]
    engine = replace(first.engine, search=search or first.engine.search)
    other = replace(first, guidance=guidance, engine=engine)

    def guided(round_: Round) -> Round:
        return replace(round_, stages=tuple(other if s is first else s for s in round_.stages))

    return replace(start, rounds=tuple(map(guided, start.rounds)))


def _with_other_stages(trial: Trial, start: Preset) -> Preset:
    def stage(name: str, domain: str, search: str, share: float = 1.0) -> Stage:
        return Stage(name, Domain.shipped(domain), engine_named(search=search), share=share)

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


def _optimal_search(trial: Trial, prefix: str) -> str:
    kinds = ["pdb", "blind", "cpdbs", "merge_and_shrink", "lmcut"]
    return f"astar({_heuristic(trial, prefix, kinds)})"


def _any_search(trial: Trial, prefix: str) -> str:
    heuristic = _heuristic(trial, prefix, ["goalcount", "pdb", "add", "ff"])
    # A greedy search can miss a plan under a bound, so it is only ever a first try.
    if prefix == "quick" and trial.suggest_categorical("quick_greedy", [True, False]):
        return f"eager_greedy([{heuristic}])"
    return (
        f"eager_wastar([{heuristic}], w={trial.suggest_int(f'{prefix}_weight', 1, 30, log=True)})"
    )


def _heuristic(trial: Trial, prefix: str, kinds: list[str]) -> str:
    kind = trial.suggest_categorical(f"{prefix}_heuristic", kinds)
    if kind == "cpdbs":
        return f"cpdbs(systematic({trial.suggest_int(f'{prefix}_pattern_size', 1, 2)}))"
    if kind in ("pdb", "merge_and_shrink"):
        states = int(float(f"{trial.suggest_int(f'{prefix}_states', 100, 500_000, log=True):.1g}"))
        return f"pdb(greedy({states}))" if kind == "pdb" else _MERGE_AND_SHRINK.format(states)
    return f"{kind}()"
