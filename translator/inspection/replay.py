"""A solution to watch, beside the plan that it came from."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from ..analysis.cells import dead_cells
from ..errors import UsageError
from ..formats import lurd
from ..formulations import FORMULATIONS
from ..formulations.domain import Domain
from ..game.level import Level
from ..game.rules import boxes_left
from ..solving.result import Result
from ..support.disk import write_whole
from ..support.text import count_of
from . import page
from .trace import traced

_NO_RULES: frozenset[Any] = frozenset()


class Planned(NamedTuple):
    """A plan, and a problem that it may be for."""

    domain: Domain
    problem: str
    plan: Sequence[str]
    note: str


class Replay:
    """A notebook shows it inline, and `save` writes a page or a GIF."""

    def __init__(
        self, level: Level, solution: str | Result, *, title: str = "", domain: str = "step"
    ) -> None:
        """A `Result` shows its own plan. LURD or action IDs are written as actions of `domain`."""
        if domain not in FORMULATIONS:
            raise UsageError(f"unknown domain {domain!r}; choose {', '.join(FORMULATIONS)}")
        self._level, self._title, self._domain = level, title, domain
        self._how = "This solution was given as moves"
        self.plans: list[Planned] = []
        """The first of these that fits its problem is shown."""
        if not isinstance(solution, str):
            self._how = "This solution was pieced together from several plans"
            if (origin := solution.origin) and origin.plan:
                note = f"The plan as the planner made it, in {name_of(origin.domain)}."
                self.plans = [Planned(origin.domain, origin.problem, origin.plan, note)]
            if solution.solution is None:
                raise UsageError(f"there is nothing to replay: the result is {solution.status}")
            solution = solution.solution
        self._moves = lurd.play(level, solution)

    def html(self) -> str:
        title = self._title or "Sokoban replay"
        body = f'<header><h1>{escape(title)}</h1></header>\n<main id="replay"></main>'
        return page.document(title, body, ["replay.css"], "replay-page.js", self.data())

    def save(self, path: str | os.PathLike[str]) -> None:
        """The name must end in .html or .gif."""
        file = Path(path)
        check_name(file)
        if file.suffix.lower() == ".gif":
            from .image import gif

            write_whole(file, gif(self._level, self._moves))
        else:
            write_whole(file, self.html())

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and keys apart from the notebook's.
        return (
            f'<iframe srcdoc="{escape(self.html())}" sandbox="allow-scripts" '
            'title="Sokoban replay" style="width:100%;height:680px;border:0"></iframe>'
        )

    def data(self) -> dict[str, Any]:
        """What the replay's script is given."""
        level, moves = self._level, self._moves
        left = boxes_left(level, moves)
        summary = [count_of(len(moves), "move"), count_of(sum(m.is_push for m in moves), "push")]
        summary += [f"not a win: {count_of(left, 'box')} off target"] if left else []
        shown = next(
            found | {"note": each.note}
            for each in self._candidates()
            if (found := traced(level, each.domain, each.problem, each.plan))
        )
        about = {
            "rows": level.rows(),
            "dead": sorted(dead_cells(level)),
            "moves": lurd.write(moves),
        }
        return about | {"summary": " · ".join(summary)} | shown

    def _candidates(self) -> Iterator[Planned]:
        yield from self.plans
        level, moves = self._level, self._moves
        how = "This plan fits no problem that is written here" if self.plans else self._how
        for name in dict.fromkeys([self._domain, "step"]):
            domain, plan = Domain.shipped(name), FORMULATIONS[name].plan_for(moves)
            if plan is None or (FORMULATIONS[name].is_backwards(plan) and boxes_left(level, moves)):
                continue
            if domain.is_by_moves:  # the facts are the same, and a large board is slow to ground
                used = {cell for move in moves for cell in (move.after.player, *move.after.boxes)}
                level = replace(level, floor=level.boxes.union(level.targets, used, [level.player]))
            note = f"{how}, so it is shown in {name_of(domain)}. No planner made these actions."
            yield Planned(domain, domain.problem(level, _NO_RULES), plan, note)


def name_of(domain: Domain) -> str:
    is_shipped = not domain.is_edited
    return f"the {domain.formulation.name} domain" if is_shipped else Path(domain.source).name


def check_name(file: Path) -> None:
    if file.suffix.lower() not in (".html", ".htm", ".gif"):
        raise UsageError(f"{file}: the name of a replay must end in .html or .gif")
