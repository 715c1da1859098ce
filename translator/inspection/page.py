"""A solution as one self-contained web page."""

import html
import json
import os
from pathlib import Path
from string import Template
from typing import Any

from ..analysis.cells import dead_cells
from ..errors import UsageError
from ..formats import lurd
from ..formulations import FORMULATIONS
from ..game.level import Level
from ..game.rules import boxes_left
from ..support.disk import write_whole
from ..support.text import count_of


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Replay:
    """A solution to watch. A notebook shows it inline, and `save` writes a page or a GIF."""

    def __init__(
        self, level: Level, solution: str, *, title: str = "", domain: str = "step"
    ) -> None:
        """`solution` is LURD or action IDs, and the plan is shown in the terms of `domain`."""
        if domain not in FORMULATIONS:
            raise UsageError(f"unknown domain {domain!r}; choose {', '.join(FORMULATIONS)}")
        self._level, self._title, self._formulation = level, title, FORMULATIONS[domain]
        self._moves = lurd.play(level, solution)

    def html(self) -> str:
        pushes = sum(move.is_push for move in self._moves)
        left = boxes_left(self._level, self._moves)
        summary = [count_of(len(self._moves), "move"), count_of(pushes, "push")]
        summary += [f"not a win: {count_of(left, 'box')} off target"] if left else []
        return Template(asset("replay.html")).substitute(
            title=html.escape(self._title or "Sokoban replay"),
            summary=" · ".join(summary),
            domain=self._formulation.name,
            style=asset("page.css") + asset("replay.css"),
            script=asset("replay.js"),
            data=json.dumps(self._data(), separators=(",", ":")),
        )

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
            f'<iframe srcdoc="{html.escape(self.html())}" sandbox="allow-scripts" '
            'title="Sokoban replay" style="width:100%;height:640px;border:0"></iframe>'
        )

    def _data(self) -> dict[str, Any]:
        """Only numbers and names of our own: nothing here can close the script element."""
        level = self._level
        return {
            "shape": level.shape,
            "walls": sorted(level.walls),
            "floor": sorted(level.floor),
            "targets": sorted(level.targets),
            "dead": sorted(dead_cells(level)),
            "boxes": sorted(level.boxes),
            "player": level.player,
            "actions": [int(move.action) for move in self._moves],
            "plan": [
                [step.action, step.moves.start, step.moves.stop, step.adds, step.deletes]
                for step in self._formulation.explain(level, self._moves)
            ],
        }


def check_name(file: Path) -> None:
    if file.suffix.lower() not in (".html", ".htm", ".gif"):
        raise UsageError(f"{file}: the name of a replay must end in .html or .gif")
