"""What each domain and each pruning rule is worth: one search on Microban, with one thing off."""

from collections.abc import Iterator
from statistics import geometric_mean

from translator.config.load import load_preset
from translator.deadlocks.pruning import PruningRule
from translator.formulations import BUILTIN_DOMAINS

from .tools import MICROBAN, Setting, Timed, solve_with, table, use_cores

_SECONDS = 2


def run(setting: Setting) -> None:
    use_cores(2)
    levels = setting.levels(MICROBAN)
    search = load_preset("first").rounds[1].stages[0].search
    rows = []
    for domain in ("step", "push", "pull"):
        runs = {}
        for off, rules in _variants(BUILTIN_DOMAINS[domain].pruning_rules):
            preset = {"domain": domain, "search": search, "pruning": rules}
            runs[off] = solve_with(levels, preset, "--time-limit", _SECONDS, "--jobs", 2)
        for off, timed in runs.items():
            seconds = sum(record["seconds"] for record in timed.records)
            states = _states_ratio(timed, runs["nothing"])
            rows.append((domain, off, len(timed.wins()), f"{seconds:.0f}", f"{states:.1f}"))
    table(("Domain", "Switched off", f"Solved of {len(levels)}", "Seconds", "States"), *rows)


def _variants(rules: frozenset[PruningRule]) -> Iterator[tuple[str, list[str]]]:
    names = [rule.value for rule in PruningRule if rule in rules]
    yield "nothing", names
    for name in names:
        yield f"`{name}`", [other for other in names if other != name]
    if len(names) > 1:
        yield "every rule", []


def _states_ratio(timed: Timed, reference: Timed) -> float:
    """The geometric mean of the ratio of expansions, over the levels that both solved."""
    return geometric_mean(
        ours["statistics"]["expansions"] / theirs["statistics"]["expansions"]
        for ours, theirs in zip(timed.records, reference.records, strict=True)
        if ours["moves"] and theirs["moves"]
    )
