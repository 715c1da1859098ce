"""SLC collections: XML with a <Level> for each board and an <L> for each row."""

from functools import partial
from xml.parsers import expat

from ..errors import FileError
from ..support.text import one_line
from .board import read_board
from .entry import Unread, at_line, broken


class _Reader:
    def __init__(self) -> None:
        self.levels: list[Unread] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._open
        self.parser.EndElementHandler = self._close
        self.parser.CharacterDataHandler = lambda text: self._text.append(text)
        self.parser.EntityDeclHandler = self._refuse_entity
        self._title = ""
        self._text: list[str] = []
        self._rows: list[str] = []
        self._lines: list[int] = []

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        self._text = []
        if tag.lower() == "level":
            self._title = one_line(attributes.get("Id") or attributes.get("id") or "")
            self._rows, self._lines = [], []

    def _close(self, tag: str) -> None:
        line = self.parser.CurrentLineNumber
        if tag.lower() == "l":
            self._rows.append("".join(self._text).replace("\n", ""))
            self._lines.append(line)
        elif tag.lower() == "level" and self._rows:
            board = "\n".join(self._rows)
            self.levels.append(Unread(self._title, partial(read_board, board, self._lines)))
        elif tag.lower() == "level":
            self.levels.append(broken(self._title, at_line(line, "the level has no <L> rows")))

    def _refuse_entity(self, *_: object) -> None:
        # Level files have no use for them, and they can expand without limit.
        raise FileError(f"line {self.parser.CurrentLineNumber}: XML entities are not expanded")


def read(text: str) -> list[Unread]:
    # XML allows nothing before its declaration, but people leave blank lines there.
    start = text.index("<")
    if text.startswith("<?xml", start) and "?>" in text:
        end = text.index("?>") + 2
        text = "\n" * text.count("\n", 0, end) + text[end:]
    reader = _Reader()
    try:
        reader.parser.Parse(text, True)
    except expat.ExpatError as error:
        raise FileError(f"line {error.lineno}: bad XML: {expat.ErrorString(error.code)}") from None
    return reader.levels
