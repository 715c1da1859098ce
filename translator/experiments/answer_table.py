"""Sets the answers from files, and any other configurations, against each level's optimum."""

from bisect import bisect_left
from collections import defaultdict

from .summary import Summary, Table

_UPPER_ENDS = (5, 10, 20, 40, 80, 160)
_UNKNOWN = "not known"


def by_optimum(summary: Summary) -> Table:
    """Return the share solved by the optimal length, and how near the wins come to that length."""
    groups = defaultdict(set)
    for number in sorted(summary.kinds, key=lambda n: summary.optima.get(n, float("inf"))):
        groups[_group_of(summary.optima.get(number))].add(number)
    columns = []
    for config, wins in summary.wins.items():
        tried = summary.tried(config)
        pairs = [
            (w.moves, summary.optima[n]) for n, w in wins.items() if w.moves and n in summary.optima
        ]
        optimum = sum(fewest for _, fewest in pairs)
        optimal = sum(wins[n].moves == summary.optima[n] for n in wins.keys() & summary.optima)
        columns.append(
            [
                config,
                *(_share(len(each & wins.keys()), len(each & tried)) for each in groups.values()),
                _share(len(wins), len(tried)),
                _share(optimal, len(tried & summary.optima.keys())),
                f"{sum(moves for moves, _ in pairs) / optimum:.3f}" if optimum else "-",
                summary.blocked[config] if config in summary.answer_columns else "-",
            ]
        )
    names = "All levels", "Solved optimally", "Moves / optimum", "With a blocked move"
    return [list(row) for row in zip(["Optimal length", *groups, *names], *columns, strict=True)]


def _group_of(fewest: int | None) -> str:
    if fewest is None:
        return _UNKNOWN
    at = bisect_left(_UPPER_ENDS, fewest)
    if at == len(_UPPER_ENDS):
        return f"over {_UPPER_ENDS[-1]}"
    return f"{_UPPER_ENDS[at - 1] + 1} to {_UPPER_ENDS[at]}" if at else f"up to {_UPPER_ENDS[0]}"


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.0%})" if whole else "-"
