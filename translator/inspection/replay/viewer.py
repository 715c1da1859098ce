"""Shows a solution as a web page or a GIF, beside the plan that it came from."""

import os
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from ...config.model import Preset
from ...deadlocks.dead_squares import dead_squares
from ...deadlocks.pruning import ALL_RULES
from ...errors import UsageError
from ...formats.solutions import lurd
from ...formulations import BUILTIN_DOMAINS
from ...formulations.domain import Domain
from ...game.level import Level
from ...game.rules import start
from ...solving.result import Result
from ...support.disk import write_whole
from ...support.text import count_of
from ...user_pddl.given_solution import Played
from ...user_pddl.given_task import GivenTask
from .. import page
from .own_rules import TaskPlan
from .trace import trace_plan

MAX_MOVES = 100_000
"""A page holds the facts of every step, and a GIF a frame for each."""


class _Candidate(NamedTuple):
    """A plan, and a problem that it may be a plan for."""

    domain: Domain
    problem: str
    plan: Sequence[str]
    note: str


class Replay:
    """A solution to watch. A notebook shows it inline, and `save` writes a page or a GIF."""

    def __init__(
        self,
        level: Level | None,
        solution: str | Result | TaskPlan,
        *,
        title: str = "",
        domain: str = "step",
    ) -> None:
        """Take a `Result`, to show its own plan, or moves, to show as actions of `domain`."""
        if domain not in BUILTIN_DOMAINS:
            raise UsageError(f"unknown domain {domain!r}; choose {', '.join(BUILTIN_DOMAINS)}")
        self._title, self._domain = title, domain
        self._how = "This solution was given as moves"
        self._plans: list[_Candidate] = []
        """The first of these whose plan solves its problem is shown."""
        if isinstance(solution, Result):
            solution = self._solution_of(solution)
        self._own = solution if isinstance(solution, TaskPlan) else None
        if isinstance(solution, TaskPlan):
            count, unit = len(solution.operators), "action"
        elif level:
            self._level, self._moves = level, lurd.play(level, solution)
            count, unit = len(self._moves), "move"
        else:
            raise UsageError("moves can only be replayed on a level")
        if count > MAX_MOVES:
            raise UsageError(f"a replay shows at most {MAX_MOVES:,} moves, not {count:,}")
        self.length = count_of(count, unit)

    def _solution_of(self, result: Result) -> str | TaskPlan:
        self._how, origin = "This solution is not the plan of one PDDL problem", result.origin
        if origin and result.own_rules and result.solved and isinstance(origin.domain, GivenTask):
            return TaskPlan.of(origin.domain, result.plan or ())
        if origin and origin.plan:
            note = f"The plan as the planner made it, in {_describe(origin.domain)}."
            self._plans = [_Candidate(origin.domain, origin.problem, origin.plan, note)]
        if result.solution is None:
            raise UsageError(f"there is nothing to replay: the result is {result.status}")
        return result.solution

    @classmethod
    def of_given(cls, level: Level, played: Played, preset: Preset, **options: str) -> "Replay":
        """Return the replay of a solution that the user brought, with its plan if it is one."""
        replay = cls(level, lurd.write(played.moves), **options)
        if played.plan and (domain := played.domain):
            # A plan file does not name its problem, so those that `export` writes are tried.
            ways = [(s.domain, s.pruning) for s in preset.stages() if s.domain.text == domain.text]
            ways += [(domain, ALL_RULES), (domain, frozenset())]
            problems = dict.fromkeys(each.problem(level, rules) for each, rules in ways)
            note = f"The plan as it was given, in {_describe(domain)}."
            replay._plans = [_Candidate(domain, text, played.plan, note) for text in problems]
        return replay

    def html(self) -> str:
        """Return the replay as a self-contained web page."""
        title = self._title or "Sokoban replay"
        body = f'<header><h1>{escape(title)}</h1></header>\n<main id="replay"></main>'
        return page.document(title, body, ["replay.css"], "replay-page.js", self.data())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the replay to a file, whose name must end in .html or .gif."""
        file = Path(path)
        check_replay_name(file)
        if file.suffix.lower() == ".gif":
            from ..image import gif

            if self._own:
                write_whole(file, gif(*self._own.frames()))
            else:
                states = [start(self._level), *(move.after for move in self._moves)]
                write_whole(file, gif(self._level, states))
        else:
            write_whole(file, self.html())

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and keys apart from the notebook's.
        return (
            f'<iframe srcdoc="{escape(self.html())}" sandbox="allow-scripts" '
            'title="Sokoban replay" style="width:100%;height:680px;border:0"></iframe>'
        )

    def data(self) -> dict[str, Any]:
        """Return the board, the moves and the plan's steps, for the page's script."""
        if self._own:
            return self._own.data()
        level, moves = self._level, self._moves
        left = moves.boxes_left
        summary = [count_of(len(moves), "move"), count_of(moves.pushes, "push")]
        summary += [f"not a win: {count_of(left, 'box')} off target"] if left else []
        shown = next(
            found | {"note": each.note}
            for each in self._candidates()
            if (found := trace_plan(level, each.domain, each.problem, each.plan))
        )
        about = {
            "rows": level.rows(),
            "dead": sorted(dead_squares(level)),
            "moves": lurd.write(moves),
        }
        return about | {"summary": " · ".join(summary)} | shown

    def _candidates(self) -> Iterator[_Candidate]:
        yield from self._plans
        level, moves = self._level, list(self._moves)
        how = "This plan fits no problem that is written here" if self._plans else self._how
        for name in dict.fromkeys([self._domain, "step"]):
            domain = BUILTIN_DOMAINS[name]
            decoder = domain.decoder(level)
            plan = decoder.plan_for(moves)
            if plan is None or (decoder.is_backwards(plan) and self._moves.boxes_left):
                continue
            note = f"{how}, so it is shown in {_describe(domain)}. No planner made these actions."
            yield _Candidate(domain, domain.problem(level, frozenset()), plan, note)


def _describe(domain: Domain) -> str:
    return domain.label if domain.files else f"the {domain.name} domain"


def check_replay_name(file: Path) -> None:
    """Raise `UsageError` unless the file's name says which kind of replay to write."""
    if file.suffix.lower() not in (".html", ".htm", ".gif"):
        raise UsageError(f"{file}: the name of a replay must end in .html or .gif")
