"""Runs a dedicated Sokoban solver, which gets the level as a file and gives moves."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..config.model import Stage
from ..errors import UsageError
from ..formats.levels import xsb
from ..formats.solutions import lurd
from ..formats.solutions.answers import letters_in
from ..formats.solutions.snapshots import snapshots
from ..game.level import Level
from ..game.rules import require_win
from ..planner.engine import PlanningTask
from ..planner.limits import Limits
from ..planner.result import Termination
from ..support.disk import new_folder
from .check_plan import wrong_plan
from .classify import classify
from .context import LevelContext
from .progress import PlanFound, StageBegan
from .result import Result, Status

_MOST_CANDIDATES = 200


def run_solver(context: LevelContext, stage: Stage, limits: Limits) -> Result:
    """Run the program, and replay the moves in its plan files, or else in its output."""
    context.listen(StageBegan(stage.name))
    level, seen = context.level, set[str]()

    def watch(_: str, texts: tuple[str, ...]) -> None:
        if (early := _best_in(level, set(texts) - seen)) and early.solved:
            context.listen(PlanFound(replace(early, stage=stage.name)))
        seen.update(texts)

    keep = context.keep and new_folder(context.keep, stage.name)
    planned = stage.planner.plan(
        PlanningTask("", xsb.write(level, "level")), limits, None, keep, watch
    )
    best = _best_in(level, planned.plan_texts or [planned.log])
    # If the program was stopped or has crashed, wrong moves may be only half written.
    if best and (best.solved or planned.termination is Termination.GAVE_UP):
        return replace(context.with_claims(best, stage, limits, planned), stage=stage.name)
    failure = classify(context, stage, limits, "", replace(planned, plan_texts=()))
    return replace(failure, domain=None, origin=None)


def _best_in(level: Level, texts: Iterable[str]) -> Result | None:
    """Return the shortest win in some texts, or else the fault of moves that claim to be one."""
    wins, fault = [], None
    for text in texts:
        for moves, claims_to_win in [*dict.fromkeys(_candidates(text))][-_MOST_CANDIDATES:]:
            try:
                wins.append(lurd.write(require_win(level, lurd.play(level, moves))))
            except UsageError as error:
                fault = wrong_plan(error) if claims_to_win else fault
    return Result(Status.SOLVED, lurd.shortest(wins)) if wins else fault


def _candidates(text: str) -> Iterator[tuple[str, bool]]:
    """Yield what may be moves, and whether it is given as the solution. A log has stray numbers."""
    lines = text.splitlines()
    for end in (line.rpartition(":")[2] for line in lines):
        if moves := letters_in(end) or (end if lurd.looks_like_solution(end) else ""):
            yield moves, False
    yield from ((each.moves, each.claims_to_win) for each in snapshots(lines))
    if letters := letters_in(text):
        yield letters, True
