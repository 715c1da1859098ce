"""Finds boards in JSON, JSON Lines or Python data: a list of rows, or a string of lines."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

from ...errors import FileError

# Python's own parser is slow, and needs much memory.
_LONGEST_PYTHON = 300_000
_TITLE_KEYS = ("title", "name", "id")
_BOARD_KEYS = ("board", "grid", "level", "levels", "map", "rows")
_START = re.compile(r"""\s*(?:\w+\s*=\s*)?(?=[\[({"'])""")


def boards(text: str) -> list[tuple[str, str]]:
    """Return the title and the text of each value in the data that may be a board."""
    if _is_json_lines(text):
        rows = (_board_fields(row) for _, row in json_lines(text))
        return [board for row in rows for board in _boards_in(row, "")]
    start = _START.match(text)
    try:
        return list(_boards_in(_value(text[start.end() :]), "")) if start else []
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return []


def json_lines(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the object on each line, with the line's number. Raises `FileError`."""
    for number, line in enumerate(re.split(r"\r*\n|\r", text), 1):
        if line.strip():
            if (row := _object(line)) is None:
                raise FileError(f"line {number} is not one whole JSON object")
            yield number, row


def _is_json_lines(text: str) -> bool:
    first, *others = re.split(r"[\r\n]", text.strip(), maxsplit=1)
    return bool(others) and first.startswith("{") and _object(first) is not None


def _object(line: str) -> dict[str, Any] | None:
    try:
        return value if isinstance(value := json.loads(line), dict) else None
    except (ValueError, RecursionError):
        return None


def _board_fields(row: dict[str, Any]) -> dict[str, Any]:
    """Return a row without its other text, such as an answer, which may draw boards too."""
    kept = {key: each for key, each in row.items() if key.lower() in _BOARD_KEYS}
    return kept | {key: row[key] for key in _TITLE_KEYS if key in row} if kept else row


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.literal_eval(text.strip()) if len(text) < _LONGEST_PYTHON else None


def _boards_in(value: Any, title: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str) and re.search(r"[\n|]", value):
        yield title, value
    elif isinstance(value, dict):
        named = next(
            (each for each in map(value.get, _TITLE_KEYS) if type(each) in (str, int)), None
        )
        for key, each in value.items():
            is_field = str(key).lower() in _BOARD_KEYS
            yield from _boards_in(
                each, str(named if named is not None else title if is_field else key)
            )
    elif isinstance(value, list | tuple):
        rows = [row for row in map(_row, value) if row is not None]
        if rows and len(rows) == len(value):
            yield title, "\n".join(rows)
        else:
            yield from (board for each in value for board in _boards_in(each, title))


def _row(value: Any) -> str | None:
    if isinstance(value, list | tuple) and all(isinstance(c, str) and len(c) == 1 for c in value):
        return "".join(value)
    return value.rstrip("\r\n") if isinstance(value, str) and "\n" not in value.rstrip() else None
