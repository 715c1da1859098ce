"""The agent on the course's levels, on one core, against unified-planning as it comes."""

import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from translator.config.load import load_preset
from translator.game.level import Level
from translator.planner.installation import search_command
from translator.planner.process.worker.translate import translate
from translator.planner.search_strings import with_bound

from .tools import (
    COURSE,
    ROOT,
    SIX_BOXES,
    Setting,
    Timed,
    baseline,
    on_levels,
    solve,
    table,
    use_cores,
)

_MAX_MOVES, _RUNS = 49, 5


def agent(levels: Sequence[Level], times: int = 1, root: Path = ROOT) -> Timed:
    return on_levels(levels, "-m", "benchmarks.programs.agent", times, root=root)


def run(setting: Setting) -> None:
    use_cores(1)
    levels, fewest = setting.levels(COURSE), setting.fewest_moves(COURSE)
    roots = [ROOT, *([setting.release] if setting.release else [])]
    for root in roots:
        agent(levels[:1], root=root)  # fills the caches of byte code
    # In turns, and on both sides of the peer's long run, in case the machine's speed drifts.
    turns = [[agent(levels, root=root) for root in roots] for _ in range(_RUNS // 2)]
    peer = baseline(levels, 60)
    turns += [[agent(levels, root=root) for root in roots] for _ in range(_RUNS - _RUNS // 2)]
    ours, *others = (
        sorted(runs, key=lambda each: each.seconds)[_RUNS // 2] for runs in zip(*turns, strict=True)
    )
    optimal = solve(levels, "optimal")
    translating, searching = _fast_downward_alone(levels)

    def row(name: str, won: object, seconds: float) -> tuple[object, ...]:
        return name, won, f"{seconds:.1f}", f"{peer.seconds / seconds:.1f}"

    table(
        ("", f"Won of {len(levels)}", "Seconds", "Times as fast"),
        row("Baseline", len(peer.wins(_MAX_MOVES)), peer.seconds),
        *(row("The other version's agent", len(o.wins(_MAX_MOVES)), o.seconds) for o in others),
        row("The agent", len(ours.wins(_MAX_MOVES)), ours.seconds),
        row("`solve --config optimal`", len(optimal.wins(_MAX_MOVES)), optimal.seconds),
        row("Only Fast Downward's translator and search", "", translating + searching),
        row("Only its search program", "", searching),
    )
    matches = sum(r["moves"] == moves for r, moves in zip(optimal.records, fewest, strict=True))
    print(f"`optimal` has the fewest moves on {matches} of {len(levels)}.")
    won = len(agent(setting.levels(SIX_BOXES)).wins())
    possible = sum(moves <= _MAX_MOVES for moves in setting.fewest_moves(SIX_BOXES))
    print(f"With six boxes, the agent wins {won} of the {possible} that can be won.")


def _fast_downward_alone(levels: Sequence[Level]) -> tuple[float, float]:
    """What no bridge could save: the seconds of the warm translator, and of the search program."""
    stage = next(load_preset("course").stages())
    problems = [(stage.domain.text, stage.domain.problem(level)) for level in levels]
    search = with_bound(stage.search or "", _MAX_MOVES + 1, has_axioms=False)
    command = [*search_command(None), "--search", search]
    with redirect_stdout(StringIO()), tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        options = stage.domain.hints.translate_options
        tasks = [translate(*pddl, options, use_patches=True) for pddl in problems]
        translated = time.perf_counter()
        for task in tasks:
            subprocess.run(command, input=task, stdout=subprocess.DEVNULL, cwd=folder)
        return translated - started, time.perf_counter() - translated
