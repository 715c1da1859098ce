"""Reads the problems that `export` writes back as levels."""

import re
from collections.abc import Iterable
from itertools import product

from ..errors import FileError
from ..formats.levels import xsb
from ..formats.levels.entry import LazyLevel
from ..game.level import Cell, Level, check_size, connected
from ..user_pddl.problem_info import Atom, ProblemInfo

_CELL = re.compile(r"r(\d{1,4})c(\d{1,4})")
_DRAWN_ROW = re.compile(r"^; *r\d+(?: (.*))?$", re.MULTILINE)


def is_exported(text: str) -> bool:
    """Return whether a PDDL problem has our own names for its cells and its boxes."""
    return bool(re.search(r"\(box-at r\d+c\d+\)", text))


def read(text: str) -> list[LazyLevel]:
    """Return the one level of a problem. Raises `FileError`.

    The drawing in the opening comment is the level as it was before pruning. The facts decide
    whether it is still true, since the problem may have been edited.
    """
    problem = ProblemInfo.of(text)
    goal = [tuple(map(str, part)) for part in problem.goal.conjuncts()]
    floor = _cells(problem.objects)
    boxes, players = (_cells_of(name, problem.facts) for name in ("box-at", "player-at"))
    targets = _cells_of("box-at", goal) or _cells_of("target", problem.facts)
    for drawn in _drawn_levels(text):
        level = drawn.build()
        pieces = level.boxes & floor, level.targets & floor
        has_floor = connected([level.player], level.floor) <= floor <= level.floor
        # The pull domain starts from the won level, and only step and lean have `player-at`.
        if has_floor and pieces == (boxes, targets) and players == {level.player}:
            return [LazyLevel(problem.name, drawn.build)]
        loose = boxes - level.walls  # to the pack domain, a wall is a box that never moves
        if not players and pieces in ((loose, targets), (targets, loose)):
            return [LazyLevel(problem.name, drawn.build)]
    if len(players) != 1:
        raise FileError("this PDDL problem has no one player-at fact, and no drawing that fits it")
    if not floor >= boxes | targets | players:
        raise FileError("this PDDL problem has a box or the player on a cell that is not declared")
    rows, columns = (max(axis) + 2 for axis in zip(*floor, strict=True))
    check_size(rows, columns)
    walls = frozenset(product(range(rows), range(columns))) - floor
    edited = Level(walls, floor, targets, boxes, min(players))
    return [
        LazyLevel(problem.name, each.build) for each in xsb.read("\n".join(edited.rows()), None)
    ]


def _drawn_levels(text: str) -> list[LazyLevel]:
    """Return the level that is drawn in a problem's opening comment, if there is one."""
    return xsb.read("\n".join(_DRAWN_ROW.findall(text)), None)


def _cells_of(predicate: str, atoms: Iterable[Atom]) -> frozenset[Cell]:
    return _cells(atom[-1] for atom in atoms if atom[:1] == (predicate,))


def _cells(names: Iterable[str]) -> frozenset[Cell]:
    found = filter(None, map(_CELL.fullmatch, names))
    return frozenset((int(each[1]), int(each[2])) for each in found)
