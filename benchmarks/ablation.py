"""What each domain and each pruning rule is worth: one search on Microban, with one thing off."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import yaml

from translator import load_preset
from translator.analysis.pruning import Rule
from translator.formulations import FORMULATIONS

from .tools import MICROBAN, Setting, Timed, solve, table, use_cores

_SECONDS = 2


def run(setting: Setting) -> None:
    use_cores(2)
    levels = setting.levels(MICROBAN)
    search = load_preset("first").rounds[1].stages[0].engine.search
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "ablation.yaml")
        for domain, formulation in FORMULATIONS.items():
            runs = {}
            for off, rules in _variants(formulation.rules):
                preset = {"domain": domain, "search": search, "pruning": rules}
                file.write_text(yaml.safe_dump({"version": 1, "presets": {"one": preset}}))
                runs[off] = solve(levels, file, "--time-limit", _SECONDS, "--jobs", 2)
            for off, timed in runs.items():
                seconds = sum(record["seconds"] for record in timed.records)
                states = _states_ratio(timed, runs["nothing"])
                rows.append((domain, off, len(timed.wins()), f"{seconds:.0f}", f"{states:.1f}"))
    table(("Domain", "Switched off", f"Solved of {len(levels)}", "Seconds", "States"), *rows)


def _variants(rules: frozenset[Rule]) -> Iterator[tuple[str, list[str]]]:
    names = [rule.value for rule in Rule if rule in rules]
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
