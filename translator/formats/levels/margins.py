"""Removes what stands beside a board's rows: row numbers, quotation marks or a frame.

A row runs from its first wall, or box on a target, to its last. What stands outside that is margin
if it is alike on each row, apart from a number or a letter that counts up or down.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ..lines import IGNORED_LINE

_LONGEST_LINE, _FEWEST_ROWS, _MOST_ROWS = 1000, 3, 5000
_ANY_MARGIN = re.compile(r"(?m)^[ \t_-]*[^-#*\s_][^#\n]*#[^#\n]*#|##[ \t]*[^-#@$*+._\spPbB]")
_ROW = re.compile(r"([^#*]*[^-#*\s_])?([-\s_]*[#*](?:.*[#*])?[-\s_]*)([^#*]*)")
_EMPTY_ROW = re.compile(r"([^#*]*[^-#*\s_])(\s*[-_][-\s_]*)([^#*\w]*)")
_PUNCTUATION = r"\s\[\]{}(),"
_RUN_LENGTHS = re.compile(r"[-#@+$*._ pPbB0-9|()]*")
_RULER = "abcdefghijklmnopqrstuvwxyz " + "0123456789" * 14 + " " + "".join(map(str, range(130)))


class Ambiguity(NamedTuple):
    """A line with two readings. It holds the name of each, and the text of the second."""

    usual_name: str
    other_name: str
    other: str


class _Row(NamedTuple):
    left: str
    board: str
    right: str


def remove(lines: list[str], *, from_comments: bool) -> dict[int, Ambiguity]:
    """Remove the margins from the lines in place, and return the ambiguous lines by index."""
    ambiguities: dict[int, Ambiguity] = {}
    if not _ANY_MARGIN.search("\n".join(lines)):
        return ambiguities
    parsed = {line: _parsed(line) for line in set(lines)}
    shapes = {line: _shape(row) for line, row in parsed.items()}
    runs = groupby(range(len(lines)), lambda at: shapes[lines[at]])
    for shape, run in [(shape, list(group)) for shape, group in runs]:
        rows = [row for at in run[:_MOST_ROWS] if (row := parsed.get(lines[at]))]
        is_comment = shape and shape.startswith((";", IGNORED_LINE))
        if len(rows) < len(run) or not _is_board(rows) or (is_comment and not from_comments):
            continue
        readings = _readings(rows)
        (usual_name, usual), *others = readings.items()
        if usual != lines[run[0] : run[-1] + 1]:
            _blank_rulers(lines, run[0] - 1, -1)
            _blank_rulers(lines, run[-1] + 1, 1)
        lines[run[0] : run[-1] + 1] = usual
        for name, other in others:
            ambiguities |= {
                at: Ambiguity(usual_name, name, row) for at, row in zip(run, other, strict=True)
            }
    return ambiguities


def _parsed(line: str) -> _Row | None:
    if not line or len(line) > _LONGEST_LINE:
        return None
    match = _ROW.fullmatch(line) or _EMPTY_ROW.fullmatch(line)
    return _Row(match[1] or "", match[2], match[3]) if match and "|" not in match[2] else None


def _shape(row: _Row | None) -> str | None:
    """Return the pattern of a row's left margin. A bare number has none: it may be a run length."""
    if not row:
        return None
    shape = re.sub(r"\b[^\W\d]\b", "a", re.sub(r"\d+", "0", row.left))
    shape = re.sub(f"[{_PUNCTUATION}]", "", shape)
    return "" if shape == "0" else shape


def _is_board(rows: Sequence[_Row]) -> bool:
    text = "\n".join(row.board for row in rows)
    return len(rows) >= _FEWEST_ROWS and "##" in text and bool(re.search("[@+$pPb]", text))


def _readings(rows: Sequence[_Row]) -> dict[str, list[str]]:
    """Return one or two ways to read the rows, each under a name for messages."""
    lefts, boards, rights = (list(parts) for parts in zip(*rows, strict=True))
    if not _is_margin(rights):
        boards = [board + right for board, right in zip(boards, rights, strict=True)]
    whole = [left + board for left, board in zip(lefts, boards, strict=True)]
    in_columns = [" " * len(left) + board for left, board in zip(lefts, boards, strict=True)]
    is_counted = _is_margin(lefts) and len({left.strip() for left in lefts}) > 1
    is_coded = all(map(_RUN_LENGTHS.fullmatch, whole)) and re.search(r"\d", "".join(lefts))
    if is_coded and (not is_counted or re.search(r"\d", "".join(boards))):
        return {"with run lengths": whole, "with row numbers": in_columns}
    if not _is_margin([re.sub(r"\d+", "0", left) for left in lefts]):
        return {"": whole}
    # After row 9, the numbers may push the board to the right, or they may not.
    ways = {"with the board straight after each number": boards, "in columns": in_columns}
    straight = {name: way for name, way in ways.items() if _has_one_edge(lefts, way)}
    return dict(list(straight.items())[:1]) or ways


def _is_margin(parts: Sequence[str]) -> bool:
    words = [re.findall(rf"\d+|[^{_PUNCTUATION}]", part) for part in parts]
    is_alike = len(set(map(len, words))) == 1 and any(parts)
    return is_alike and all(_is_fixed_or_counts(column) for column in zip(*words, strict=True))


def _is_fixed_or_counts(words: Sequence[str]) -> bool:
    values = [int(word[:9]) if word.isdecimal() else ord(word) for word in words]
    steps = {after - before for before, after in pairwise(values)}
    return steps in ({0}, {1}, {-1}) or steps == {1, -9}  # or just the last digit


def _has_one_edge(lefts: Sequence[str], rows: Sequence[str]) -> bool:
    edges: dict[int, int] = {}
    for left, row in zip(lefts, rows, strict=True):
        indent = len(row) - len(row.lstrip())
        edges[len(left)] = min(indent, edges.get(len(left), indent))
    return len(set(edges.values())) == 1


def _blank_rulers(lines: list[str], at: int, step: int) -> None:
    """Hide column numbers and a frame's edge, so that they are not taken for a title."""
    while 0 <= at < len(lines) and lines[at] and "#" not in lines[at]:
        marks = re.sub(r"[\W_]|c(?=\W*\d)", "", lines[at].lower())
        if marks and (len(marks) < 4 or marks not in _RULER):
            return
        lines[at], at = IGNORED_LINE, at + step
