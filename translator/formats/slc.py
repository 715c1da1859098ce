"""SLC collections: XML with a <Level> for each board and an <L> for each row."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from xml.etree.ElementTree import ParseError, XMLPullParser

from ..errors import FileError
from ..support.text import encode_exactly, one_line
from .board import read_board
from .entry import Unread, at_line, broken
from .symbols import Symbols


def read(text: str, symbols: Symbols | None) -> list[Unread]:
    levels, rows, lines = [], list[str](), list[int]()
    for line, element in _ended_elements(text):
        tag = element.tag.rpartition("}")[2].lower()
        if tag == "l":
            row = (element.text or "").replace("\n", "")
            rows.append(symbols.row(row) if symbols else row)
            lines.append(line)
        elif tag == "level":
            title = one_line(element.get("Id") or element.get("id") or "")
            board = Unread(title, partial(read_board, "\n".join(rows), lines))
            levels.append(
                board if rows else broken(title, at_line(line, "the level has no <L> rows"))
            )
            rows, lines = [], []
    return levels


def _ended_elements(text: str) -> Iterator[tuple[int, Any]]:
    # XML allows nothing before its declaration, but people leave blank lines there.
    text = re.sub(r"\A(\s*)(<\?xml[^>]*>)", r"\2\1", text)
    # A text that could be decoded is right, whatever an editor left in its declaration.
    is_undecoded = re.search("[\udc80-\udcff]", text) and re.match(
        r"<\?xml[^>]*encoding=.(?!(?i:utf))", text
    )
    parser: Any = XMLPullParser()
    try:
        for number, line in enumerate(text.split("\n"), 1):
            if "<!ENTITY" in line:  # level files have no use for them, and they can be bombs
                raise FileError(f"line {number}: XML entities are not expanded")
            data = encode_exactly(line + "\n", "utf-8")
            parser.feed(data if is_undecoded else data.decode(errors="replace"))
            yield from ((number, element) for _, element in parser.read_events())
        parser.close()
    except ParseError as error:
        raise FileError(f"line {error.position[0]}: bad XML: {error.msg.split(':')[0]}") from None
    except (LookupError, ValueError) as error:
        raise FileError(f"line 1: the XML's encoding cannot be read: {error}") from None
