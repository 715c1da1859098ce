"""Tells the rows of boards from the other lines of a text file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...errors import FileError, LevelError
from ...game.level import MAX_SIDE
from ...support.stopping import checkpoint
from .. import run_length
from .board import SYMBOLS
from .entry import error_at_line

MAX_EXPANDED_LINE = 2 * MAX_SIDE * MAX_SIDE
MAX_EXPANDED_FILE = 20_000_000

_PLAIN = re.compile(r"[-#@+$*._ \t]*")
_LETTERED = re.compile(r"[-#@+$*._ \tpPbB]*")
_CODED = re.compile(r"[-#@+$*._ pPbB0-9|()]*")
_NOT_IN_A_ROW = str.maketrans("", "", SYMBOLS + "\t")


@dataclass(slots=True)
class RowGroup:
    """Rows of a board that stand on consecutive lines."""

    rows: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """For each row, the number of its line, counted from 1."""
    error: LevelError | None = None

    def has(self, symbols: str) -> bool:
        """Return whether any of these symbols is in the rows."""
        text = "".join(self.rows)
        return any(symbol in text for symbol in symbols)


def row_groups(lines: Sequence[str]) -> Iterator[RowGroup]:
    """Yield each run of lines that are rows of a board, with run-length codes expanded."""
    group, expanded = RowGroup(), 0
    for number, line in enumerate(lines, 1):
        if not (line or group.rows):
            continue
        checkpoint()
        is_too_tall = len(group.rows) > MAX_SIDE and "|" not in line  # and so not worth reading
        if "#" in line and (is_too_tall or _PLAIN.fullmatch(line)):
            group.rows.append(line)
            group.lines.append(number)
            continue
        error = None
        try:
            rows = _rows_in(line, inside_board=bool(group.rows))
        except LevelError as cause:
            rows, error = [line], error_at_line(number, cause)
        # A line of several rows with a player in them is a whole board.
        is_whole = rows and (len(rows) > 2 or "|" in rows[0]) and re.search("[@+pP]", line)
        if group.rows and (not rows or (is_whole and group.has("@+pP"))):
            yield group
            group = RowGroup()
        group.rows += rows
        group.lines += [number] * len(rows)
        group.error = group.error or error
        expanded += sum(map(len, rows)) + 10 * len(rows[1:])
        if expanded > MAX_EXPANDED_FILE:
            raise FileError(f"line {number}: the boards expand past {MAX_EXPANDED_FILE:,} symbols")
    if group.rows:
        yield group


def _rows_in(line: str, *, inside_board: bool) -> list[str]:
    if _PLAIN.fullmatch(line):
        is_ruler = len(set(line.strip())) == 1 < len(line.strip())  # as of stars that are boxes
        return [line] if "#" in line or (("@" in line or "$" in line) and not is_ruler) else []
    if "#" not in line:
        return []
    core = line.strip(" \t-_")
    walled = core[0] in "#*B" and core[-1] in "#*B" and core.count("#") > 1
    has_piece = "@" in line or "$" in line
    if _LETTERED.fullmatch(line):
        return [line] if walled or has_piece or (inside_board and core[-1] == "#") else []
    if _CODED.fullmatch(line.strip()):
        return _coded_rows(line.strip(), has_piece=has_piece)
    # A row with a typing error stays in its board, to be reported there.
    strays = len(line.translate(_NOT_IN_A_ROW))
    is_mistyped = strays <= 2 and (walled or has_piece) and core[0] != ";"
    is_annotated = inside_board and re.match(r"#[-#+*._ ]*[@$][-#@+$*._ ]*#", core)
    return [line] if is_mistyped or is_annotated else []


def _coded_rows(line: str, *, has_piece: bool) -> list[str]:
    """Expand a run-length line, unless it is a title such as `#1`, which looks the same."""
    try:
        rows = run_length.expand(line, MAX_EXPANDED_LINE).rstrip("|").split("|")
    except LevelError as error:
        if has_piece or type(error) is not LevelError:
            raise
        return []
    ends_in_wall = rows[-1].rstrip(" -_")[-1:] in ("#", "*", "B")
    return rows if has_piece or ends_in_wall else []
