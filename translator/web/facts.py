"""Tells which cells each fact of a problem is about, and what the problem calls each cell."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

from ..formulations.plan_actions import cells_in
from ..game.level import Cell
from ..user_pddl.board.board import Board
from ..user_pddl.board.encoding import CELL, SECOND
from ..user_pddl.problem_info import atom_text

_LITERAL = re.compile(r"(\(\s*not\s*)?\(([^():]*)\)")
_SECTION = re.compile(r"\(\s*:(init|goal)\b(.*?)(?=\(\s*:|\Z)", re.DOTALL)
_PLAYERS_FACTS = re.compile(r"; The player\n(.*?)\n\n", re.DOTALL)
_LINE = re.compile(r"(row|column)(\d+)")


def facts_by_board(problem: str, board: Board, boxes: Mapping[Cell, str]) -> dict[str, Any]:
    """Return the literals of `init` and of `goal` that are about cells, and the cells' names.

    `boxes` has the name of each box, if boxes are objects.
    """
    cells = {name: cell for cell, name in board.cells.items()}
    cells |= {(name,): cell for cell, name in boxes.items()}
    # Two numbers are a cell only where a predicate means one, and not in `(successor n1 n2)`.
    pairs = {p[0]: (p.index(CELL), p.index(SECOND)) for p in board.cell_patterns if SECOND in p}

    def cells_of(words: list[str]) -> list[Cell]:
        names: list[tuple[str, ...]] = [(word,) for word in words[1:]]
        if (places := pairs.get(words[0])) and max(places) < len(words):
            names.append(tuple(words[place] for place in places))
        return [cells[name] for name in names if name in cells]

    names = {f"{row},{column}": " ".join(name) for (row, column), name in board.cells.items()}
    return _literals(problem, cells_of) | {"names": names, "ruler": _ruler(board.cells)}


def facts_by_our_names(problem: str, player: Cell) -> dict[str, Any]:
    """Return the same for a problem that names its cells as we do."""
    # In `pack`, the player's facts name only the cell that stands for the player's part of a room.
    group = _PLAYERS_FACTS.search(problem)
    players = {words for _, words in _LITERAL.findall(group[1])} if group else set()

    def cells_of(words: list[str]) -> list[Cell]:
        named = cells_in(text := " ".join(words))
        return [*named, player] if text in players and player not in named else named

    return _literals(problem, cells_of) | {"names": {}, "ruler": None}


def _literals(problem: str, cells_of: Callable[[list[str]], list[Cell]]) -> dict[str, Any]:
    """Return, by section, each atom that is about cells, whether it is negated, and those cells."""
    found: dict[str, list[tuple[str, bool, list[Cell]]]] = {"init": [], "goal": []}
    for section, text in _SECTION.findall(re.sub(";.*", "", problem).lower()):
        atoms = [(words.split(), bool(no)) for no, words in _LITERAL.findall(text) if words.strip()]
        crossings = _crossings([words for words, _ in atoms])
        for words, is_negated in atoms:
            if cells := cells_of(words) or crossings.get(atom_text(words)):
                found[section].append((atom_text(words), is_negated, cells))
    return found


def _crossings(atoms: Sequence[list[str]]) -> dict[str, list[Cell]]:
    """Return the cells of atoms such as `(player-on row2)`: where one predicate's lines cross."""
    lines: dict[str, dict[str, list[int]]] = defaultdict(lambda: {"row": [], "column": []})
    for words in atoms:
        if len(words) == 2 and (line := _LINE.fullmatch(words[1])):
            lines[words[0]][line[1]].append(int(line[2]))
    found = defaultdict(list)
    for predicate, numbers in lines.items():
        for row, column in product(numbers["row"], numbers["column"]):
            found[f"({predicate} row{row})"].append((row, column))
            found[f"({predicate} column{column})"].append((row, column))
    return found


def _ruler(names: Mapping[Cell, tuple[str, ...]]) -> list[dict[int, str]] | None:
    """Return the object for each row and for each column, if cells are pairs of coordinates."""
    if any(len(name) != 2 for name in names.values()) or not names:
        return None
    for order in ((0, 1), (1, 0)):
        labels = [{cell[a]: name[at] for cell, name in names.items()} for a, at in enumerate(order)]
        if all(
            (labels[0][r], labels[1][c]) == (n[order[0]], n[order[1]])
            for (r, c), n in names.items()
        ):
            return labels
    return None
