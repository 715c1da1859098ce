"""Writes the text of a PDDL problem, laid out and commented for reading."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..game.drawing import with_rulers
from ..game.level import Cell, Level, cell_name, neighbours
from ..game.pushes import Push
from ..pddl.domain_info import DomainInfo
from ..support.stopping import checkpoint

METRIC = "minimize (total-cost)"
_WIDTH = 100

Group = tuple[str, Iterable[str]]
"""A comment, and the lines of PDDL under it. A group without lines is left out."""
LEGEND = "# wall   @ player   $ box   . target   * box on target   + player on target"
ZERO_COST: Group = "The cost of a plan starts at 0", ["(= (total-cost) 0)"]


def problem(
    level: Level,
    domain: DomainInfo,
    objects: Iterable[str],
    init: Sequence[Group],
    goal: Iterable[Group],
) -> str:
    """Return a whole problem under a drawing of the level, with a metric if it counts costs."""
    metric = [f"  (:metric {METRIC})"] if ZERO_COST in init else []
    sections = [
        [drawing(level)],
        ["(define (problem level)", f"  (:domain {domain.name})"],
        ["  (:objects", *(f"    {line}" for line in objects), "  )"],
        ["  (:init", *_commented(init), "  )"],
        ["  (:goal (and", *_commented(goal), "  ))", *metric, ")"],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def drawing(level: Level) -> str:
    """Return the comment that draws a level at the top of its problem."""
    return "\n".join(f"; {line}".rstrip() for line in (*with_rulers(level.rows(), 4), "", LEGEND))


def atom(name: str, *arguments: Cell | str) -> str:
    """Return an atom or an action. Each argument is a cell, or the name of another object."""
    names = (each if isinstance(each, str) else cell_name(each) for each in arguments)
    return f"({' '.join([name, *names])})"


def atoms(predicate: str, rows: Iterable[Sequence[Cell | str]]) -> Iterator[str]:
    """Yield lines with an atom for each row of arguments, in the order given."""
    return _wrap([atom(predicate, *row) for row in rows])


def negated_atoms(predicate: str, rows: Iterable[Sequence[Cell | str]]) -> Iterator[str]:
    """Yield lines with a negated atom for each row of arguments, in the order given."""
    return _wrap([f"(not {atom(predicate, *row)})" for row in rows])


def facts(predicate: str, rows: Iterable[tuple[Cell, ...]]) -> Iterator[str]:
    """Yield facts about cells in reading order, on a new line for each row of the board."""
    for _, in_row in groupby(sorted(rows), key=lambda cells: cells[0][0]):
        checkpoint()
        yield from _wrap([f"({predicate} {' '.join(map(cell_name, cells))})" for cells in in_row])


def cell_facts(predicate: str, cells: Iterable[Cell]) -> Iterator[str]:
    """Yield the facts of a predicate that takes one cell."""
    return facts(predicate, zip(cells))


def objects(names: Sequence[str], type_name: str) -> Iterator[str]:
    """Yield the lines that declare objects of one type."""
    return (line if type_name == "object" else f"{line} - {type_name}" for line in _wrap(names))


def cell_objects(cells: Iterable[Cell], type_name: str = "cell") -> Iterator[str]:
    """Yield the lines that declare cells, with a new line for each row of the board."""
    for _, row in groupby(sorted(cells), key=lambda cell: cell[0]):
        yield from objects([cell_name(cell) for cell in row], type_name)


def row_and_column(cell: Cell) -> tuple[str, str]:
    """Return the names of the two `line` objects that cross at a cell."""
    return f"row{cell[0]}", f"column{cell[1]}"


def rows_and_columns(cells: Iterable[Cell]) -> list[str]:
    """Return the names of all the `line` objects that run through the cells."""
    rows, columns = (sorted(set(axis)) for axis in zip(*cells, strict=True))
    return [f"row{row}" for row in rows] + [f"column{column}" for column in columns]


def adjacency(floor: frozenset[Cell]) -> Group:
    """Return the `adjacent` facts of a floor."""
    pairs = ((cell, near) for cell in floor for near in neighbours(cell) if near in floor)
    return "Where the player can step", facts("adjacent", pairs)


def can_push(pushes: Iterable[Push]) -> Group:
    """Return the `can-push` facts of these pushes."""
    return "Pushes: player, box, where the box goes", facts("can-push", pushes)


def _wrap(items: Sequence[str]) -> Iterator[str]:
    per_line = max(1, (_WIDTH - 4) // (max(map(len, items), default=0) + 1))
    return (" ".join(items[at : at + per_line]) for at in range(0, len(items), per_line))


def _commented(groups: Iterable[Group]) -> list[str]:
    lines: list[str] = []
    for comment, content in groups:
        if indented := [f"    {line}" for line in content]:
            lines += ["", f"    ; {comment}", *indented]
    return lines[1:]
