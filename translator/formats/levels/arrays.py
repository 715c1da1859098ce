"""Reads observations from files: .npy, JSON, and what `print(obs)` or `repr(obs)` shows."""

import io
import re
from functools import partial
from typing import Any

from ...errors import Advice, FileError, LevelError, LevelTooLargeError
from ...game.level import Level, check_size
from .. import observation
from .board import read_board
from .entry import LazyLevel, error_at_line
from .symbols import Symbols

NPY_MAGIC = b"\x93NUMPY"

# A number in the first or the second cell, so that a bad first cell gets its own error.
_GRID_START = re.compile(r"""\[\s*\[\s*(?=-?\d|[^\s\[\]]{1,12}[,\s]\s*"?\d[.",\s])""")
_GRID_END = re.compile(r"\][\s,]*\]")
_ROW = re.compile(r"\[([^\[\]]*)(?:\]|$)")


def holds_array(text: str) -> bool:
    """Return whether the text has a grid of numbers in brackets."""
    return bool(_GRID_START.search(text))


def read_text(text: str, symbols: Symbols | None) -> list[LazyLevel]:
    """Return a level for each grid of numbers in the text."""
    levels, position, line = [], 0, 1
    while start := _GRID_START.search(text, position):
        line += text.count("\n", position, start.start())
        end = _GRID_END.search(text, start.start())
        if not end:
            raise FileError(f"line {line}: the array that starts here has no closing ']]'")
        grid = text[start.start() + 1 : end.start()]
        levels.append(LazyLevel("", partial(_read_grid, grid, line, symbols)))
        line += text.count("\n", start.start(), end.end())
        position = end.end()
    return levels


def read_npy(data: bytes, symbols: Symbols | None) -> list[LazyLevel]:
    """Return the levels of a .npy file, which holds one observation or a stack of them."""
    import numpy as np

    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # noqa: BLE001 - a damaged header raises errors of many kinds
        raise FileError(f"not a readable .npy array of numbers: {error}") from None
    if not array.size:
        return []
    grids = array if array.ndim == 3 else [array]
    return [LazyLevel("", partial(_level, grid, symbols)) for grid in grids]


def _read_grid(text: str, line: int, symbols: Symbols | None) -> Level:
    if "..." in text:
        raise error_at_line(line, "numpy shortened the array with '...'; save it with numpy.save")
    rows = [[_number(word) for word in row.replace(",", " ").split()] for row in _ROW.findall(text)]
    try:
        return _level(rows, symbols)
    except LevelError as error:
        raise error_at_line(line, error) from None


def _number(word: str) -> float | str:
    try:
        number = float(word)
    except ValueError:
        return word
    return int(number) if number.is_integer() else number


def _level(grid: Any, symbols: Symbols | None) -> Level:
    if not symbols:
        try:
            return observation.read(grid).level()
        except LevelTooLargeError:
            raise
        except LevelError as error:
            raise type(error)(error, advice=Advice.SYMBOLS) from None
    rows = observation.rectangle(observation.as_lists(grid))
    check_size(len(rows), len(rows[0]))
    board = "\n".join("".join(map(symbols.cell, row)) for row in rows)
    return read_board(board, range(1, len(rows) + 1))
