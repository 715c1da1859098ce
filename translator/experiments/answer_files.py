"""Reads files of answers, as JSON Lines or CSV, and puts each row on a level."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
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
    level_number = int(number[1]) if number else None
    return Row(source, line, model, answer, board if board.strip() else None, level_number)


def _text_of(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def placed(
    rows: Sequence[Row], levels: Sequence[Entry], symbols: str | None, *, is_selection: bool = False
) -> tuple[list[Entry], Sheets]:
    """Return the levels with any further ones that the rows need, and each model's answers.

    So that every row counts, a board that is not among the levels is added, and a level that a
    model answers again is repeated. If the levels are a selection, rows for others are left out.
    """
    table, read = _Placement(levels), cache(partial(_level_or_error, symbols=symbols))
    for row in rows:
        if row.board is not None:
            found = read(row.board)
            board: Hashable = found if isinstance(found, Level) else row.board
            if table.entries_of[board] or not is_selection:
                table.put(
                    row, board, Entry(row.source, 0, f"line {row.line}", partial(_built, found))
                )
        elif row.level in table.numbered:
            table.put(row, *table.numbered[row.level])
        elif not is_selection:
            has = f"there are {count_of(len(levels), 'level')}" if levels else "no levels are given"
            raise FileError(f"{row.source}: line {row.line} is for level {row.level}, but {has}")
    return table.entries, dict(table.sheets)


class _Placement:
    """The entries so far, and each model's answers to them."""

    def __init__(self, levels: Sequence[Entry]) -> None:
        self.entries, self.sheets = list(levels), defaultdict[str, dict[int, Row]](dict)
        self.numbered = {e.number: (e.level_if_valid() or e.number, e) for e in levels}
        self.entries_of = defaultdict[Hashable, list[Entry]](list)
        for board, entry in self.numbered.values():
            self.entries_of[board].append(entry)
        self._passed = Counter[Hashable]()

    def put(self, row: Row, board: Hashable, entry: Entry) -> None:
        """Give a row its entry, or else the next one of that board that the model has not had."""
        sheet, same = self.sheets[row.model], self.entries_of[board]
        while not entry.number or entry.number in sheet:
            if (at := self._passed[row.model, board]) == len(same):
                title = f"level {same[0].number} again" if same else entry.title
                number = self.entries[-1].number + 1 if self.entries else 1
                same.append(replace(entry, number=number, title=title))
                self.entries.append(same[-1])
            entry, self._passed[row.model, board] = same[at], at + 1
        sheet[entry.number] = row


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
