"""Lays a PDDL problem out for reading."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..game.level import Cell, Level, cell_name, neighbours
from ..support.stopping import checkpoint

WIDTH = 100
METRIC = "minimize (total-cost)"

Group = tuple[str, Iterable[str]]
"""A comment, and the lines under it."""


def wrap(items: Sequence[str]) -> Iterator[str]:
    per_line = max(1, (WIDTH - 4) // (max(map(len, items), default=0) + 1))
    return (" ".join(items[at : at + per_line]) for at in range(0, len(items), per_line))


def facts(predicate: str, arguments: Iterable[tuple[Cell, ...]]) -> Iterator[str]:
    """Facts in reading order, with a new line for each row of the board."""
    for _, row in groupby(sorted(arguments), key=lambda cells: cells[0][0]):
        checkpoint()
        yield from wrap([f"({predicate} {' '.join(map(cell_name, cells))})" for cells in row])


def marks(predicate: str, cells: Iterable[Cell]) -> Iterator[str]:
    return facts(predicate, zip(cells))


def cell_objects(floor: Iterable[Cell], kind: str = " - cell") -> Iterator[str]:
    for _, row in groupby(sorted(floor), key=lambda cell: cell[0]):
        yield from (line + kind for line in wrap([cell_name(cell) for cell in row]))


def adjacency(floor: frozenset[Cell]) -> Group:
    pairs = ((cell, near) for cell in floor for near in neighbours(cell) if near in floor)
    return "Where the player can step", facts("adjacent", pairs)


def problem(
    level: Level,
    domain: str,
    objects: Iterable[str],
    init: Iterable[Group],
    goal: Iterable[Group],
    metric: str = "",
) -> str:
    lines = [
        *_drawing(level),
        "",
        "(define (problem level)",
        f"  (:domain {domain})",
        "",
        "  (:objects",
        *(f"    {line}" for line in objects),
        "  )",
        "",
        "  (:init",
        *_groups(init),
        "  )",
        "",
        "  (:goal (and",
        *_groups(goal),
        "  ))",
        *([f"  (:metric {metric})"] if metric else []),
        ")",
    ]
    return "\n".join(lines) + "\n"


def _drawing(level: Level) -> Iterator[str]:
    columns = range(level.shape[1])
    if len(columns) > 10:
        yield ";      " + "".join(" " if c % 10 else str(c // 10 % 10) for c in columns).rstrip()
    yield ";    c " + "".join(str(column % 10) for column in columns)
    for number, row in enumerate(level.rows()):
        yield f"; {f'r{number}':>4} {row}".rstrip()
    yield ";"
    yield "; # wall   @ player   $ box   . target   * box on target   + player on target"


def _groups(groups: Iterable[Group]) -> list[str]:
    lines: list[str] = []
    for comment, content in groups:
        if indented := [f"    {line}" for line in content]:
            lines += ["", f"    ; {comment}", *indented]
    return lines[1:]
