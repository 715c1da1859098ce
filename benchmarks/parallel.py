"""Two workers against one, with `optimal` on Boxoban hard. Dask needs the project installed."""

from collections.abc import Callable

from distributed import LocalCluster

from .tools import BOXOBAN, Setting, python, solve, table, use_cores

_LEVELS = 200


def run(setting: Setting) -> None:
    use_cores(2)
    levels = setting.levels(BOXOBAN)[:_LEVELS]

    def compare(*options: object) -> float:
        chosen = ("--levels", setting.folder / BOXOBAN, "--level", f"1-{_LEVELS}")
        common = ("--config", "optimal", "--out", "run")
        return python("-m", "translator", "compare", *chosen, *common, *options)[1]

    def on_dask(workers: int) -> float:
        cluster = LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        )
        with cluster:
            return compare("--scheduler", cluster.scheduler_address)

    ways: dict[str, Callable[[int], float]] = {
        "`solve --jobs`": lambda jobs: solve(levels, "optimal", "--jobs", jobs).seconds,
        "`compare --jobs`": lambda jobs: compare("--jobs", jobs),
        "`compare --scheduler`": on_dask,
    }
    times = {name: (way(1), way(2)) for name, way in ways.items()}
    table(
        ("", "One worker, s", "Two workers, s", "Times as fast"),
        *((n, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}") for n, (one, two) in times.items()),
    )
