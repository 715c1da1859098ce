"""What each idea of the pack domain is worth: one stage on XSokoban, with one thing changed."""

from typing import Any

from translator.formulations import BUILTIN_DOMAINS

from .tools import PACK_STAGE, XSOKOBAN, Setting, moved, solve_with, table, use_cores

_SECONDS = 3


def run(setting: Setting) -> None:
    use_cores(2)
    levels = setting.levels(XSOKOBAN)[::2]
    guidance = PACK_STAGE["guidance"]
    rules = sorted(rule.value for rule in BUILTIN_DOMAINS["pack"].pruning_rules)
    off: dict[str, Any] = {"order": "none", "parking": False, "detours": False}
    off |= {"ranking": "passages", "patterns": True, "splitting": False}
    off |= dict.fromkeys(("pockets", "stuck", "blocking"), 0)
    changes: dict[str, dict[str, Any]] = {
        "Nothing": {},
        "The boards are turned": {},
        "A greedy search": {"search": "lazy_greedy([goalcount()])"},
        **{f"`{k}: {str(v).lower()}`": {"guidance": guidance | {k: v}} for k, v in off.items()},
        **{
            f"Without `{rule}`": {"pruning": [other for other in rules if other != rule]}
            for rule in ("corrals", "dead-pairs", "frozen-blocks")
        },
    }
    rows = []
    for name, change in changes.items():
        boards = [moved(level, mirror=False) for level in levels] if "turned" in name else levels
        timed = solve_with(boards, PACK_STAGE | change, "--time-limit", _SECONDS, "--jobs", 2)
        rows.append((name, len(timed.wins()), f"{sum(r['seconds'] for r in timed.records):.0f}"))
    table(("Changed", f"Solved of {len(levels)}", "Seconds"), *rows)
