"""Tells the rows of boards from the other lines of a text file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..errors import FileError, LevelError
from ..game.level import MAX_SIDE
from . import runlength
from .board import SYMBOLS
from .entry import at_line

MAX_EXPANDED_LINE = 2 * MAX_SIDE * MAX_SIDE
MAX_EXPANDED_FILE = 20_000_000

_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|$)")
_PLAIN = re.compile(r"[-#@+$*._ \t]*")
_LETTERED = re.compile(r"[-#@+$*._ \tpPbB]*")
_CODED = re.compile(r"[-#@+$*._ pPbB0-9|()]*")
_NOT_IN_A_ROW = str.maketrans("", "", SYMBOLS + "\t")
_COMMENT_END = re.compile(r"^[ \t]*comment[-_ ]?end\b", re.IGNORECASE | re.MULTILINE)


@dataclass(slots=True)
class Block:
    """Rows on consecutive lines, with the other lines that came before them."""

    notes: list[tuple[int, str]] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    error: LevelError | None = None


def blocks(text: str) -> Iterator[Block]:
    """The last block has no rows: it holds the notes that follow the last board."""
    block, expanded = Block(), 0
    for number, line in _lines_outside_comments(text):
        error = None
        try:
            rows = _rows_in(line, inside_board=bool(block.rows))
        except LevelError as cause:
            rows, error = [line], at_line(number, cause)
        if not rows:
            if block.rows:
                yield block
                block = Block()
            block.notes.append((number, line))
            continue
        # A line of several rows with a player in them is a whole board.
        is_whole = (len(rows) > 2 or "|" in rows[0]) and re.search("[@+pP]", line)
        if is_whole and block.rows and re.search("[@+pP]", "".join(block.rows)):
            yield block
            block = Block()
        block.rows += rows
        block.lines += [number] * len(rows)
        block.error = block.error or error
        expanded += sum(map(len, rows)) + 10 * (len(rows) - 1)
        if expanded > MAX_EXPANDED_FILE:
            raise FileError(f"line {number}: the boards expand past {MAX_EXPANDED_FILE:,} symbols")
    if block.rows:
        yield block
        block = Block()
    yield block


def _lines_outside_comments(text: str) -> Iterator[tuple[int, str]]:
    """A .sok comment, from `Comment:` to `Comment-End:`, may hold anything, even a diagram."""
    last_end = max((match.start() for match in _COMMENT_END.finditer(text)), default=-1)
    in_comment = False
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[1].replace("\N{NO-BREAK SPACE}", " ").rstrip()
        if in_comment:
            in_comment = not _COMMENT_END.match(line)
        elif match.start() < last_end and line.strip().lower() == "comment:":
            in_comment = _closes_before_next_title(text, match.end())
            yield number, line
        else:
            yield number, line


def _closes_before_next_title(text: str, position: int) -> bool:
    """An empty `Comment:` with no end of its own must not swallow the levels after it."""
    following = re.compile(r"(?im)^[ \t]*(?:(comment[-_ ]?end)\b|comment:|title:)")
    match = following.search(text, position)
    return bool(match and match[1])


def _rows_in(line: str, *, inside_board: bool) -> list[str]:
    if _PLAIN.fullmatch(line):
        return [line] if "#" in line or "@" in line or "$" in line else []
    if "#" not in line:
        return []
    core = line.strip(" \t-_")
    walled = core[0] in "#*B" and core[-1] in "#*B" and core.count("#") > 1
    has_piece = "@" in line or "$" in line
    if _LETTERED.fullmatch(line):
        return [line] if walled or has_piece or (inside_board and core[-1] == "#") else []
    if _CODED.fullmatch(line.strip()):
        return _coded_rows(line.strip(), has_piece=has_piece)
    # A row with a slip in it stays in its board, to be reported there.
    strays = len(line.translate(_NOT_IN_A_ROW))
    is_slip = strays <= 2 and (walled or has_piece) and core[0] != ";"
    is_annotated = inside_board and re.match(r"#[-#+*._ ]*[@$][-#@+$*._ ]*#", core)
    return [line] if is_slip or is_annotated else []


def _coded_rows(line: str, *, has_piece: bool) -> list[str]:
    """Titles such as `#1` and `# 2.` are made of the same characters as run-length rows."""
    try:
        rows = runlength.expand(line, MAX_EXPANDED_LINE).rstrip("|").split("|")
    except LevelError as error:
        if has_piece or type(error) is not LevelError:
            raise
        return []
    ends_in_wall = rows[-1].rstrip(" -_")[-1:] in ("#", "*", "B")
    return rows if has_piece or ends_in_wall else []
