"""Boxoban hard at 10 s a level on two cores, against the baseline on every 50th level."""

from .tools import BOXOBAN, Setting, baseline, solve, table, use_cores

_SECONDS = 10


def run(setting: Setting) -> None:
    use_cores(2)
    levels = setting.levels(BOXOBAN)
    sample, limit = levels[::50], ("--time-limit", _SECONDS)
    peer, ours = baseline(sample, _SECONDS), solve(sample, "first", *limit)
    runs = {
        "Baseline, the sample": peer,
        "`first`, the sample": ours,
        "`first`": solve(levels, "first", *limit),
    }
    if setting.release:
        runs["`first`, of the other version"] = solve(levels, "first", *limit, root=setting.release)
    table(
        ("", "Solved", "Seconds"),
        *((n, f"{len(r.wins())} of {len(r.records)}", f"{r.seconds:.1f}") for n, r in runs.items()),
    )
    print(f"On the sample, `first` is {peer.seconds / ours.seconds:.0f} times as fast.")
