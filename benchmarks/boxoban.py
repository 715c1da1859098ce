"""Boxoban hard at 10 s a level on two cores, against the baseline on every 25th level."""

from .tools import BOXOBAN, Setting, baseline, solve, table, use_cores

_SECONDS = 10


def run(setting: Setting) -> None:
    use_cores(2)
    levels, fewest = setting.levels(BOXOBAN), setting.fewest_moves(BOXOBAN)
    sample, limit = levels[::25], ("--time-limit", _SECONDS)
    peer, ours = baseline(sample, _SECONDS), solve(sample, "first", *limit)
    optimal = solve(levels, "optimal", *limit)
    runs = {
        "Baseline, the sample": peer,
        "`stock`, the sample": solve(sample, "stock", *limit),
        "`first`, the sample": ours,
        "`first`": solve(levels, "first", *limit),
        "`optimal`": optimal,
    }
    table(
        ("", "Solved", "Seconds"),
        *((n, f"{len(r.wins())} of {len(r.records)}", f"{r.seconds:.1f}") for n, r in runs.items()),
    )
    matches = sum(r["moves"] == moves for r, moves in zip(optimal.records, fewest, strict=True))
    print(f"On the sample, `first` is {peer.seconds / ours.seconds:.0f} times as fast.")
    print(f"`optimal` has the fewest moves on {matches} of {len(levels)}.")
