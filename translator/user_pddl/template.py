"""A user's domain in which an action is one move, with a Jinja template for its problems."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Any

from ..errors import FileError, PddlError
from ..formulations.domain import Text
from ..formulations.pddl_writer import METRIC, drawing
from ..game.level import Cell, Level, cell_name
from ..game.rules import Action
from ..pddl import parser
from ..planner import translator_calls
from ..support.vendor import JINJA_PACKAGES
from .domain import UserDomain
from .interpreter import Atoms
from .simulation import PlayerAtoms, position_rank

_RENDER = "user_pddl.render_template:render"
_NOWHERE = "r9999c9999"


@dataclass(frozen=True)
class Template:
    """The text of a problem template, and the means to render it."""

    text: str
    source: str = field(compare=False)
    """The file's name, for messages."""

    def render(self, variables: dict[str, Any]) -> str:
        """Fill the template in. Raises `PddlError` with the file and the line."""
        arguments = self.text, variables
        try:
            problem = translator_calls.call(_RENDER, arguments, JINJA_PACKAGES)
        except PddlError as error:
            comma = "," if str(error).startswith("line ") else ":"
            raise PddlError(f"{self.source}{comma} {error}") from None
        return str(problem)


@dataclass(frozen=True)
class TemplateDomain(UserDomain):
    """A user's domain, with the template that writes its problems."""

    template: Template

    @property
    def files(self) -> dict[str, Text]:
        """The domain and its template."""
        return super().files | {"problem_template": Text(self.template.text, self.template.source)}

    def problem(self, level: Level, *_: object, **__: object) -> str:
        """Render the template under the level's drawing. No pruning applies."""
        problem = parser.standardised(self.rendered(level))[0]
        return f"{drawing(level)}\n\n{_with_metric(problem) if self.info.has_costs else problem}"

    def rendered(self, level: Level) -> str:
        """Return just what the template writes for a level."""
        return self.template.render(variables_of(level, self.info.name))

    def player_atoms(self, level: Level) -> PlayerAtoms | None:
        """Find the player's atoms, by rendering the template with the player on and off a cell."""
        variables = variables_of(level, self.info.name)

        def atoms_with(player: str, box: str = _NOWHERE) -> Atoms:
            text = self.template.render(
                variables | {"player": player, "boxes": [box] * len(level.boxes)}
            )
            atoms = (tuple(each.split()) for each in re.findall(r"\(([^()]+)\)", text.lower()))
            return frozenset(atom for atom in atoms if atom and atom[0] in self.info.fluents)

        try:
            empty, start = atoms_with(_NOWHERE), cell_name(level.player)
            only_the_players = atoms_with(start) - empty - atoms_with(_NOWHERE, box=start)
        except PddlError:
            return None  # the template cannot do without a player on the floor
        if not only_the_players:
            return None
        predicates = {atom[0] for atom in only_the_players}
        rank = max(position_rank(self.info, name) for name in predicates)
        predicates = {name for name in predicates if position_rank(self.info, name) == rank}
        return lambda cell: frozenset(
            a for a in atoms_with(cell_name(cell)) - empty if a[0] in predicates
        )

    def problem_error(self, cause: str, token: str | None, problem: str) -> PddlError:
        """Return the error with the line of the template that has the token."""
        source = self.template.source
        try:
            parser.parse(problem.partition("\n\n")[2])  # the drawing is not the template's
        except FileError as error:
            return PddlError(f"{source}: in the problem that it writes, {error}")
        for number, line in enumerate(re.sub(";.*", "", self.template.text).split("\n"), 1):
            if token in re.findall(r"[^\s()]+", line.lower()):
                return PddlError(f"{source}, line {number}: {cause}")
        return PddlError(f"{source}: {cause}")


@lru_cache(maxsize=1)
def variables_of(level: Level, domain: str) -> dict[str, Any]:
    """Return what a template is told about a level."""
    square = product(range(max(level.shape)), repeat=2)
    return {
        "cells": [cell_name(cell) for cell in sorted(level.floor)],
        "boxes": [cell_name(cell) for cell in sorted(level.boxes)],
        "targets": [cell_name(cell) for cell in sorted(level.targets)],
        "own_targets": [cell_name(cell) for _, cell in sorted(own_targets(level).items())],
        "player": cell_name(level.player),
        "steps": [
            (cell_name(cell), cell_name(way.ahead_of(cell)), way.name.lower())
            for cell in sorted(level.floor)
            for way in Action
            if way.ahead_of(cell) in level.floor
        ],
        "walls": [cell_name(c) for c in product(*map(range, level.shape)) if c not in level.floor],
        "square_walls": [cell_name(cell) for cell in square if cell not in level.floor],
        "rows": list(range(level.shape[0])),
        "columns": list(range(level.shape[1])),
        "domain": domain,
    }


def own_targets(level: Level) -> dict[Cell, Cell]:
    """Give each box a target: the one that it stands on, or else the next in reading order."""
    home = level.boxes & level.targets
    pairs = zip(sorted(level.boxes - home), sorted(level.targets - home), strict=True)
    return {cell: cell for cell in home} | dict(pairs)


def _with_metric(problem: str) -> str:
    """Add a metric if the problem has none, since a planner would then ignore action costs."""
    code = re.sub(r";.*", lambda comment: " " * len(comment[0]), problem).lower()
    init, end = re.search(r"\(\s*:init\b", code), code.rfind(")")
    if not init or end < init.end():
        return problem
    zero = "" if re.search(r"=\s*\(\s*total-cost", code) else " (= (total-cost) 0)"
    metric = "" if ":metric" in code else f"\n  (:metric {METRIC})"
    return problem[: init.end()] + zero + problem[init.end() : end] + metric + problem[end:]
