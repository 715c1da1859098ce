"""Reads files of answers, as JSON Lines or CSV, and puts each row on a level."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePath
from typing import Any, NamedTuple

from ..errors import FileError, LevelError
from ..formats.levels.entry import Entry
from ..formats.levels.files import parse_level, read_bytes, source_name
from ..formats.levels.literals import json_lines
from ..game.level import Level
from ..support.text import count_of, decode, one_line, with_plain_spacing

MAX_BYTES = 200_000_000


class Row(NamedTuple):
    """One answer, with the board or the number of the level that it is for."""

    source: str
    line: int
    model: str
    answer: str
    board: str | None
    level: int | None


Sheets = dict[str, dict[int, Row]]
"""For each model, its answer to each entry, by the entry's number."""


def read_rows(path: str) -> list[Row]:
    """Return all the rows of a file. Raises `FileError` with the line of one that is no row."""
    source, text = source_name(path), with_plain_spacing(decode(read_bytes(path, MAX_BYTES)))
    try:
        if text.lstrip().startswith("["):
            raise FileError("it is one JSON list; write a line of JSON for each answer")
        fields = json_lines(text) if text.lstrip().startswith("{") else _csv_rows(text)
        rows = [_row(source, line, each) for line, each in fields]
    except FileError as error:
        raise error.with_prefix(f"{source}: ") from None
    if not rows:
        raise FileError(f"{source} holds no answer")
    return rows


def _csv_rows(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    header = text.lstrip().partition("\n")[0]
    csv.field_size_limit(MAX_BYTES)
    table = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=header.count), strict=True)
    names: list[str] = []
    line = 1
    try:
        for cells in table:
            if any(cells[len(names) :]) and names:
                raise FileError(
                    f"line {line} has more cells than the header; put its answer in quotes"
                )
            if any(map(str.strip, cells)) and names:
                yield line, dict.fromkeys(names) | dict(zip(names, cells, strict=False))
            elif any(map(str.strip, cells)):
                names = _header(cells, line)
            line = table.line_num + 1
    except csv.Error as error:
        raise FileError(f"line {line} is not CSV: {error}") from None


def _header(cells: list[str], line: int) -> list[str]:
    if "answer" not in (cell.strip().lower() for cell in cells):
        cause = "is neither a JSON object nor a CSV header with the column answer"
        raise FileError(f"line {line} {cause}: {one_line(', '.join(cells), 80)}")
    return cells


def _row(source: str, line: int, fields: dict[str, Any]) -> Row:
    fields = {name.strip().lower(): value for name, value in fields.items()}
    if "answer" not in fields:
        raise FileError(f"line {line} has no answer, only: {one_line(', '.join(fields))}")
    answer, board, level, model = (
        _text_of(fields.get(name)) for name in ("answer", "board", "level", "model")
    )
    number = re.fullmatch(r"\s*(\d{1,9})(\.0*)?\s*", level)
    if not (board.strip() or number):
        raise FileError(f"line {line} has neither a board nor the number of a level")
    model = one_line(model) or one_line(PurePath(source).stem)
    return Row(
        source,
        line,
        model,
        answer,
        board if board.strip() else None,
        int(number[1]) if number else None,
    )


def _text_of(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def placed(
    rows: Sequence[Row], levels: Sequence[Entry], symbols: str | None, *, is_selection: bool = False
) -> tuple[list[Entry], Sheets]:
    """Return the levels with any further ones that the rows need, and each model's answers.

    So that every row counts, a board that is not among the levels is added, and a level that a
    model answers again is repeated. If the levels are a selection, rows for others are left out.
    """
    entries, sheets = list(levels), defaultdict[str, dict[int, Row]](dict)
    by_number = {entry.number: entry for entry in levels}
    slots = defaultdict[object, list[Entry]](list)
    for entry in levels:
        slots[entry.level_if_valid() or entry.number].append(entry)
    attempts, read = Counter[object](), cache(partial(_level_or_error, symbols=symbols))
    for row in rows:
        if row.board is not None:
            found = read(row.board)
            key: object = found if isinstance(found, Level) else row.board
            own = Entry(row.source, 0, f"line {row.line}", partial(_built, found))
        elif row.level in by_number:
            own = by_number[row.level]
            key = "number", row.level
            slots.setdefault(key, [own])
        elif is_selection:
            continue
        else:
            has = (
                f"there are {count_of(len(levels), 'level')}"
                if levels
                else "no level file is given"
            )
            raise FileError(f"{row.source}: line {row.line} is for level {row.level}, but {has}")
        if is_selection and not slots[key]:
            continue
        while True:
            attempts[row.model, key] += 1
            if attempts[row.model, key] > len(slots[key]):
                slots[key].append(_further(entries, slots[key][0] if slots[key] else own))
            number = slots[key][attempts[row.model, key] - 1].number
            if (
                number not in sheets[row.model]
            ):  # it may have been answered by its board or its number
                break
        sheets[row.model][number] = row
    return entries, dict(sheets)


def _further(entries: list[Entry], like: Entry) -> Entry:
    """Add an entry for a new board, or for a level that is answered again."""
    title = f"level {like.number} again" if like.number else like.title
    entries.append(replace(like, number=entries[-1].number + 1 if entries else 1, title=title))
    return entries[-1]


def _level_or_error(board: str, symbols: str | None) -> Level | LevelError:
    try:
        return parse_level(board, symbols=symbols)
    except LevelError as error:
        return error
    except FileError as error:
        return LevelError(error)


def _built(found: Level | LevelError) -> Level:
    if isinstance(found, LevelError):
        raise found
    return found
